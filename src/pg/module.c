/*
 * module.c
 *	  What happens when a backend loads the extension.
 */
#include "postgres.h"

#include "fmgr.h"

#define WORKING_BYTES (4 << 20)

PG_MODULE_MAGIC;

#if PG_VERSION_NUM < 160000
extern void _PG_init(void); /* NOLINT(bugprone-reserved-identifier) */
#endif

/*
 * glibc gives freed memory back to the kernel until it has once seen a large
 * block freed.  Until then, faulting the same pages in again for every row
 * takes a quarter of a scan's time.
 */
void
_PG_init(void)
{
	pfree(palloc(WORKING_BYTES));
}
