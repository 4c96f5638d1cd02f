/*
 * module.c
 *	  What happens when a backend loads the extension.
 */
#include "postgres.h"

#include <limits.h>

#include "fmgr.h"
#include "pg/module.h"
#include "utils/guc.h"

#define WORKING_BYTES (4 << 20)

PG_MODULE_MAGIC;

int dictionary_cache_size;

#if PG_VERSION_NUM < 160000
extern void _PG_init(void); /* NOLINT(bugprone-reserved-identifier) */
#endif

void
_PG_init(void)
{
	DefineCustomIntVariable(
		"pprof.dictionary_cache_size",
		"Sets the memory in which a session keeps dictionaries between queries.", NULL,
		&dictionary_cache_size, 64 * 1024, 0, MAX_KILOBYTES, PGC_USERSET, GUC_UNIT_KB, NULL, NULL,
		NULL);

	/*
	 * glibc gives freed memory back to the kernel until it has once seen a large
	 * block freed.  Until then, faulting the same pages in again for every row
	 * takes a quarter of a scan's time.
	 */
	pfree(palloc(WORKING_BYTES));
}
