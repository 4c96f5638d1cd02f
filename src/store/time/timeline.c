/*
 * timeline.c
 *	  Adding up a plan's rows by step and by group.
 *
 * A row is opened only if a function, or a label on its samples, is asked about.
 */
#include "postgres.h"

#include <math.h>

#include "catalog/pg_type.h"
#include "core/meaning.h"
#include "core/samples.h"
#include "core/sort.h"
#include "core/text.h"
#include "ops/report/callsite.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/column_place.h"
#include "store/scan/records.h"
#include "store/scan/row_labels.h"
#include "utils/array.h"

/* The columns of _pprof.step_weight */
enum
{
	SOURCE_ID,
	SINCE,
	UNTIL,
	SNAPSHOTS,
	SHARE,
	DIVISOR,
	WEIGHT_FIELDS
};

/* What one source adds to one group in one step. */
typedef struct Cell
{
	uint32 visit;
	uint32 group;
	int64 high; /* of a sum that may pass a bigint on the way */
	uint64 low;
} Cell;

typedef struct Timeline
{
	MemoryContext context;
	ColumnPlace place;
	const Slice *function; /* or NULL */
	Records visits;		   /* by source, then by time */
	uint32 visit;		   /* the last row's */
	TimestampTz since;
	int64 step; /* unless it is 0, a visit is the number of a step, and is all sources' */
	LabelChoice group_by;
	Grouping by_samples;
	ProfileBuilder *groups; /* with the series' labels too */

	/* Of the last row's series: if it has all those labels, and each of by_samples as a group. */
	bool series_settles_it;
	uint32 *whole_groups;
	uint32 nwhole_groups;
	uint32 whole_group_capacity;
	uint32 no_labels;

	Cell *cells;
	uint32 ncells;
	uint32 cell_capacity;
	HashIndex cell_index;
} Timeline;

typedef struct DictionaryState
{
	Grouping grouping;
	const bool *holds; /* by stack */
} DictionaryState;

/* Below 0 if the visit is before the row, and 0 if it holds it. */
static int
place_of_visit(const Timeline *timeline, uint32 visit, const StoreRow *row)
{
	const Datum *fields = record_at(timeline->visits, visit);

	RETURN_IF_ORDERED(DatumGetInt64(fields[SOURCE_ID]), row->source_id);
	return row->at < DatumGetTimestampTz(fields[SINCE])	   ? 1
		   : row->at >= DatumGetTimestampTz(fields[UNTIL]) ? -1
														   : 0;
}

static bool
find_visit(Timeline *timeline, const StoreRow *row)
{
	uint32 low = 0;
	uint32 high = timeline->visits.count;

	if (timeline->step > 0)
	{
		uint64 step = ((uint64) row->at - (uint64) timeline->since) / timeline->step;

		timeline->visit = step;
		return row->at >= timeline->since && step < NO_INDEX;
	}
	for (uint32 guess = timeline->visit; low < high; guess = low + (high - low) / 2)
	{
		int order = place_of_visit(timeline, guess, row);

		timeline->visit = guess;
		if (order == 0)
			return true;
		if (order < 0)
			low = guess + 1;
		else
			high = guess;
	}
	return false;
}

static bool
has_key(Jsonb *labels, Slice key)
{
	return JB_ROOT_IS_OBJECT(labels) &&
		   getKeyJsonValueFromContainer(&labels->root, key.data, key.len, NULL) != NULL;
}

static void
start_series(Timeline *timeline, const StoreRow *row)
{
	timeline->series_settles_it = true;
	foreach_index(i, timeline->group_by.keys.count)
		timeline->series_settles_it &= has_key(row->labels, timeline->group_by.keys.items[i]);
	timeline->nwhole_groups = 0;
}

/* The labels of a series win over those on its samples. */
static uint32
join_labels(Timeline *timeline, const StoreRow *row, uint32 sample_group)
{
	LabelList series = labels_from_jsonb(row->labels, "labels");
	LabelList own = labels_of_set(builder_profile(timeline->by_samples.groups), sample_group);
	LabelList all = {array_new(LabelValue, series.count + own.count)};

	foreach_index(i, series.count)
		if (label_is_chosen(&timeline->group_by, text_shown(series.items[i].key)))
			all.items[all.count++] = series.items[i];
	foreach_index(i, own.count)
		if (!has_key(row->labels, text_shown(own.items[i].key)))
			all.items[all.count++] = own.items[i];
	return labels_to_set(timeline->groups, all);
}

static uint32
whole_group(Timeline *timeline, const StoreRow *row, uint32 sample_group)
{
	array_reserve(timeline->context, timeline->whole_groups, timeline->whole_group_capacity,
				  sample_group + 1);
	while (timeline->nwhole_groups <= sample_group)
		timeline->whole_groups[timeline->nwhole_groups++] = NO_INDEX;
	if (timeline->whole_groups[sample_group] == NO_INDEX)
		timeline->whole_groups[sample_group] = join_labels(timeline, row, sample_group);
	return timeline->whole_groups[sample_group];
}

static int128
cell_sum(const Cell *cell)
{
	return (int128) ((uint128) cell->high << 64 | cell->low);
}

static void
add_to_cell(Timeline *timeline, const StoreRow *row, uint32 sample_group, int64 value)
{
	uint32 group = whole_group(timeline, row, sample_group);
	HashIndex *index = &timeline->cell_index;
	HashProbe probe =
		hash_index_probe(index, hash_mix(index->seed, pack_pair(timeline->visit, group)));
	Cell *cell = NULL;
	int128 sum;

	while (cell == NULL && hash_probe_next(index, &probe))
		if (timeline->cells[probe.entry].visit == timeline->visit &&
			timeline->cells[probe.entry].group == group)
			cell = &timeline->cells[probe.entry];
	if (cell == NULL)
	{
		check_limit(timeline->ncells + 1, MAX_SAMPLES, "sums of a source, a step and a group");
		array_reserve(timeline->context, timeline->cells, timeline->cell_capacity,
					  timeline->ncells + 1);
		cell = &timeline->cells[timeline->ncells];
		*cell = (Cell){timeline->visit, group};
		hash_index_insert(index, &probe, timeline->ncells++);
	}
	if (__builtin_add_overflow(cell_sum(cell), (int128) value * timeline->place.factor, &sum))
		report_value_overflow(&timeline->place.wanted);
	cell->high = (int64) (sum >> 64);
	cell->low = (uint64) sum;
}

static DictionaryState *
dictionary_state(const Timeline *timeline, CachedDictionary *cached)
{
	if (cached->state == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(cached->context);
		DictionaryState *state = cached->state = palloc0(sizeof(DictionaryState));

		state->grouping = timeline->by_samples;
		if (timeline->function != NULL)
		{
			Profile stacks = tree_as_profile(cached_by_names(cached));

			state->holds = samples_holding(&stacks, *timeline->function);
		}
		MemoryContextSwitchTo(caller);
	}
	return cached->state;
}

/* The row's values, with 0 for each sample that does not hold the function. */
static const int64 *
counted_values(const Timeline *timeline, StoreRow *row)
{
	const int64 *values = row_column(row, timeline->place.type);
	uint32 count = row->contents->nsamples;
	const uint32 *stacks = NULL;
	const bool *holds;
	Profile *alone;
	int64 *counted;

	if (timeline->function == NULL)
		return values;
	alone = row_named_alone(row);
	if (alone != NULL)
		holds = samples_holding(alone, *timeline->function);
	else
	{
		holds = dictionary_state(timeline, row->cached)->holds;
		stacks = row_stacks(row->packed);
	}
	counted = array_new(int64, count);
	for (uint32 i = 0; i < count; i++)
		counted[i] = values[i] * holds[stacks != NULL ? stacks[i] : i];
	return counted;
}

/* Spans make many sets of each group, so most are added up here, without a lookup. */
static void
add_sets(Timeline *timeline, const StoreRow *row, const uint32 *groups, const int64 *sums)
{
	int64 low_groups[64] = {0};
	uint64 seen = 0;

	foreach_index(set, row->contents->nlabel_sets)
		if (groups[set] < lengthof(low_groups))
		{
			low_groups[groups[set]] += sums[set];
			seen |= UINT64CONST(1) << groups[set];
		}
		else if (groups[set] != NO_INDEX)
			add_to_cell(timeline, row, groups[set], sums[set]);
	for (; seen != 0; seen &= seen - 1)
		add_to_cell(timeline, row, pg_rightmost_one_pos64(seen),
					low_groups[pg_rightmost_one_pos64(seen)]);
}

static void
add_samples(Timeline *timeline, StoreRow *row)
{
	const int64 *values = counted_values(timeline, row);
	const Profile *contents = row->contents;
	int64 *sums = array_zeroed(int64, contents->nlabel_sets + 1);
	const uint32 *sets;
	const uint32 *groups;

	if (row->all_match && timeline->series_settles_it)
	{
		for (uint32 i = 0; i < contents->nsamples; i++)
			sums[0] += values[i];
		if (contents->nsamples > 0)
			add_to_cell(timeline, row, timeline->no_labels, sums[0]);
		return;
	}
	sets = row_sets_of_samples(row);
	groups = row_groups(row, row_matches(row),
						row->stored != NULL ? &timeline->by_samples
											: &dictionary_state(timeline, row->cached)->grouping);
	for (uint32 i = 0; i < contents->nsamples; i++)
		sums[sets[i]] += values[i];
	add_sets(timeline, row, groups, sums);
}

/* Whether no sample has a label to group by that its series lacks. */
static bool
is_one_group(const Timeline *timeline, StoreRow *row)
{
	if (timeline->series_settles_it)
		return true;
	if (row->stored == NULL)
		return row_contents(row)->nsamples == 0;
	foreach_index(i, timeline->group_by.keys.count)
	{
		Slice key = timeline->group_by.keys.items[i];

		if (!has_key(row->labels, key) &&
			(has_key(row->sample_labels, key) || label_is_unlisted(key)))
			return false;
	}
	return true;
}

static void
take_row(void *state, StoreRow *row)
{
	Timeline *timeline = state;

	if (row->starts_series)
		start_series(timeline, row);
	if (!row_has_column(row, &timeline->place) || !find_visit(timeline, row))
		return;
	if (row->all_match && timeline->function == NULL && is_one_group(timeline, row))
		add_to_cell(timeline, row, timeline->no_labels, row_total(row, timeline->place.type));
	else if (row_has_match(row))
		add_samples(timeline, row);
}

/* One row of the result: the cells of a step and a group. */
static void
put_group(const Timeline *timeline, Rows *rows, const SortItem *cells, uint32 count, Datum labels)
{
	int128 total = 0;
	long double mean = 0;
	double rate = 0;
	bool has_rate = false;
	int64 profiles = 0;
	const Datum *visit = NULL;

	foreach_index(i, count)
	{
		const Cell *cell = &timeline->cells[cells[i].index];
		double divisor;

		visit = record_at(timeline->visits, cell->visit);
		divisor = DatumGetFloat8(visit[DIVISOR]);
		if (__builtin_add_overflow(total, cell_sum(cell), &total))
			report_value_overflow(&timeline->place.wanted);
		profiles += DatumGetInt64(visit[SNAPSHOTS]);
		if (divisor <= 0)
			continue;
		mean += (long double) cell_sum(cell) * DatumGetFloat8(visit[SHARE]) / divisor;
		rate += (double) cell_sum(cell) * DatumGetFloat8(visit[SHARE]) / divisor;
		has_rate = true;
	}
	row_end(rows,
			(Datum[]){visit[SINCE], labels, Int64GetDatum((int64) total), Float8GetDatum(rate),
					  Int64GetDatum(fabsl(mean) < 0x1p63 ? (int64) floorl(mean) : 0),
					  Float8GetDatum((double) (mean - floorl(mean))), Int64GetDatum(profiles)},
			(bool[]){false, false, total != (int64) total, !has_rate, !(fabsl(mean) < 0x1p63),
					 false, false});
}

static int
compare_cell_groups(uint32 a, uint32 b, const void *cells)
{
	RETURN_IF_ORDERED(((const Cell *) cells)[a].group, ((const Cell *) cells)[b].group);
	RETURN_IF_ORDERED(((const Cell *) cells)[a].visit, ((const Cell *) cells)[b].visit);
	return 0;
}

static void
put_groups(Timeline *timeline, Rows *rows)
{
	const Profile *groups = builder_profile(timeline->groups);
	Datum *labels = array_new(Datum, groups->nlabel_sets);
	SortItem *order = array_new(SortItem, timeline->ncells);
	const Cell *cells = timeline->cells;

	foreach_index(group, groups->nlabel_sets)
		labels[group] = JsonbPGetDatum(labels_to_jsonb(labels_of_set(groups, group)));
	foreach_index(i, timeline->ncells)
		order[i] = (SortItem){DatumGetInt64(record_at(timeline->visits, cells[i].visit)[SINCE]), i};
	sort_items(order, timeline->ncells, compare_cell_groups, cells);
	for (uint32 first = 0, end = 0; first < timeline->ncells; first = end)
	{
		uint32 group = cells[order[first].index].group;

		while (end < timeline->ncells && order[end].key == order[first].key &&
			   cells[order[end].index].group == group)
			end++;
		row_begin(rows);
		put_group(timeline, rows, order + first, end - first, labels[group]);
	}
}

/* The store, the plan and the column are the first arguments, and group_by is the fifth. */
static void
fill_cells(Timeline *timeline, FunctionCallInfo fcinfo)
{
	column_place_init(&timeline->place, PG_GETARG_DATUM(2));
	timeline->group_by.keys = string_table_sort(text_array_arg(fcinfo, 4, "group_by"), NULL, NULL);
	timeline->by_samples = (Grouping){&timeline->group_by, builder_create(BUILDER_SUM_SAMPLES)};
	timeline->no_labels = builder_label_set(timeline->by_samples.groups, NULL, 0);
	timeline->groups = builder_create(BUILDER_SUM_SAMPLES);
	hash_index_init(&timeline->cell_index);
	scan_rows(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), (RowReader){take_row, NULL, timeline});
}

STORE_FUNCTION_INFO(pprof_step_sums);
Datum
pprof_step_sums(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Timeline timeline = {CurrentMemoryContext};
	Slice function = PG_ARGISNULL(5) ? SLICE("") : slice_arg(fcinfo, 5);

	for (int n = 0; n < 5; n++)
		require_arg(fcinfo, n, "an argument before the function");
	timeline.visits = records_of(PG_GETARG_DATUM(3), WEIGHT_FIELDS);
	timeline.function = PG_ARGISNULL(5) ? NULL : &function;
	fill_cells(&timeline, fcinfo);
	put_groups(&timeline, rows);
	return (Datum) 0;
}

static Datum
bigint_array(Datum *items, uint32 count)
{
	return PointerGetDatum(construct_array(items, (int) count, INT8OID, sizeof(int64),
										   FLOAT8PASSBYVAL, TYPALIGN_DOUBLE));
}

/* One row of the result: the cells of a group, in the order of their steps. */
static void
put_totals(const Timeline *timeline, Rows *rows, const SortItem *cells, uint32 count)
{
	LabelList labels =
		labels_of_set(builder_profile(timeline->groups), timeline->cells[cells[0].index].group);
	Datum *steps = array_new(Datum, count);
	Datum *totals = array_new(Datum, count);

	foreach_index(i, count)
	{
		const Cell *cell = &timeline->cells[cells[i].index];

		if (cell_sum(cell) != (int64) cell->low)
			report_value_overflow(&timeline->place.wanted);
		steps[i] = Int64GetDatum(cell->visit);
		totals[i] = Int64GetDatum((int64) cell->low);
	}
	row_end(rows,
			(Datum[]){JsonbPGetDatum(labels_to_jsonb(labels)), bigint_array(steps, count),
					  bigint_array(totals, count)},
			NULL);
}

STORE_FUNCTION_INFO(pprof_step_totals);
Datum
pprof_step_totals(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Timeline timeline = {CurrentMemoryContext, .since = PG_GETARG_TIMESTAMPTZ(3),
						 .step = PG_GETARG_INT64(5)};
	SortItem *order;

	fill_cells(&timeline, fcinfo);
	order = array_new(SortItem, timeline.ncells);
	foreach_index(i, timeline.ncells)
		order[i] = (SortItem){(uint64) timeline.cells[i].group << 32 | timeline.cells[i].visit, i};
	sort_items(order, timeline.ncells, NULL, NULL);
	for (uint32 first = 0, end = 0; first < timeline.ncells; first = end)
	{
		while (end < timeline.ncells && order[end].key >> 32 == order[first].key >> 32)
			end++;
		row_begin(rows);
		put_totals(&timeline, rows, order + first, end - first);
	}
	return (Datum) 0;
}
