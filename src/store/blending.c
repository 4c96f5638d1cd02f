/*
 * blending.c
 *	  The aggregate that gives a query's profile.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "core/text.h"
#include "core/writer.h"
#include "executor/executor.h"
#include "ops/blend.h"
#include "pg/args.h"
#include "pg/times.h"

enum
{
	ARG_STATE,
	ARG_PROFILE,
	ARG_WEIGHTS,
	ARG_COLUMNS,
	ARG_BY_NAMES,
	ARG_SINCE,
	ARG_UNTIL
};

typedef struct Blending
{
	Blend *blend;
	int ncolumns;
	TimestampTz since;
	TimestampTz until;
} Blending;

static Datum
field(Datum row, const char *name)
{
	bool is_null;
	Datum value = GetAttributeByName(DatumGetHeapTupleHeader(row), name, &is_null);

	if (is_null)
		ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED),
				errmsg("a column's %s must not be null", name));
	return value;
}

static Slice
string_field(Datum row, const char *name)
{
	text *value = DatumGetTextPCopy(field(row, name));

	return text_stored((Slice){VARDATA(value), VARSIZE(value) - VARHDRSZ});
}

static Blending *
blending_create(FunctionCallInfo fcinfo)
{
	MemoryContext caller = MemoryContextSwitchTo(aggregate_context(fcinfo));
	ArrayType *array = PG_GETARG_ARRAYTYPE_P(ARG_COLUMNS);
	Blending *state = palloc(sizeof(Blending));
	BlendColumn *columns;
	Datum *rows;
	int count;

	deconstruct_array(array, ARR_ELEMTYPE(array), -1, false, TYPALIGN_DOUBLE, &rows, NULL, &count);
	if (count == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("a blend needs a column"));
	columns = array_new(BlendColumn, count);
	for (int i = 0; i < count; i++)
		columns[i] = (BlendColumn){{string_field(rows[i], "name"), string_field(rows[i], "unit")},
								   DatumGetBool(field(rows[i], "is_gauge")),
								   DatumGetBool(field(rows[i], "is_default"))};
	*state = (Blending){
		blend_create(PG_GETARG_BOOL(ARG_BY_NAMES) ? MERGE_TREE : MERGE_WHOLE, columns, count),
		count, PG_GETARG_TIMESTAMPTZ(ARG_SINCE), PG_GETARG_TIMESTAMPTZ(ARG_UNTIL)};
	MemoryContextSwitchTo(caller);
	return state;
}

static const double *
weights_arg(FunctionCallInfo fcinfo, int count)
{
	ArrayType *array = PG_GETARG_ARRAYTYPE_P(ARG_WEIGHTS);

	if (array_contains_nulls(array) || ArrayGetNItems(ARR_NDIM(array), ARR_DIMS(array)) != count)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a blend needs a weight for each column"));
	return (const double *) ARR_DATA_PTR(array);
}

PG_FUNCTION_INFO_V1(pprof_blend_transition);
Datum
pprof_blend_transition(PG_FUNCTION_ARGS)
{
	Blending *state;

	if (PG_ARGISNULL(ARG_PROFILE))
		return unchanged_state(fcinfo);
	for (int n = ARG_WEIGHTS; n <= ARG_UNTIL; n++)
		require_arg(fcinfo, n, "an argument after the profile");
	state = PG_ARGISNULL(ARG_STATE) ? blending_create(fcinfo)
									: (Blending *) PG_GETARG_POINTER(ARG_STATE);
	blend_add(state->blend, PG_GETARG_PROFILE(ARG_PROFILE, PART_NAMES),
			  weights_arg(fcinfo, state->ncolumns));
	PG_RETURN_POINTER(state);
}

PG_FUNCTION_INFO_V1(pprof_blend_final);
Datum
pprof_blend_final(PG_FUNCTION_ARGS)
{
	const Blending *state = (Blending *) PG_GETARG_POINTER(ARG_STATE);
	Profile *result = blend_result(state->blend);

	result->header.time_nanos = timestamp_to_nanos(state->since);
	result->header.duration_nanos = nanos_between(state->since, state->until);
	PG_RETURN_PROFILE(profile_store(result));
}
