/*
 * slowdown_scan.c
 *	  Reading two plans, block by block, for pprof_slowdowns.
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

typedef struct SideReader
{
	SlowdownCandidates *candidates;
	Side side;
	Fields first_times; /* of each block's first piece */
	Fields first_sources;
	ColumnPlace place;
} SideReader;

static uint32
block_of(const SideReader *reader, const StoreRow *row)
{
	uint32 block = reader->first_times.count - 1;

	for (; block > 0; block--)
	{
		TimestampTz at = DatumGetTimestampTz(reader->first_times.items[block]);

		if (row->at > at ||
			(row->at == at && row->source_id >= DatumGetInt64(reader->first_sources.items[block])))
			break;
	}
	return block;
}

static uint32 *
map_to_paths(void *candidates, Profile *profile)
{
	return slowdown_candidates_paths(candidates, profile);
}

/* With no candidates, no stack is looked at. */
static const uint32 *
paths_of_samples(SlowdownCandidates *candidates, StoreRow *row)
{
	if (candidates->names.strings.count == 0)
		return array_zeroed(uint32, row->contents->nsamples);
	return row_map_stacks(row, map_to_paths, candidates);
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
	SlowdownCandidates *candidates = reader->candidates;
	uint32 block = block_of(reader, row);
	const int64 *values;

	if (!row_has_column(row, &reader->place) || !row_has_match(row))
		return;
	if (row->all_match && candidates->names.strings.count == 0)
	{
		candidates->totals[reader->side][block] +=
			(double) row_total(row, reader->place.type) * (double) reader->place.factor;
		return;
	}
	values = matching_values(row, reader->place.type);
	slowdown_candidates_add(candidates, reader->side, block, paths_of_samples(candidates, row),
							values, row->contents->nsamples, (double) reader->place.factor);
}

static Blocks
blocks_of(Datum array)
{
	Fields exposures = fields_of(array, "exposure");
	Fields snapshots = fields_of(array, "snapshots");
	Blocks blocks = {exposures.count};

	check_limit(exposures.count, MAX_BLOCKS, "blocks of a range");
	foreach_index(i, exposures.count)
	{
		blocks.exposures[i] = DatumGetFloat8(exposures.items[i]);
		blocks.exposure += blocks.exposures[i];
		blocks.snapshots += (double) DatumGetInt64(snapshots.items[i]);
	}
	if (!(blocks.exposure > 0 && blocks.snapshots > 0))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a range to compare has no profiles"));
	return blocks;
}

static FunctionSums *
functions_of(Datum array, uint32 *count)
{
	Fields names = fields_of(array, "name");
	Fields base = fields_of(array, "base_cum");
	Fields other = fields_of(array, "other_cum");
	FunctionSums *functions = array_new(FunctionSums, names.count);

	foreach_index(i, names.count)
		functions[i] =
			(FunctionSums){datum_bytes(names.items[i]),
						   {DatumGetFloat8(base.items[i]), DatumGetFloat8(other.items[i])}};
	*count = names.count;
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
	uint32 nfunctions;
	const FunctionSums *functions = functions_of(PG_GETARG_DATUM(4), &nfunctions);
	SlowdownScan scan = {.min_change = PG_GETARG_FLOAT8(5)};
	SideReader readers[NSIDES];
	SideSums totals;
	const Slowdown *found;
	uint32 count;

	for (Side side = 0; side < NSIDES; side++)
	{
		Datum range = PG_GETARG_DATUM(1 + side);
		Datum blocks = record_field(range, "blocks");

		readers[side] = (SideReader){.side = side,
									 .first_times = fields_of(blocks, "at"),
									 .first_sources = fields_of(blocks, "source_id")};
		column_place_init(&readers[side].place, PG_GETARG_DATUM(3));
		scan.sides[side] = blocks_of(blocks);
		totals[side] = DatumGetFloat8(record_field(range, "total"));
	}
	slowdown_scan_begin(&scan, functions, nfunctions, totals);
	for (Side side = 0; side < NSIDES; side++)
	{
		readers[side].candidates = scan.candidates;
		scan_rows(PG_GETARG_NAME(0), record_field(PG_GETARG_DATUM(1 + side), "plan"),
				  (RowReader){take_row, NULL, &readers[side]});
	}
	found = slowdown_scan_end(&scan, &count);
	foreach_index(i, count)
		put_slowdown(rows, &found[i]);
	return (Datum) 0;
}
