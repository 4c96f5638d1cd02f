/*
 * merging.c
 *	  The merge aggregates, and the arithmetic operators.
 */
#include "postgres.h"

#include "core/compress.h"
#include "core/varint.h"
#include "libpq/pqformat.h"
#include "ops/edit/scale.h"
#include "ops/merge/merge.h"
#include "pg/args.h"
#include "pg/results.h"

/* Raise this when merge_serialize changes: Citus sends states between servers. */
#define STATE_VERSION 1

/* Follows a serialized merge.  Like that, it is in the byte order of its machine. */
typedef struct StateSeal
{
	uint32 version;
	uint32 checksum;
} StateSeal;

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

PG_FUNCTION_INFO_V1(pprof_merge_final);
Datum
pprof_merge_final(PG_FUNCTION_ARGS)
{
	PG_RETURN_PROFILE(merge_finish((Merge *) PG_GETARG_POINTER(0)));
}

static bytea *
seal_state(Slice state)
{
	StateSeal seal = {STATE_VERSION, checksum_of(state)};
	StringInfoData sealed;

	pq_begintypsend(&sealed);
	put_bytes(&sealed, state);
	appendBinaryStringInfo(&sealed, (const char *) &seal, sizeof(seal));
	return pq_endtypsend(&sealed);
}

static Slice
unseal_state(Slice sealed)
{
	Slice state = {sealed.data, sealed.len - Min(sealed.len, sizeof(StateSeal))};
	StateSeal seal = {STATE_VERSION, checksum_of(state)};

	if (state.len == 0 || memcmp(state.data + state.len, &seal, sizeof(seal)) != 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
				errmsg("partial merge of profiles is damaged, or of another version"),
				errhint("Every server needs the same release of pprof, and the same byte order."));
	return state;
}

PG_FUNCTION_INFO_V1(pprof_merge_serialize);
Datum
pprof_merge_serialize(PG_FUNCTION_ARGS)
{
	PG_RETURN_BYTEA_P(seal_state(merge_serialize((Merge *) PG_GETARG_POINTER(0))));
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
	partial = unseal_state(slice_arg(fcinfo, 1));
	merge = merge_state(fcinfo, merge_serialized_kind(partial));
	merge_add_serialized(merge, partial);
	PG_RETURN_POINTER(merge);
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
