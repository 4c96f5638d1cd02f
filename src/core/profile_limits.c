/*
 * profile_limits.c
 *	  The error for a profile that is too large.
 */
#include "postgres.h"

#include "core/profile_limits.h"

void
report_limit(uint64 limit, const char *what)
{
	report_named_limit(limit, what, NULL);
}

void
report_named_limit(uint64 limit, const char *what, const char *name)
{
	ereport(
		ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
		errmsg("profile has more than %llu %s", (unsigned long long) limit, what),
		name != NULL ? err_generic_string(PG_DIAG_CONSTRAINT_NAME, name) : 0,
		errhint(
			"Use shorter profiles, merge fewer, or leave detail out with pprof_compact or pprof_merge_tree."));
}

void
report_out_of_memory(const char *library)
{
	ereport(ERROR, errcode(ERRCODE_OUT_OF_MEMORY), errmsg("out of memory"),
			errdetail("Failed on a request of %s.", library));
}
