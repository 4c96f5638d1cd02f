/*
 * slowdown_scan.c
 *	  Comparing two plans for every group at once, for pprof_changes and pprof_slowdowns.
 *
 * Each side is scanned twice, however many groups there are.  The first scan finds each
 * group's sources and top list, and the second sums its candidates block by block.
 * Where the store has sums, which name no source, the top lists are read from those apart.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "core/sort.h"
#include "ops/stats/slowdowns.h"
#include "pg/analysis_args.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/query/name_sums.h"
#include "store/query/slowdown_paths.h"
#include "store/scan/records.h"
#include "store/time/group_sums.h"

#define MIN_BLOCKS 3

/* Among which a sweep divides its chance of a false alarm: the whole and the functions, each way.
 */
#define TESTS_OF_GROUP 4

/* A group takes some kB, and a candidate 400 bytes. */
#define MAX_GROUPS 20000
#define MAX_CANDIDATES 500000

/* The blocks of some sources, which all groups with just those share. */
typedef struct Exposure
{
	Blocks blocks;
	bool has_joint_source; /* one costs what all its pods did together: maintain/forgetting.sql */
	bool has_single_source;
} Exposure;

typedef struct Range
{
	Datum plan;
	NullableDatum summed_plan;
	double work;
	BlockPiece *pieces; /* by source */
	bool *is_joint;
	uint32 npieces;
	StringPool source_sets;
	List *exposures; /* by set */
} Range;

typedef struct Group
{
	StringInfoData sources[NSIDES]; /* the ids of those that have its samples */
	SlowdownScan scan;				/* with no sides if it cannot be compared */
} Group;

typedef struct Sweep
{
	MemoryContext context;
	Name store;
	Datum column;
	bool is_gauge;
	StringTable group_by;
	bool is_lenient; /* a group that cannot be compared is no error */
	bool has_warned;
	bool has_one_selector;
	Range ranges[NSIDES];

	ProfileBuilder *labels; /* a set for each group */
	Group *groups;
	uint32 ngroups;
	uint32 group_capacity;
	StringPool memberships; /* of a source in a group, on a side */
	NameSums *sums;			/* whose cells are a group and a side */
	Side side;				/* that is being scanned */
} Sweep;

static const char *const side_names[NSIDES] = {[SIDE_BASE] = "base", [SIDE_OTHER] = "other"};

static Range
range_of(Datum side)
{
	Datum pieces = record_field(side, "pieces");
	Fields sources = fields_of(pieces, "source_id");
	Fields times = fields_of(pieces, "at");
	Fields snapshots = fields_of(pieces, "snapshots");
	Fields weights = fields_of(pieces, "weight");
	Fields seconds = fields_of(pieces, "seconds");
	Fields joint = fields_of(pieces, "is_joint");
	Range range = {record_field(side, "plan"),
				   record_nullable_field(side, "summed_plan"),
				   DatumGetFloat8(record_field(side, "work")),
				   array_new(BlockPiece, sources.count),
				   array_new(bool, sources.count),
				   sources.count};

	foreach_index(i, sources.count)
	{
		range.pieces[i] =
			(BlockPiece){DatumGetTimestampTz(times.items[i]), DatumGetInt64(sources.items[i]),
						 (double) DatumGetInt64(snapshots.items[i]),
						 DatumGetFloat8(weights.items[i]), DatumGetFloat8(seconds.items[i])};
		range.is_joint[i] = DatumGetBool(joint.items[i]);
	}
	string_pool_init(&range.source_sets);
	return range;
}

static void
scan_side(Sweep *sweep, Side side, Datum plan, GroupReader reader)
{
	reader.state = sweep;
	reader.groups = sweep->labels;
	sweep->side = side;
	scan_group_sums(sweep->store, plan, sweep->column, sweep->group_by, NULL, reader);
}

/* The first scan */

static void
add_groups(Sweep *sweep, uint32 count)
{
	check_limit(count, MAX_GROUPS, "groups to compare");
	array_reserve(sweep->context, sweep->groups, sweep->group_capacity, count);
	while (sweep->ngroups < count)
		sweep->groups[sweep->ngroups++] = (Group){0};
}

static void
survey_sum(void *state, const StoreRow *row, uint32 group, int128 sum)
{
	Sweep *sweep = state;
	int64 membership[] = {(int64) pack_pair(group, sweep->side), row->source_id};
	StringInfo sources;

	add_groups(sweep, group + 1);
	sweep->groups[group].scan.totals[sweep->side] += (double) sum;
	if (!string_pool_add_new(&sweep->memberships, BYTES_OF(membership)))
		return;
	sources = &sweep->groups[group].sources[sweep->side];
	if (sources->data == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(sweep->context);

		initStringInfo(sources);
		MemoryContextSwitchTo(caller);
	}
	appendBinaryStringInfo(sources, (const char *) &row->source_id, sizeof(int64));
}

static void
survey_names(void *state, StoreRow *row, const uint32 *groups, const int64 *values, int64 factor)
{
	Sweep *sweep = state;
	NamedSamples samples = name_sums_begin_row(sweep->sums, row);
	uint32 *cells = array_new(uint32, samples.count);

	foreach_index(i, samples.count)
		cells[i] = groups[i] != NO_INDEX ? groups[i] * NSIDES + sweep->side : NO_INDEX;
	name_sums_add(sweep->sums, &samples, cells, values, (double) factor);
	name_sums_end_row(sweep->sums, &samples);
}

static void
survey_samples(void *state, StoreRow *row, const uint32 *groups, const int64 *values, int64 factor)
{
	uint32 count = row->contents->nsamples;
	int128 sum = 0;

	foreach_index(i, count)
	{
		sum += values[i];
		if (i + 1 < count && groups[i + 1] == groups[i])
			continue;
		if (groups[i] != NO_INDEX)
			survey_sum(state, row, groups[i], sum * factor);
		sum = 0;
	}
	survey_names(state, row, groups, values, factor);
}

static void
close_dictionary(void *state, CachedDictionary *cached)
{
	name_sums_close(((Sweep *) state)->sums, cached);
}

static void
survey_side(Sweep *sweep, Side side)
{
	const Range *range = &sweep->ranges[side];
	bool has_sums = !range->summed_plan.isnull;

	scan_side(sweep, side, range->plan,
			  (GroupReader){survey_sum, has_sums ? NULL : survey_samples, close_dictionary,
							.sums_empty_rows = true});
	if (has_sums)
		scan_side(sweep, side, range->summed_plan.value,
				  (GroupReader){NULL, survey_names, close_dictionary});
}

/* Between the scans */

static uint32
first_piece_of(const Range *range, int64 source_id)
{
	uint32 low = 0;

	for (uint32 high = range->npieces; low < high;)
	{
		uint32 middle = low + (high - low) / 2;

		if (range->pieces[middle].source_id < source_id)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static const Exposure *
exposure_of(Range *range, const StringInfoData *sources, bool is_gauge)
{
	uint32 set = string_pool_add(&range->source_sets,
								 sources->len > 0 ? buffer_contents(sources) : SLICE(""));
	Exposure *exposure;
	BlockPiece *pieces = NULL;
	uint32 count = 0;
	uint32 capacity = 0;

	if (set < (uint32) list_length(range->exposures))
		return list_nth(range->exposures, (int) set);
	exposure = palloc0(sizeof(Exposure));
	array_reserve(CurrentMemoryContext, pieces, capacity, 1);
	foreach_index(i, sources->len / sizeof(int64))
	{
		int64 id = ((const int64 *) sources->data)[i];

		for (uint32 piece = first_piece_of(range, id);
			 piece < range->npieces && range->pieces[piece].source_id == id; piece++)
		{
			array_reserve(CurrentMemoryContext, pieces, capacity, count + 1);
			pieces[count++] = range->pieces[piece];
			exposure->has_joint_source |= range->is_joint[piece];
			exposure->has_single_source |= !range->is_joint[piece];
		}
	}
	exposure->blocks = blocks_cut(pieces, count, is_gauge, range->work);
	pfree(pieces);
	range->exposures = lappend(range->exposures, exposure);
	return exposure;
}

static bool
refuse_group(Sweep *sweep, const char *reason, const char *hint)
{
	if (!sweep->is_lenient)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE), errmsg("%s", reason),
				errhint("%s", hint));
	if (!sweep->has_warned)
		ereport(WARNING, errmsg("a group is left out: %s", reason));
	sweep->has_warned = true;
	return false;
}

static bool
are_comparable(Sweep *sweep, const Exposure *const *sides)
{
	const Exposure *base = sides[SIDE_BASE];
	const Exposure *other = sides[SIDE_OTHER];
	bool has_work = sweep->ranges[SIDE_BASE].work != 0;

	for (Side side = 0; side < NSIDES; side++)
		if (sides[side]->blocks.count < MIN_BLOCKS)
			return !sweep->is_lenient &&
				   refuse_group(
					   sweep,
					   psprintf(
						   "too few profiles to tell a slowdown from noise: the %s range has %u, and needs %d",
						   side_names[side], sides[side]->blocks.count, MIN_BLOCKS),
					   "Widen the range, or check the selector. Where raw rows have gone, a rollup counts as one profile.");
	if (!has_work && base->blocks.is_timed != other->blocks.is_timed)
		return refuse_group(
			sweep,
			psprintf("the profiles of the %s range have no duration, and those of the %s range do",
					 side_names[base->blocks.is_timed ? SIDE_OTHER : SIDE_BASE],
					 side_names[base->blocks.is_timed ? SIDE_BASE : SIDE_OTHER]),
			"Give base_work and other_work, such as the seconds that each side profiled.");
	if ((!has_work || sweep->is_gauge) && (base->has_joint_source || other->has_joint_source) &&
		(base->has_single_source || other->has_single_source))
		return refuse_group(
			sweep,
			"cannot compare single sources with sources that were summed over forgotten labels",
			"Keep both ranges before, or both after, the time when the labels are forgotten.");
	return true;
}

/* A group with no sample in one range cost nothing there, if its sources were being profiled. */
static bool
cut_sides(Sweep *sweep, Group *group)
{
	const Exposure *sides[NSIDES];

	for (Side side = 0; side < NSIDES; side++)
	{
		bool borrows = group->sources[side].len == 0 && sweep->has_one_selector;

		sides[side] =
			exposure_of(&sweep->ranges[side], &group->sources[borrows ? NSIDES - 1 - side : side],
						sweep->is_gauge);
	}
	if (!are_comparable(sweep, sides))
		return false;
	for (Side side = 0; side < NSIDES; side++)
		group->scan.sides[side] = &sides[side]->blocks;
	return true;
}

static int
compare_names(const void *a, const void *b, void *unused)
{
	return slice_compare(((const FunctionSums *) a)->name, ((const FunctionSums *) b)->name);
}

/* In the order of their names, so that packing changes no tie.  Returns how many there are in all.
 */
static uint32
pick_candidates(Sweep *sweep)
{
	const NameSums *sums = sweep->sums;
	SortItem *order = array_new(SortItem, sums->count);
	FunctionSums *functions = array_new(FunctionSums, sums->count);
	uint32 ncandidates = 0;
	uint32 next = 0;

	foreach_index(i, sums->count)
		order[i] = (SortItem){pack_pair(sums->items[i].cell / NSIDES, sums->items[i].name), i};
	sort_items(order, sums->count, NULL, NULL);
	foreach_index(group, sweep->ngroups)
	{
		SlowdownScan *scan = &sweep->groups[group].scan;
		uint32 count = 0;

		for (; next < sums->count && order[next].key >> 32 == group; next++)
		{
			const NameSum *sum = &sums->items[order[next].index];

			if (count == 0 || order[next].key != order[next - 1].key)
				functions[count++] = (FunctionSums){sums->names[sum->name].name};
			functions[count - 1].flats[sum->cell % NSIDES] = sum->flat;
			functions[count - 1].cums[sum->cell % NSIDES] = sum->cum;
		}
		if (scan->sides[SIDE_BASE] == NULL)
			continue;
		qsort_interruptible(functions, count, sizeof(FunctionSums), compare_names, NULL);
		slowdown_scan_begin(scan, functions, count);
		ncandidates += scan->candidates->count;
		check_limit(ncandidates, MAX_CANDIDATES, "functions that changed in some group");
	}
	pfree(order);
	pfree(functions);
	return ncandidates;
}

/* The second scan */

/* NULL unless the group is compared. */
static SlowdownScan *
scan_of(const Sweep *sweep, uint32 group)
{
	return group < sweep->ngroups && sweep->groups[group].scan.candidates != NULL
			   ? &sweep->groups[group].scan
			   : NULL;
}

static void
follow_sum(void *state, const StoreRow *row, uint32 group, int128 sum)
{
	const Sweep *sweep = state;
	SlowdownScan *scan = scan_of(sweep, group);

	if (scan != NULL)
		scan->candidates->totals[sweep->side][block_holding(scan->sides[sweep->side], row->at,
															row->source_id)] += (double) sum;
}

/* A group with no candidates has no stack looked at. */
static bool
has_candidates(void *state, uint32 group)
{
	const SlowdownScan *scan = scan_of(state, group);

	return scan != NULL && scan->candidates->count > 0;
}

static void
follow_samples(void *state, StoreRow *row, const uint32 *groups, const int64 *values, int64 factor)
{
	const Sweep *sweep = state;
	uint32 count = row->contents->nsamples;
	SortItem *order = array_new(SortItem, count);
	uint32 *paths = array_zeroed(uint32, count);
	int64 *ordered = array_new(int64, count);
	RowStacks stacks = {0};
	bool is_mixed = false;

	for (uint32 i = 0; i < count; i++)
	{
		order[i] = (SortItem){groups[i], i};
		is_mixed |= groups[i] != groups[0];
	}
	if (is_mixed)
		sort_items(order, count, NULL, NULL);
	for (uint32 first = 0, end = 0; first < count; first = end)
	{
		SlowdownScan *scan = scan_of(sweep, (uint32) order[first].key);
		bool needs_paths = has_candidates(state, (uint32) order[first].key);

		if (needs_paths && stacks.index == NULL)
			stacks = row_stacks_for_paths(row);
		for (; end < count && order[end].key == order[first].key; end++)
		{
			ordered[end] = values[order[end].index];
			if (needs_paths && ordered[end] != 0)
				paths[end] = stack_path(stacks, order[end].index, scan->candidates);
		}
		if (scan != NULL)
			slowdown_candidates_add(
				scan->candidates, sweep->side,
				block_holding(scan->sides[sweep->side], row->at, row->source_id), paths + first,
				ordered + first, end - first, factor);
	}
}

static void
put_changes(Rows *rows, const SlowdownScan *scan, LabelList labels)
{
	uint32 count;
	const Slowdown *found = slowdown_scan_end(scan, &count);

	/* So that a group that did not change can be told from one that was left out. */
	if (count == 0)
	{
		row_begin(rows);
		row_end(rows, (Datum[8]){JsonbPGetDatum(labels_to_jsonb(labels))},
				(bool[8]){false, true, true, true, true, true, true, true});
	}
	foreach_index(i, count)
	{
		row_begin(rows);
		row_end(rows,
				(Datum[]){JsonbPGetDatum(labels_to_jsonb(labels)), shown_text_datum(found[i].name),
						  shown_text_datum(found[i].called_from),
						  Float8GetDatum(found[i].costs[SIDE_BASE]),
						  Float8GetDatum(found[i].costs[SIDE_OTHER]),
						  BoolGetDatum(scan->sides[SIDE_BASE]->is_timed),
						  Float8GetDatum(found[i].change_pct), Float8GetDatum(found[i].score)},
				(bool[8]){false, found[i].name.len == 0, found[i].called_from.len == 0});
	}
}

STORE_FUNCTION_INFO(pprof_changes_of);
Datum
pprof_changes_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	bool is_sweep = PG_GETARG_BOOL(7);
	Sweep sweep = {
		.context = CurrentMemoryContext,
		.store = PG_GETARG_NAME(0),
		.ranges = {range_of(PG_GETARG_DATUM(1)), range_of(PG_GETARG_DATUM(2))},
		.column = PG_GETARG_DATUM(3),
		.is_gauge = DatumGetBool(record_field(PG_GETARG_DATUM(3), "is_gauge")),
		.group_by = text_array_arg(fcinfo, 4, "group_by"),
		.is_lenient = is_sweep,
		.labels = builder_create(BUILDER_SUM_SAMPLES),
		.sums = name_sums_create(GRANULARITY_FUNCTIONS, false, NULL),
	};
	GroupReader follower = {follow_sum, .needs_samples = has_candidates};
	uint32 ntests = 0;

	sweep.has_one_selector =
		slice_equal(datum_bytes(record_field(sweep.ranges[SIDE_BASE].plan, "selector")),
					datum_bytes(record_field(sweep.ranges[SIDE_OTHER].plan, "selector")));
	string_pool_init(&sweep.memberships);
	add_groups(&sweep, builder_label_set(sweep.labels, NULL, 0) + 1);
	for (Side side = 0; side < NSIDES; side++)
		survey_side(&sweep, side);
	foreach_index(i, sweep.ngroups)
	{
		sweep.groups[i].scan.min_change = PG_GETARG_FLOAT8(5);
		sweep.groups[i].scan.finds_falls = is_sweep;
		ntests += cut_sides(&sweep, &sweep.groups[i]) ? (is_sweep ? TESTS_OF_GROUP : 1) : 0;
	}
	if (ntests == 0)
		return (Datum) 0;
	follower.take_samples = pick_candidates(&sweep) > 0 ? follow_samples : NULL;
	for (Side side = 0; side < NSIDES; side++)
		scan_side(&sweep, side, sweep.ranges[side].plan, follower);
	foreach_index(i, sweep.ngroups)
	{
		SlowdownScan *scan = scan_of(&sweep, i);

		if (scan == NULL)
			continue;
		scan->false_alarm = PG_GETARG_FLOAT8(6) / ntests;
		put_changes(rows, scan, labels_of_set(builder_profile(sweep.labels), i));
	}
	return (Datum) 0;
}
