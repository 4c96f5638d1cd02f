/*
 * catalog_1_0.c
 *	  What only the catalog of release 1.0 calls.
 *
 * This library runs under that catalog until ALTER EXTENSION pprof UPDATE.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/writer.h"
#include "ops/gauge.h"
#include "pg/args.h"
#include "pg/merging.h"
#include "pg/times.h"

PG_FUNCTION_INFO_V1(pprof_query_transition);
Datum
pprof_query_transition(PG_FUNCTION_ARGS)
{
	Profile *profile;
	Merge *merge;

	if (PG_ARGISNULL(1))
		return unchanged_state(fcinfo);
	for (int n = 2; n < PG_NARGS(); n++)
		require_arg(fcinfo, n, "an argument after the profile");
	profile = PG_GETARG_PROFILE(1, PART_NAMES | PART_VALUES);
	for (int type = 0, ntypes = profile->header.ntypes; type < ntypes; type++)
		if (sample_type_is_gauge(profile->header.types[type].name))
			gauge_weigh(profile, type, PG_GETARG_FLOAT8(2));
	profile->header.time_nanos = timestamp_to_nanos(PG_GETARG_TIMESTAMPTZ(4));
	profile->header.duration_nanos =
		PG_ARGISNULL(0) ? nanos_between(PG_GETARG_TIMESTAMPTZ(4), PG_GETARG_TIMESTAMPTZ(5)) : 0;
	merge = merge_state(fcinfo, PG_GETARG_BOOL(3) ? MERGE_TREE : MERGE_WHOLE);
	merge_add(merge, profile);
	PG_RETURN_POINTER(merge);
}

PG_FUNCTION_INFO_V1(pprof_query_final);
Datum
pprof_query_final(PG_FUNCTION_ARGS)
{
	Profile *result = merge_result((Merge *) PG_GETARG_POINTER(0));

	gauges_round(result);
	PG_RETURN_PROFILE(profile_store(result));
}
