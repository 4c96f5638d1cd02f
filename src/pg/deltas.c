/*
 * deltas.c
 *	  pprof_delta.
 */
#include "postgres.h"

#include "ops/merge/delta.h"
#include "pg/args.h"
#include "pg/results.h"

static const char *const reset_policies[] = {[RESET_CURRENT] = "current",
											 [RESET_NULL] = "null",
											 [RESET_ERROR] = "error",
											 [RESET_SUBTRACT] = "subtract",
											 NULL};

PG_FUNCTION_INFO_V1(pprof_delta);
Datum
pprof_delta(PG_FUNCTION_ARGS)
{
	ResetPolicy on_reset = keyword_arg(fcinfo, 3, "on_reset", reset_policies);
	StringTable counters;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(2))
		counters = text_array_arg(fcinfo, 2, "sample_types");
	return profile_or_null(fcinfo, profile_delta(PG_GETARG_PROFILE(0, PART_ALL),
												 PG_GETARG_PROFILE(1, PART_ALL),
												 PG_ARGISNULL(2) ? NULL : &counters, on_reset));
}
