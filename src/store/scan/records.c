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
#include "utils/builtins.h"
#include "utils/timestamp.h"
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

int64
bucket_length(Datum level)
{
	Slice name = datum_bytes(level);

	return slice_equal(name, SLICE("raw"))	  ? 0
		   : slice_equal(name, SLICE("hour")) ? USECS_PER_HOUR
											  : USECS_PER_DAY;
}

Datum
level_of_length(int64 length)
{
	return CStringGetTextDatum(length == 0 ? "raw" : length == USECS_PER_HOUR ? "hour" : "day");
}
