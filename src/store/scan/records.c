/*
 * records.c
 *	  Reading the store's row types.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "executor/executor.h"
#include "pg/args.h"
#include "store/scan/records.h"
#include "utils/typcache.h"

static void
report_null(const char *what)
{
	ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED), errmsg("%s must not be null", what));
}

Records
records_of(Datum array, int width)
{
	ArrayType *elements = DatumGetArrayTypeP(array);
	TupleDesc columns = lookup_rowtype_tupdesc(ARR_ELEMTYPE(elements), -1);
	bool *nulls = array_new(bool, width);
	Records records;
	Datum *rows;
	int count;

	if (columns->natts != width)
		elog(ERROR, "row type has %d columns, not %d", columns->natts, width);
	deconstruct_array(elements, ARR_ELEMTYPE(elements), -1, false, TYPALIGN_DOUBLE, &rows, NULL,
					  &count);
	records = (Records){array_new(Datum, (size_t) count * width), count, width};
	foreach_index(i, records.count)
	{
		HeapTupleData tuple = {.t_data = DatumGetHeapTupleHeader(rows[i])};

		tuple.t_len = HeapTupleHeaderGetDatumLength(tuple.t_data);
		heap_deform_tuple(&tuple, columns, records.fields + (size_t) i * width, nulls);
		if (memchr(nulls, true, width) != NULL)
			report_null("a field of an array's element");
	}
	ReleaseTupleDesc(columns);
	return records;
}

NullableDatum
record_nullable_field(Datum row, const char *name)
{
	NullableDatum field;

	field.value = GetAttributeByName(DatumGetHeapTupleHeader(row), name, &field.isnull);
	return field;
}

Datum
record_field(Datum row, const char *name)
{
	NullableDatum field = record_nullable_field(row, name);

	if (field.isnull)
		report_null(name);
	return field.value;
}
