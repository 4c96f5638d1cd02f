/*
 * usage.c
 *	  The store as a fact table: what each name used, in each step and group.
 *
 * A row's extents (store/time/extents.h) say how much of it belongs to each step.
 * Those parts are added up, and divided by the whole length of their step, so no
 * figure depends on which other sources were present.
 */
#include "postgres.h"

#include "access/xact.h"
#include "catalog/pg_type.h"
#include "core/sort.h"
#include "pg/analysis_args.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/query/name_sums.h"
#include "store/scan/records.h"
#include "store/time/group_sums.h"
#include "store/time/presence.h"
#include "store/time/steps.h"
#include "utils/array.h"

typedef struct Usage
{
	bool is_gauge;
	bool picks_names;
	int64 now;
	const int64 *edges; /* of the steps, of which the first and the last may pass the range */
	uint32 nsteps;
	Presence presence;
	Cells cells;
	NameSums *sums;
} Usage;

/* The part of a row that belongs to a step. */
typedef struct Share
{
	Span step;
	double weight;
	bool is_forecast;
} Share;

typedef struct Shares
{
	Share *items;
	uint32 count;
	uint32 capacity;
} Shares;

static uint32
step_holding(const Usage *usage, int64 time)
{
	uint32 low = 0;

	for (uint32 high = usage->nsteps; high - low > 1;)
	{
		uint32 middle = low + (high - low) / 2;

		if (usage->edges[middle] <= time)
			low = middle;
		else
			high = middle;
	}
	return low;
}

static void
add_shares(const Usage *usage, Shares *shares, Span busy, double divisor, bool is_forecast)
{
	busy = span_overlap(busy, usage->presence.range);
	for (uint32 i = step_holding(usage, busy.since);
		 i < usage->nsteps && usage->edges[i] < busy.until; i++)
	{
		Span step = {usage->edges[i], usage->edges[i + 1]};
		double weight = (double) span_length(span_overlap(busy, step)) / divisor;
		Share *last = shares->count > 0 ? &shares->items[shares->count - 1] : NULL;

		if (last != NULL && last->step.since == step.since)
			*last = (Share){step, last->weight + weight, last->is_forecast || is_forecast};
		else if (weight > 0)
		{
			array_reserve(CurrentMemoryContext, shares->items, shares->capacity, shares->count + 1);
			shares->items[shares->count++] = (Share){step, weight, is_forecast};
		}
	}
}

/* A counter with no extent keeps its amount at its time, or all over its bucket. */
static Shares
shares_of(const Usage *usage, const StoreRow *row)
{
	const SourceTimes *source = presence_find(&usage->presence, row->source_id);
	Extents extents = source != NULL ? row_extents(source, row) : (Extents){0};
	int64 length = Max(row->bucket_length, 1);
	Shares shares = {0};

	if (extents.count == 0 && !usage->is_gauge && !row->is_neighbour)
		add_shares(usage, &shares, (Span){row->at, row->at + length}, (double) length, false);
	for (const Extent *extent = extents.items; extent < extents.items + extents.count; extent++)
		add_shares(usage, &shares, (Span){extent->since, extent->busy_until}, extent->divisor,
				   extent->until == usage->now + FORECAST);
	return shares;
}

static uint32
cell_of(Usage *usage, const Share *share, uint32 group)
{
	Cell *cell = cell_for(&usage->cells, share->step, group, false);

	cell->has_forecast |= share->is_forecast;
	return cell - usage->cells.items;
}

static void
take_sum(void *state, const StoreRow *row, uint32 group, int128 sum)
{
	Usage *usage = state;
	Shares shares = shares_of(usage, row);

	foreach_index(i, shares.count)
		name_sums_add_whole(usage->sums, cell_of(usage, &shares.items[i], group),
							shares.items[i].weight * (double) sum);
	if (shares.items != NULL)
		pfree(shares.items);
}

/* Samples with no stack have a row with no name, so that names add up to the whole. */
static void
add_stackless(Usage *usage, const NamedSamples *samples, const uint32 *cells, const int64 *values,
			  double weight)
{
	foreach_index(i, samples->count)
		if (samples->stacks.nodes[i] == ROOT_NODE && cells[i] != NO_INDEX && values[i] != 0)
			name_sums_add_whole(usage->sums, cells[i], weight * (double) values[i]);
}

static void
take_samples(void *state, StoreRow *row, const uint32 *groups, const int64 *values, int64 factor)
{
	Usage *usage = state;
	Shares shares = shares_of(usage, row);
	NamedSamples samples;
	uint32 *cells;

	if (shares.count == 0)
		return;
	samples = name_sums_begin_row(usage->sums, row);
	cells = array_new(uint32, samples.count);
	foreach_index(share, shares.count)
	{
		double weight = shares.items[share].weight * (double) factor;

		for (uint32 i = 0; i < samples.count; i++)
			cells[i] = i > 0 && groups[i] == groups[i - 1] ? cells[i - 1]
					   : groups[i] == NO_INDEX			   ? NO_INDEX
											   : cell_of(usage, &shares.items[share], groups[i]);
		name_sums_add(usage->sums, &samples, cells, values, weight);
		if (!usage->picks_names)
			add_stackless(usage, &samples, cells, values, weight);
	}
	name_sums_end_row(usage->sums, &samples);
}

static void
take_tally(void *state, const StoreRow *row, uint32 group, const RowTally *tally, int64 factor)
{
	Usage *usage = state;
	Shares shares = shares_of(usage, row);

	foreach_index(i, shares.count)
		name_sums_add_tally(usage->sums, tally, cell_of(usage, &shares.items[i], group),
							shares.items[i].weight * (double) factor);
}

static void
close_dictionary(void *state, CachedDictionary *cached)
{
	name_sums_close(((Usage *) state)->sums, cached);
}

static void
close_tally(void *state, OpenTally *open)
{
	name_sums_close_tally(((Usage *) state)->sums, open);
}

typedef struct Result
{
	const Usage *usage;
	Jsonb **labels; /* by group */
} Result;

static int
compare_cells(uint32 a, uint32 b, const void *argument)
{
	const Result *result = argument;
	const Cell *cells = result->usage->cells.items;

	return compareJsonbContainers(&result->labels[cells[a].group]->root,
								  &result->labels[cells[b].group]->root);
}

static int
compare_names(uint32 a, uint32 b, const void *argument)
{
	const NameSums *sums = argument;
	const TopRow *left = &sums->names[sums->items[a].name];
	const TopRow *right = &sums->names[sums->items[b].name];

	RETURN_IF_ORDERED(slice_compare(left->name, right->name), 0);
	RETURN_IF_ORDERED(slice_compare(left->file, right->file), 0);
	RETURN_IF_ORDERED(left->line, right->line);
	return 0;
}

/* As a float, so that the order of the additions does not part equal costs. */
static uint32
costliest_first(double cost)
{
	float rounded = (float) cost + 0.0F;
	uint32 bits;

	memcpy(&bits, &rounded, sizeof(bits));
	return rounded < 0 ? bits : PG_INT32_MAX - bits;
}

/* By time and labels, and then the costliest first. */
static SortItem *
sort_sums(const Result *result)
{
	const Cells *cells = &result->usage->cells;
	const NameSums *sums = result->usage->sums;
	SortItem *by_cell = array_new(SortItem, cells->count);
	SortItem *order = array_new(SortItem, sums->count);
	const uint32 *ranks;

	foreach_index(i, cells->count)
		by_cell[i] = (SortItem){time_key(cells->items[i].span.since), i};
	sort_items(by_cell, cells->count, compare_cells, result);
	ranks = sort_ranks(by_cell, cells->count, cells->count);
	foreach_index(i, sums->count)
		order[i] = (SortItem){
			pack_pair(ranks[sums->items[i].cell], costliest_first(sums->items[i].flat)), i};
	sort_items(order, sums->count, compare_names, sums);
	return order;
}

static void
put_sum(const Result *result, Rows *rows, const NameSum *sum)
{
	const Usage *usage = result->usage;
	const Cell *cell = &usage->cells.items[sum->cell];
	const TopRow *name = &usage->sums->names[sum->name];
	Span step = span_overlap(cell->span, usage->presence.range);
	double seconds = (double) span_length(step) / USECS_PER_SEC;
	double divisor = usage->is_gauge ? (double) span_length(step) : seconds;

	row_begin(rows);
	row_end(rows,
			(Datum[]){TimestampTzGetDatum(cell->span.since), Float8GetDatum(seconds),
					  JsonbPGetDatum(result->labels[cell->group]), shown_text_datum(name->name),
					  shown_text_datum(name->file), Int64GetDatum(name->line),
					  Float8GetDatum(sum->flat / divisor), Float8GetDatum(sum->cum / divisor),
					  BoolGetDatum(!cell->has_forecast && step.until <= usage->now - FORECAST)},
			(bool[]){false, false, false, name->name.len == 0, name->file.len == 0, name->line == 0,
					 false, false, false});
}

static void
put_usage(const Usage *usage, Rows *rows, const Profile *groups)
{
	Result result = {usage, array_new(Jsonb *, groups->nlabel_sets)};
	const SortItem *order;

	foreach_index(group, groups->nlabel_sets)
		result.labels[group] = labels_to_jsonb(labels_of_set(groups, group));
	order = sort_sums(&result);
	foreach_index(i, usage->sums->count)
		put_sum(&result, rows, &usage->sums->items[order[i].index]);
}

static Presence
billed_presence(FunctionCallInfo fcinfo, Span range, int64 now)
{
	bool is_gauge = DatumGetBool(record_field(PG_GETARG_DATUM(2), "is_gauge"));

	return presence_load(PG_GETARG_NAME(0), PG_GETARG_DATUM(1),
						 is_gauge ? MEASURE_GAUGE : MEASURE_BILLED,
						 span_overlap(range, (Span){-FOREVER, now}), now);
}

static void
read_edges(Usage *usage, ArrayType *edges)
{
	int count = ArrayGetNItems(ARR_NDIM(edges), ARR_DIMS(edges));

	usage->edges = (const int64 *) ARR_DATA_PTR(edges);
	usage->nsteps = Max(count, 1) - 1;
	for (int i = 0; i < count; i++)
		if (ARR_HASNULL(edges) || !IS_VALID_TIMESTAMP(usage->edges[i]) ||
			(i > 0 && usage->edges[i] < usage->edges[i - 1]))
			ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
					errmsg("the edges of steps must be times in order"));
}

STORE_FUNCTION_INFO(pprof_usage_of);
Datum
pprof_usage_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Usage usage = {.picks_names = !PG_ARGISNULL(8), .now = GetCurrentTransactionStartTimestamp()};
	bool by_name = !PG_ARGISNULL(6);
	Granularity granularity = by_name ? granularity_arg(fcinfo, 6) : GRANULARITY_FUNCTIONS;
	bool is_own = !PG_ARGISNULL(7) && PG_GETARG_BOOL(7);
	GroupReader reader = {take_sum, by_name ? take_samples : NULL, close_dictionary, &usage};

	for (int n = 0; n < 6; n++)
		require_arg(fcinfo, n, "an argument before \"granularity\"");
	if (by_name && !is_own &&
		(granularity == GRANULARITY_FUNCTIONS || granularity == GRANULARITY_PACKAGES))
	{
		reader.take_tally = take_tally;
		reader.close_tally = close_tally;
		reader.tally_kind = granularity == GRANULARITY_FUNCTIONS ? TALLY_FUNCTIONS : TALLY_PACKAGES;
	}
	usage.is_gauge = DatumGetBool(record_field(PG_GETARG_DATUM(2), "is_gauge"));
	usage.sums = name_sums_create(
		granularity, is_own,
		usage.picks_names ? pattern_compile(slice_arg(fcinfo, 8), PATTERN_ANYWHERE, "names")
						  : NULL);
	read_edges(&usage, PG_GETARG_ARRAYTYPE_P(4));
	cells_init(&usage.cells);
	usage.presence = billed_presence(fcinfo, span_of_range(PG_GETARG_DATUM(3)), usage.now);
	put_usage(&usage, rows,
			  scan_group_sums(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), PG_GETARG_DATUM(2),
							  text_array_arg(fcinfo, 5, "group_by"), NULL, reader));
	return (Datum) 0;
}

/* A profile with no window lasts a second here, so that there is something to divide by. */
STORE_FUNCTION_INFO(pprof_usage_span);
Datum
pprof_usage_span(PG_FUNCTION_ARGS)
{
	int64 now = GetCurrentTransactionStartTimestamp();
	Presence presence = billed_presence(fcinfo, (Span){-FOREVER, FOREVER}, now);
	Span all = {FOREVER, -FOREVER};

	foreach_index(i, presence.nsources)
	{
		const SourceTimes *source = &presence.sources[i];
		const PieceTimes *last = &source->pieces[source->npieces - 1];
		Span own = {source->pieces[0].at, last->at + Max(-last->id, USECS_PER_SEC)};

		if (source->present.count > 0)
			own = (Span){source->present.items[0].since,
						 source->present.items[source->present.count - 1].until};
		if (source->pieces[0].first_extent == source->pieces[1].first_extent)
			own.since = Min(own.since, source->pieces[0].at);
		if (last[0].first_extent == last[1].first_extent)
			own.until = Max(own.until, last->at + Max(-last->id, USECS_PER_SEC));
		all = (Span){Min(all.since, own.since), Max(all.until, own.until)};
	}
	if (presence.nsources == 0)
		PG_RETURN_NULL();
	all.until = Max(all.until, all.since + USECS_PER_SEC);
	return record_datum(
		fcinfo, (Datum[]){TimestampTzGetDatum(all.since), TimestampTzGetDatum(all.until)}, NULL);
}

static double
busy_time(const History *history, Measure measure, Span range)
{
	Extents extents = extents_of(history, measure, FOREVER);
	double time = 0;

	for (const Extent *extent = extents.items; extent < extents.items + extents.count; extent++)
		time +=
			extent->tracks *
			(double) span_length(span_overlap((Span){extent->since, extent->busy_until}, range));
	return time;
}

STORE_FUNCTION_INFO(pprof_has_unbilled_gaps);
Datum
pprof_has_unbilled_gaps(PG_FUNCTION_ARGS)
{
	History history = history_of_pieces(PG_GETARG_DATUM(0));
	Span range = span_of_range(PG_GETARG_DATUM(1));

	PG_RETURN_BOOL(busy_time(&history, MEASURE_COUNTER, range) >
				   1.001 * busy_time(&history, MEASURE_BILLED, range));
}
