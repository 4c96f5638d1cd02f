/*
 * damage.c
 *	  The error for stored bytes that make no sense.
 */
#include "postgres.h"

#include "core/damage.h"

void
report_damage(const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_DATA_CORRUPTED), errmsg("stored profile is damaged"),
			errdetail_internal("%s", problem));
}
