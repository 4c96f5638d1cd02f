/*
 * packed_rollups.c
 *	  Rollups and sums that are made from packed rows by adding their numbers.
 */
#include "postgres.h"

#include "pack/row_sum.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/ingest/label_summary.h"
#include "store/scan/scan.h"

typedef struct Rollup
{
	MemoryContext context;
	RowSum *sum;
	bool has_failed;
	bool has_input;
	StoreRow first;
	int ntypes;
} Rollup;

static void
add_to_rollup(void *state, StoreRow *row)
{
	Rollup *rollup = state;

	rollup->has_failed |= row->stored != NULL || !row->all_match ||
						  (rollup->has_input && row->dictionary_id != rollup->first.dictionary_id);
	if (rollup->has_failed)
		return;
	rollup->ntypes = row_contents(row)->header.ntypes;
	rollup->has_failed = !row_sum_add(rollup->sum, row->packed);
	if (!rollup->has_input)
	{
		MemoryContext caller = MemoryContextSwitchTo(rollup->context);

		rollup->first = *row;
		rollup->first.sample_types = bytea_datum(datum_bytes(row->sample_types));
		rollup->first.units = bytea_datum(datum_bytes(row->units));
		MemoryContextSwitchTo(caller);
	}
	rollup->has_input = true;
}

STORE_FUNCTION_INFO(pprof_sum_packed);
Datum
pprof_sum_packed(PG_FUNCTION_ARGS)
{
	Rollup rollup = {CurrentMemoryContext, row_sum_create(span_labels_arg(fcinfo, 2))};
	int64 totals[MAX_SAMPLE_TYPES];
	Packed *samples;

	scan_rows(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), (RowReader){add_to_rollup, NULL, &rollup});
	if (rollup.has_failed || !rollup.has_input)
		PG_RETURN_NULL();
	samples = row_sum_finish(rollup.sum, totals);
	return record_datum(
		fcinfo,
		(Datum[]){rollup.first.sample_types, rollup.first.units,
				  values_datum(totals, rollup.ntypes), Int32GetDatum(rollup.first.default_column),
				  Int64GetDatum(rollup.first.dictionary_id), PointerGetDatum(samples)},
		NULL);
}

static void
add_if_packed(void *state, StoreRow *row)
{
	if (row->stored == NULL)
		add_to_rollup(state, row);
}

STORE_FUNCTION_INFO(pprof_sum_parts);
Datum
pprof_sum_parts(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Rollup sum = {CurrentMemoryContext, row_sum_create_for_reports()};
	List *parts;
	ListCell *cell;

	scan_rows(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), (RowReader){add_if_packed, NULL, &sum});
	parts = sum.has_failed || !sum.has_input ? NIL : row_sum_finish_by_labels(sum.sum);
	foreach(cell, parts)
	{
		row_begin(rows);
		row_end(rows,
				(Datum[]){sum.first.sample_types, sum.first.units,
						  Int32GetDatum(sum.first.default_column),
						  Int64GetDatum(sum.first.dictionary_id), PointerGetDatum(lfirst(cell))},
				NULL);
	}
	return (Datum) 0;
}
