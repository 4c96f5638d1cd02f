/*
 * merging.c
 *	  The merge aggregates, and the arithmetic operators.
 */
#include "postgres.h"

#include "core/writer.h"
#include "ops/gauge.h"
#include "ops/merge.h"
#include "ops/scale.h"
#include "pg/args.h"
#include "pg/results.h"
#include "pg/times.h"

/* The state in argument 0, made if this is the group's first input. */
static Merge *
merge_state(FunctionCallInfo fcinfo, MergeKind kind)
{
	MemoryContext caller;
	Merge *merge;

	if (!PG_ARGISNULL(0))
		return (Merge *) PG_GETARG_POINTER(0);
	caller = MemoryContextSwitchTo(aggregate_context(fcinfo));
	merge = merge_create(kind);
	MemoryContextSwitchTo(caller);
	return merge;
}

static Datum
add_row(FunctionCallInfo fcinfo, MergeKind kind)
{
	Merge *merge;

	if (PG_ARGISNULL(1))
		return unchanged_state(fcinfo);
	merge = merge_state(fcinfo, kind);
	merge_add(merge, PG_GETARG_PROFILE(1, PART_NAMES));
	PG_RETURN_POINTER(merge);
}

PG_FUNCTION_INFO_V1(pprof_merge_transition);
Datum
pprof_merge_transition(PG_FUNCTION_ARGS)
{
	return add_row(fcinfo, MERGE_WHOLE);
}

PG_FUNCTION_INFO_V1(pprof_merge_tree_transition);
Datum
pprof_merge_tree_transition(PG_FUNCTION_ARGS)
{
	return add_row(fcinfo, MERGE_TREE);
}

PG_FUNCTION_INFO_V1(pprof_rollup_transition);
Datum
pprof_rollup_transition(PG_FUNCTION_ARGS)
{
	return add_row(fcinfo, MERGE_ROLLUP);
}

PG_FUNCTION_INFO_V1(pprof_merge_final);
Datum
pprof_merge_final(PG_FUNCTION_ARGS)
{
	PG_RETURN_PROFILE(merge_finish((Merge *) PG_GETARG_POINTER(0)));
}

PG_FUNCTION_INFO_V1(pprof_merge_serialize);
Datum
pprof_merge_serialize(PG_FUNCTION_ARGS)
{
	return bytea_datum(merge_serialize((Merge *) PG_GETARG_POINTER(0)));
}

/* Such a state only ever goes to the combine function, which reads the bytes as they are. */
PG_FUNCTION_INFO_V1(pprof_merge_deserialize);
Datum
pprof_merge_deserialize(PG_FUNCTION_ARGS)
{
	PG_RETURN_POINTER(PG_GETARG_BYTEA_PP(0));
}

PG_FUNCTION_INFO_V1(pprof_merge_combine);
Datum
pprof_merge_combine(PG_FUNCTION_ARGS)
{
	Slice partial;
	Merge *merge;

	if (PG_ARGISNULL(1))
		return unchanged_state(fcinfo);
	partial = slice_arg(fcinfo, 1);
	merge = merge_state(fcinfo, merge_serialized_kind(partial));
	merge_add_serialized(merge, partial);
	PG_RETURN_POINTER(merge);
}

/* The store's queries weigh each row's gauges, and time the result themselves. */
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
	profile = PG_GETARG_PROFILE(1, PART_NAMES);
	gauges_weigh(profile, PG_GETARG_FLOAT8(2));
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

static StoredProfile *
add_two(Profile *a, Profile *b)
{
	Merge *merge = merge_create(MERGE_WHOLE);

	merge_add(merge, a);
	merge_add(merge, b);
	return merge_finish(merge);
}

PG_FUNCTION_INFO_V1(pprof_add);
Datum
pprof_add(PG_FUNCTION_ARGS)
{
	PG_RETURN_PROFILE(add_two(PG_GETARG_PROFILE(0, PART_ALL), PG_GETARG_PROFILE(1, PART_ALL)));
}

PG_FUNCTION_INFO_V1(pprof_subtract);
Datum
pprof_subtract(PG_FUNCTION_ARGS)
{
	Profile *subtrahend = PG_GETARG_PROFILE(1, PART_ALL);

	profile_negate(subtrahend);
	PG_RETURN_PROFILE(add_two(PG_GETARG_PROFILE(0, PART_ALL), subtrahend));
}

PG_FUNCTION_INFO_V1(pprof_scale);
Datum
pprof_scale(PG_FUNCTION_ARGS)
{
	PG_RETURN_PROFILE(profile_scale(PG_GETARG_PROFILE(0, PART_ALL), PG_GETARG_FLOAT8(1)));
}

PG_FUNCTION_INFO_V1(pprof_scale_commuted);
Datum
pprof_scale_commuted(PG_FUNCTION_ARGS)
{
	PG_RETURN_PROFILE(profile_scale(PG_GETARG_PROFILE(1, PART_ALL), PG_GETARG_FLOAT8(0)));
}
