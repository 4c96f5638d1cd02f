/*
 * results.c
 *	  Turning what the operations return into datums and rows.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "core/text.h"
#include "funcapi.h"
#include "pg/args.h"
#include "pg/results.h"
#include "utils/memutils.h"
#include "utils/tuplestore.h"

struct Rows
{
	ReturnSetInfo *set;
	MemoryContext caller;
	MemoryContext row_context;
};

static bool no_nulls[MaxTupleAttributeNumber];

Datum
bytea_datum(Slice bytes)
{
	bytea *value = palloc(VARHDRSZ + bytes.len);

	SET_VARSIZE(value, VARHDRSZ + bytes.len);
	copy_bytes(VARDATA(value), bytes.data, bytes.len);
	return PointerGetDatum(value);
}

Datum
shown_text_datum(Slice shown)
{
	return bytea_datum(shown);
}

Datum
stored_text_datum(Slice stored)
{
	return shown_text_datum(text_shown(stored));
}

Datum
values_datum(const int64 *values, int count)
{
	Datum elements[MAX_SAMPLE_TYPES];

	for (int i = 0; i < count; i++)
		elements[i] = Int64GetDatum(values[i]);
	return PointerGetDatum(
		construct_array(elements, count, INT8OID, sizeof(int64), FLOAT8PASSBYVAL, TYPALIGN_DOUBLE));
}

Datum
profile_or_null(FunctionCallInfo fcinfo, StoredProfile *value)
{
	fcinfo->isnull = value == NULL;
	return PointerGetDatum(value);
}

/* Not construct_array: a deep stack of long names must be refused before it is copied. */
Datum
shown_array_datum(StringTable shown, const uint32 *indexes, uint32 count)
{
	size_t size = ARR_OVERHEAD_NONULLS(1);
	ArrayType *array;
	char *next;

	if (count == 0)
		return PointerGetDatum(construct_empty_array(TEXTOID));
	foreach_index(i, count)
		size += INTALIGN(VARHDRSZ + shown.items[indexes != NULL ? indexes[i] : i].len);
	if (size > MAX_FILE_BYTES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("array of %u names would take more than %zu bytes", count, MAX_FILE_BYTES));

	array = array_filled(size, 0);
	SET_VARSIZE(array, size);
	array->ndim = 1;
	array->elemtype = TEXTOID;
	ARR_DIMS(array)[0] = count;
	ARR_LBOUND(array)[0] = 1;
	next = ARR_DATA_PTR(array);
	foreach_index(i, count)
	{
		Slice name = shown.items[indexes != NULL ? indexes[i] : i];

		SET_VARSIZE(next, VARHDRSZ + name.len);
		copy_bytes(VARDATA(next), name.data, name.len);
		next += INTALIGN(VARHDRSZ + name.len);
	}
	return PointerGetDatum(array);
}

MemoryContext
scratch_begin(void)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "pprof call", ALLOCSET_DEFAULT_SIZES);

	MemoryContextSwitchTo(scratch);
	return scratch;
}

Datum
scratch_end(MemoryContext scratch, const void *result)
{
	MemoryContextSwitchTo(MemoryContextGetParent(scratch));
	if (result != NULL)
		result = array_copy_bytes(result, VARSIZE(result));
	MemoryContextDelete(scratch);
	return PointerGetDatum(result);
}

Datum
record_datum(FunctionCallInfo fcinfo, Datum *values, bool *nulls)
{
	FmgrInfo *function = fcinfo->flinfo;

	/* Looking the row type up costs as much as a quick function does. */
	if (function->fn_extra == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(function->fn_mcxt);
		TupleDesc descriptor;

		if (get_call_result_type(fcinfo, NULL, &descriptor) != TYPEFUNC_COMPOSITE)
			elog(ERROR, "return type must be a row type");
		function->fn_extra = BlessTupleDesc(descriptor);
		MemoryContextSwitchTo(caller);
	}
	return HeapTupleGetDatum(
		heap_form_tuple(function->fn_extra, values, nulls != NULL ? nulls : no_nulls));
}

Rows *
rows_begin(FunctionCallInfo fcinfo)
{
	Rows *rows = palloc(sizeof(Rows));

	InitMaterializedSRF(fcinfo, MAT_SRF_USE_EXPECTED_DESC);
	rows->set = (ReturnSetInfo *) fcinfo->resultinfo;
	rows->row_context =
		AllocSetContextCreate(CurrentMemoryContext, "pprof row", ALLOCSET_DEFAULT_SIZES);
	return rows;
}

void
row_begin(Rows *rows)
{
	CHECK_FOR_INTERRUPTS();
	rows->caller = MemoryContextSwitchTo(rows->row_context);
}

void
row_end(Rows *rows, Datum *values, bool *nulls)
{
	tuplestore_putvalues(rows->set->setResult, rows->set->setDesc, values,
						 nulls != NULL ? nulls : no_nulls);
	MemoryContextSwitchTo(rows->caller);
	MemoryContextReset(rows->row_context);
}
