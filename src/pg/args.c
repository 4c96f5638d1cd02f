/*
 * args.c
 *	  Turning SQL arguments into what the operations take.
 */
#include "postgres.h"

#include "catalog/pg_type.h"
#include "core/sample_type.h"
#include "core/text.h"
#include "lib/stringinfo.h"
#include "pg/args.h"

Slice
datum_bytes(Datum value)
{
	struct varlena *whole = PG_DETOAST_DATUM_PACKED(value);

	return (Slice){VARDATA_ANY(whole), VARSIZE_ANY_EXHDR(whole)};
}

Slice
slice_arg(FunctionCallInfo fcinfo, int n)
{
	return datum_bytes(PG_GETARG_DATUM(n));
}

void
require_arg(FunctionCallInfo fcinfo, int n, const char *name)
{
	if (PG_ARGISNULL(n))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s must not be null", name));
}

int
keyword_arg(FunctionCallInfo fcinfo, int n, const char *name, const char *const *keywords)
{
	StringInfoData choices;

	require_arg(fcinfo, n, name);
	initStringInfo(&choices);
	for (int i = 0; keywords[i] != NULL; i++)
	{
		if (slice_equal(slice_arg(fcinfo, n), slice_from_cstring(keywords[i])))
			return i;
		appendStringInfo(&choices, "%s%s",
						 i == 0					   ? ""
						 : keywords[i + 1] != NULL ? ", "
												   : " or ",
						 keywords[i]);
	}
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("unknown %s \"%s\"", name, text_for_message(text_stored(slice_arg(fcinfo, n)))),
			errhint("Use %s.", choices.data));
}

int
sample_type_arg(FunctionCallInfo fcinfo, int n, const Profile *profile)
{
	if (PG_ARGISNULL(n))
		return sample_type_default(&profile->header);
	return sample_type_require(&profile->header, slice_arg(fcinfo, n));
}

StringTable
text_array_arg(FunctionCallInfo fcinfo, int n, const char *name)
{
	return text_array_of(PG_GETARG_DATUM(n), name);
}

StringTable
text_array_of(Datum value, const char *name)
{
	ArrayType *array = DatumGetArrayTypeP(value);
	StringTable strings;
	Datum *elements;
	bool *nulls;
	int count;

	if (ARR_NDIM(array) > 1)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("%s must be a one-dimensional array", name));
	if (ARR_NDIM(array) == 1 && (uint32) ARR_DIMS(array)[0] > MAX_STACK_DEPTH)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("%s has more than %u elements", name, MAX_STACK_DEPTH));
	deconstruct_array(array, TEXTOID, -1, false, TYPALIGN_INT, &elements, &nulls, &count);

	strings = (StringTable){array_new(Slice, count), count};
	foreach_index(i, strings.count)
	{
		if (nulls[i])
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("element %u of %s is null", i + 1, name));
		strings.items[i] = datum_bytes(elements[i]);
	}
	return strings;
}

MemoryContext
aggregate_context(FunctionCallInfo fcinfo)
{
	MemoryContext context;

	if (!AggCheckCallContext(fcinfo, &context))
		elog(ERROR, "transition function called outside an aggregate");
	return context;
}

Datum
unchanged_state(FunctionCallInfo fcinfo)
{
	fcinfo->isnull = PG_ARGISNULL(0);
	return PG_GETARG_DATUM(0);
}
