/*
 * records.c
 *	  Reading the store's row types.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "executor/executor.h"
#include "executor/spi.h"
#include "funcapi.h"
#include "pg/args.h"
#include "store/access/language.h"
#include "store/scan/records.h"
#include "utils/typcache.h"

static void
report_null(const char *what)
{
	ereport(ERROR, errcode(ERRCODE_NULL_VALUE_NOT_ALLOWED), errmsg("%s must not be null", what));
}

TupleDesc
result_columns(const char *routine)
{
	TupleDesc columns;

	get_func_result_type(private_routine(routine), NULL, &columns);
	return columns;
}

int
column_index(TupleDesc columns, const char *name)
{
	int number = SPI_fnumber(columns, name);

	if (number <= 0)
		elog(ERROR, "row type has no column \"%s\"", name);
	return number - 1;
}

Fields
fields_of(Datum array, const char *name)
{
	ArrayType *rows = DatumGetArrayTypeP(array);
	TupleDesc columns = lookup_rowtype_tupdesc(ARR_ELEMTYPE(rows), -1);
	int number = column_index(columns, name) + 1;
	Datum *items;
	int count;

	deconstruct_array(rows, ARR_ELEMTYPE(rows), -1, false, TYPALIGN_DOUBLE, &items, NULL, &count);
	for (int i = 0; i < count; i++)
	{
		HeapTupleData tuple = {.t_data = DatumGetHeapTupleHeader(items[i])};
		bool is_null;

		tuple.t_len = HeapTupleHeaderGetDatumLength(tuple.t_data);
		items[i] = heap_getattr(&tuple, number, columns, &is_null);
		if (is_null)
			report_null("a field of an array's element");
	}
	ReleaseTupleDesc(columns);
	return (Fields){items, count};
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
