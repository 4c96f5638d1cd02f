/*
 * slowdown_scan.c
 *	  Reading two plans, stretch by stretch, for pprof_slowdowns.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "ops/stats/slowdowns.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/column_place.h"
#include "store/scan/records.h"
#include "store/scan/row_labels.h"

/* The columns of _pprof.side_stretch */
enum
{
	FIRST_AT,
	FIRST_SOURCE_ID,
	EXPOSURE,
	SNAPSHOTS,
	STRETCH_FIELDS
};

/* The columns of _pprof.function_sums */
enum
{
	NAME,
	BASE_CUM,
	OTHER_CUM,
	FUNCTION_FIELDS
};

typedef struct SideReader
{
	Suspects *suspects;
	Side side;
	Records stretches;
	ColumnPlace place;
} SideReader;

static uint32
stretch_of(Records stretches, const StoreRow *row)
{
	uint32 stretch = stretches.count - 1;

	for (; stretch > 0; stretch--)
	{
		const Datum *fields = record_at(stretches, stretch);
		TimestampTz at = DatumGetTimestampTz(fields[FIRST_AT]);

		if (row->at > at ||
			(row->at == at && row->source_id >= DatumGetInt64(fields[FIRST_SOURCE_ID])))
			break;
	}
	return stretch;
}

static uint32 *
map_to_paths(void *suspects, Profile *profile)
{
	return suspects_paths(suspects, profile);
}

/* With no suspects, no stack is looked at. */
static const uint32 *
paths_of_samples(Suspects *suspects, StoreRow *row)
{
	if (suspects->names.strings.count == 0)
		return array_zeroed(uint32, row->contents->nsamples);
	return row_map_stacks(row, map_to_paths, suspects);
}

static const int64 *
matching_values(StoreRow *row, int type)
{
	const int64 *values = row_column(row, type);
	const bool *matches = row_matches(row);
	const uint32 *sets;
	int64 *matching;

	if (matches == NULL)
		return values;
	sets = row_sets_of_samples(row);
	matching = array_new(int64, row->contents->nsamples);
	for (uint32 i = 0; i < row->contents->nsamples; i++)
		matching[i] = values[i] * matches[sets[i]];
	return matching;
}

static void
take_row(void *state, StoreRow *row)
{
	SideReader *reader = state;
	Suspects *suspects = reader->suspects;
	uint32 stretch = stretch_of(reader->stretches, row);
	const int64 *values;

	if (!row_has_column(row, &reader->place) || !row_has_match(row))
		return;
	if (row->all_match && suspects->names.strings.count == 0)
	{
		suspects->totals[reader->side][stretch] +=
			(double) row_total(row, reader->place.type) * (double) reader->place.factor;
		return;
	}
	values = matching_values(row, reader->place.type);
	suspects_add(suspects, reader->side, stretch, paths_of_samples(suspects, row), values,
				 row->contents->nsamples, (double) reader->place.factor);
}

static Stretches
stretches_of(Records records)
{
	Stretches stretches = {records.count};

	check_limit(records.count, MAX_STRETCHES, "stretches of a range");
	foreach_index(i, records.count)
	{
		stretches.exposures[i] = DatumGetFloat8(record_at(records, i)[EXPOSURE]);
		stretches.exposure += stretches.exposures[i];
		stretches.snapshots += (double) DatumGetInt64(record_at(records, i)[SNAPSHOTS]);
	}
	if (!(stretches.exposure > 0 && stretches.snapshots > 0))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a range to compare has no profiles"));
	return stretches;
}

static FunctionSums *
functions_of(Records records)
{
	FunctionSums *functions = array_new(FunctionSums, records.count);

	foreach_index(i, records.count)
	{
		const Datum *fields = record_at(records, i);

		functions[i] =
			(FunctionSums){datum_bytes(fields[NAME]),
						   {DatumGetFloat8(fields[BASE_CUM]), DatumGetFloat8(fields[OTHER_CUM])}};
	}
	return functions;
}

static void
put_slowdown(Rows *rows, const Slowdown *slowdown)
{
	bool nulls[5] = {slowdown->name.len == 0};

	row_begin(rows);
	row_end(rows,
			(Datum[]){nulls[0] ? 0 : shown_text_datum(slowdown->name),
					  Float8GetDatum(slowdown->costs[SIDE_BASE]),
					  Float8GetDatum(slowdown->costs[SIDE_OTHER]),
					  Float8GetDatum(slowdown->change_pct), Float8GetDatum(slowdown->score)},
			nulls);
}

STORE_FUNCTION_INFO(pprof_slowdowns_of);
Datum
pprof_slowdowns_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Records functions = records_of(PG_GETARG_DATUM(4), FUNCTION_FIELDS);
	Inquiry inquiry = {.min_change = PG_GETARG_FLOAT8(5)};
	SideReader readers[NSIDES];
	SideSums totals;
	const Slowdown *found;
	uint32 count;

	for (Side side = 0; side < NSIDES; side++)
	{
		Datum range = PG_GETARG_DATUM(1 + side);

		readers[side] =
			(SideReader){.side = side,
						 .stretches = records_of(record_field(range, "stretches"), STRETCH_FIELDS)};
		column_place_init(&readers[side].place, PG_GETARG_DATUM(3));
		inquiry.sides[side] = stretches_of(readers[side].stretches);
		totals[side] = DatumGetFloat8(record_field(range, "total"));
	}
	inquiry_begin(&inquiry, functions_of(functions), functions.count, totals);
	for (Side side = 0; side < NSIDES; side++)
	{
		readers[side].suspects = inquiry.suspects;
		scan_rows(PG_GETARG_NAME(0), record_field(PG_GETARG_DATUM(1 + side), "plan"),
				  (RowReader){take_row, NULL, &readers[side]});
	}
	found = inquiry_end(&inquiry, &count);
	foreach_index(i, count)
		put_slowdown(rows, &found[i]);
	return (Datum) 0;
}
