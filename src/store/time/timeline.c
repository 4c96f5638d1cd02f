/*
 * timeline.c
 *	  Adding up a plan's rows by step and by group.
 *
 * A row adds to a timeline in two ways.  Its amount goes whole into the step in
 * which it is timed, so that the steps add up to the flame graph.  Its rate or
 * reading goes into the integral of every step that its extents overlap.  Only
 * at the end is each integral divided, by the time for which any source is
 * present in its step.  So a member's part is its sums and its presence, before that end.
 */
#include "postgres.h"

#include <math.h>

#include "catalog/pg_type.h"
#include "core/damage.h"
#include "core/samples.h"
#include "core/sort.h"
#include "core/string_pool.h"
#include "ops/merge/gauge.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/access/language.h"
#include "store/members/parts.h"
#include "store/scan/column_place.h"
#include "store/scan/records.h"
#include "store/time/group_sums.h"
#include "store/time/presence.h"
#include "store/time/steps.h"

#define SEVERAL_GROUPS (NO_INDEX - 1)

typedef struct Timeline
{
	ColumnPlace column;
	bool is_gauge;
	bool has_means; /* else only the amounts are asked for */
	TimestampTz now;
	Steps steps;
	Presence presence;
	Spans present;		 /* when any source is */
	uint32 *only_groups; /* by source: the group of all its sums so far */
	Cells cells;
	Jsonb **labels; /* by group */
	uint32 ngroups;
	uint32 group_capacity;
	StringPool counted; /* the pairs of a cell and a source whose profiles it has */

	/* Of the last sum */
	SourceTimes *source;
	Span counted_step;
	int64 step_profiles;
} Timeline;

static bool
is_spread(const Steps *steps, Span bucket)
{
	Span step = span_overlap(step_at(steps, bucket.since), steps->range);

	return steps->spread_buckets && (bucket.since < step.since || bucket.until > step.until);
}

/* All of the source's that are timed in a step, whether or not they match. */
static int64
profiles_in(Timeline *timeline, Span step)
{
	const Steps *steps = &timeline->steps;

	if (step.since == timeline->counted_step.since && step.until == timeline->counted_step.until)
		return timeline->step_profiles;
	timeline->counted_step = step;
	timeline->step_profiles = 0;
	if (steps->spread_buckets)
		step = span_overlap(step, steps->range);
	for (const PieceTimes *piece = source_piece_from(timeline->source, step.since);
		 piece->at <= step.until; piece++)
	{
		bool is_bucket = piece->id < 0;
		int64 time = piece->at - (!is_bucket && steps->hold_their_ends);

		if (time >= step.since && time < step.until &&
			!(is_bucket && is_spread(steps, (Span){piece->at, piece->at - piece->id})))
			timeline->step_profiles += piece->snapshots;
	}
	return timeline->step_profiles;
}

static void
add_amount(Timeline *timeline, const StoreRow *row, uint32 group, int128 sum, bool has_extents)
{
	const Steps *steps = &timeline->steps;
	int64 time = time_bounded(row->at) - (row->bucket_length == 0 && steps->hold_their_ends);
	Span bucket = {time, time + row->bucket_length};
	bool spreads = row->bucket_length > 0 && is_spread(steps, bucket);
	Cell *cell;

	if (!spreads && (time < steps->range.since || time >= steps->range.until))
		return;
	cell = cell_for(&timeline->cells, spreads ? bucket : step_at(steps, time), group, spreads);
	cell->is_timed = true;
	cell->is_present |= has_extents;
	if (__builtin_add_overflow(cell->total, sum, &cell->total))
		report_value_overflow(&timeline->column.wanted);
	if (timeline->source != NULL)
	{
		int64 pair[] = {cell - timeline->cells.items, row->source_id};

		if (string_pool_add_new(&timeline->counted, BYTES_OF(pair)))
			cell->profiles += spreads ? row->snapshots : profiles_in(timeline, cell->span);
	}
}

static void
add_level(Timeline *timeline, Span span, uint32 group, long double level)
{
	span = span_overlap(span, timeline->presence.range);
	while (span.since < span.until && continue_unless_interrupted())
	{
		Span step = step_at(&timeline->steps, span.since);
		Cell *cell = cell_for(&timeline->cells, step, group, false);

		cell->is_present = true;
		cell->integral += level * span_length(span_overlap(span, step));
		span.since = step.until;
	}
}

static void
take_sum(void *state, const StoreRow *row, uint32 group, int128 sum)
{
	Timeline *timeline = state;
	Extents extents = {0};

	if (timeline->source == NULL || timeline->source->id != row->source_id)
	{
		timeline->source = presence_find(&timeline->presence, row->source_id);
		timeline->counted_step = (Span){0};
	}
	if (timeline->source != NULL)
	{
		uint32 *only = &timeline->only_groups[timeline->source - timeline->presence.sources];

		*only = *only == NO_INDEX || *only == group ? group : SEVERAL_GROUPS;
		extents = row_extents(timeline->source, row);
	}
	if (!row->is_neighbour)
		add_amount(timeline, row, group, sum, extents.count > 0);
	for (const Extent *extent = extents.items; extent < extents.items + extents.count; extent++)
		add_level(timeline, (Span){extent->since, extent->busy_until}, group,
				  (long double) sum / extent->divisor);
}

static void
load_presence(Timeline *timeline, Name store, Datum plan)
{
	Presence *presence = &timeline->presence;

	*presence = presence_load(store, plan, timeline->is_gauge ? MEASURE_GAUGE : MEASURE_COUNTER,
							  timeline->steps.range, timeline->now);
	foreach_index(i, presence->nsources)
		spans_add_all(&timeline->present, &presence->sources[i].present);
	spans_unite(&timeline->present);
	steps_check_count(&timeline->steps, spans_length_within(&timeline->present, presence->range));
	timeline->only_groups = array_of_no_index(presence->nsources);
}

/* A source that is idle, or has no matching sample, still counts: as 0. */
static void
add_idle_steps(Timeline *timeline)
{
	foreach_index(i, timeline->presence.nsources)
	{
		const Spans *present = &timeline->presence.sources[i].present;

		for (uint32 span = 0; timeline->only_groups[i] < SEVERAL_GROUPS && span < present->count;
			 span++)
			add_level(timeline, present->items[span], timeline->only_groups[i], 0);
	}
}

/* A row of the result. */
typedef struct Point
{
	const Cell *cell;
	int64 value;
	double mean; /* NaN if there is none */
} Point;

/* Gives the points of a step's cells.  A gauge's are rounded together. */
static uint32
finish_step(const Timeline *timeline, const SortItem *cells, uint32 count, Point *points)
{
	Span step = timeline->cells.items[cells[0].index].span;
	int64 present = spans_length_within(&timeline->present, step);
	bool is_mean = timeline->is_gauge && timeline->has_means;
	bool has_begun = step.since <= timeline->now;
	int64 *wholes = array_new(int64, count);
	int64 *fractions = array_new(int64, count);
	uint32 npoints = 0;

	foreach_index(i, count)
		has_begun |= timeline->cells.items[cells[i].index].is_timed;
	for (uint32 i = 0; has_begun && i < count; i++)
	{
		const Cell *cell = &timeline->cells.items[cells[i].index];
		long double mean = cell->is_present && present > 0 ? cell->integral / present : NAN;

		if (is_mean && isnan(mean))
			continue;
		if (is_mean ? !gauge_split(mean, &wholes[npoints], &fractions[npoints])
					: cell->total != (int64) cell->total)
			report_value_overflow(&timeline->column.wanted);
		points[npoints++] = (Point){cell, (int64) cell->total, (double) mean};
	}
	if (is_mean)
	{
		gauge_round(wholes, fractions, npoints);
		foreach_index(i, npoints)
			points[i].value = wholes[i];
	}
	pfree(wholes);
	pfree(fractions);
	return npoints;
}

typedef struct Groups
{
	const Cell *cells;
	Jsonb **labels;
} Groups;

static int
compare_groups(uint32 a, uint32 b, const void *argument)
{
	const Groups *groups = argument;

	return compareJsonbContainers(&groups->labels[groups->cells[a].group]->root,
								  &groups->labels[groups->cells[b].group]->root);
}

/* In the order of time.  Equal fractions are rounded in the order of their labels. */
static Point *
finish_steps(const Timeline *timeline, Jsonb **labels, uint32 *npoints)
{
	const Cell *cells = timeline->cells.items;
	SortItem *order = array_new(SortItem, timeline->cells.count);
	Point *points = array_new(Point, timeline->cells.count);
	uint32 count = 0;

	foreach_index(i, timeline->cells.count)
		if (!cells[i].is_bucket)
			order[count++] = (SortItem){time_key(cells[i].span.since), i};
	sort_items(order, count, timeline->is_gauge ? compare_groups : NULL, &(Groups){cells, labels});
	*npoints = 0;
	for (uint32 first = 0, end = 0; first < count; first = end)
	{
		while (end < count && order[end].key == order[first].key)
			end++;
		*npoints += finish_step(timeline, order + first, end - first, points + *npoints);
	}
	return points;
}

static TimestampTz
time_of(const Timeline *timeline, Span step)
{
	TimestampTz time = step.since == -FOREVER			 ? timeline->presence.first_time
					   : timeline->steps.hold_their_ends ? step.until
														 : step.since;

	if (!IS_VALID_TIMESTAMP(time))
		ereport(ERROR, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
				errmsg("timestamp out of range"));
	return time;
}

static Datum
array_of(Oid type, Datum *items, bool *nulls, uint32 count)
{
	return PointerGetDatum(construct_md_array(items, nulls, 1, (int[]){(int) count}, (int[]){1},
											  type, sizeof(int64), FLOAT8PASSBYVAL,
											  TYPALIGN_DOUBLE));
}

static void
put_group(const Timeline *timeline, Rows *rows, const Point *points, const SortItem *order,
		  uint32 count, Jsonb *labels)
{
	int64 present = spans_length_within(&timeline->present, timeline->steps.range);
	Datum *times = array_new(Datum, count);
	Datum *values = array_new(Datum, count);
	Datum *means = array_new(Datum, count);
	bool *lacks_mean = array_new(bool, count);
	Datum *profiles = array_new(Datum, count);

	foreach_index(i, count)
	{
		const Point *point = &points[order[i].index];

		times[i] = TimestampTzGetDatum(time_of(timeline, point->cell->span));
		values[i] = Int64GetDatum(point->value);
		means[i] = Float8GetDatum(timeline->is_gauge ? point->mean : point->mean * USECS_PER_SEC);
		lacks_mean[i] = isnan(point->mean);
		profiles[i] = Int64GetDatum(point->cell->profiles);
	}
	row_end(rows,
			(Datum[]){JsonbPGetDatum(labels), array_of(TIMESTAMPTZOID, times, NULL, count),
					  array_of(INT8OID, values, NULL, count),
					  array_of(FLOAT8OID, means, lacks_mean, count),
					  array_of(INT8OID, profiles, NULL, count),
					  Float8GetDatum(timeline->presence.track_time / (double) Max(present, 1))},
			NULL);
}

static void
put_groups(const Timeline *timeline, Rows *rows)
{
	uint32 count;
	const Point *points = finish_steps(timeline, timeline->labels, &count);
	SortItem *order = array_new(SortItem, count);

	foreach_index(i, count)
		order[i] = (SortItem){points[i].cell->group, i};
	sort_items(order, count, NULL, NULL);
	for (uint32 first = 0, end = 0; first < count; first = end)
	{
		while (end < count && order[end].key == order[first].key)
			end++;
		row_begin(rows);
		put_group(timeline, rows, points, order + first, end - first,
				  timeline->labels[order[first].key]);
	}
}

static void
add_group(Timeline *timeline, Jsonb *labels)
{
	array_reserve(timeline->cells.context, timeline->labels, timeline->group_capacity,
				  timeline->ngroups + 1);
	timeline->labels[timeline->ngroups++] = labels;
}

/* Takes the arguments of _pprof.step_sums. */
static void
add_own_rows(Timeline *timeline, FunctionCallInfo fcinfo)
{
	Slice function = PG_ARGISNULL(6) ? SLICE("") : slice_arg(fcinfo, 6);
	const Profile *groups;

	for (int n = 0; n < 5; n++)
		require_arg(fcinfo, n, "an argument before \"now\"");
	*timeline = (Timeline){.present = {CurrentMemoryContext}};
	column_place_init(&timeline->column, PG_GETARG_DATUM(2));
	timeline->is_gauge = DatumGetBool(record_field(PG_GETARG_DATUM(2), "is_gauge"));
	timeline->steps = steps_of(PG_GETARG_DATUM(3));
	timeline->has_means = !PG_ARGISNULL(5);
	timeline->now = timeline->has_means ? PG_GETARG_TIMESTAMPTZ(5) : 0;
	cells_init(&timeline->cells);
	string_pool_init(&timeline->counted);

	if (timeline->has_means)
		load_presence(timeline, PG_GETARG_NAME(0), PG_GETARG_DATUM(1));
	groups =
		scan_group_sums(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), PG_GETARG_DATUM(2),
						text_array_arg(fcinfo, 4, "group_by"), PG_ARGISNULL(6) ? NULL : &function,
						(GroupReader){take_sum, .state = timeline});
	add_idle_steps(timeline);
	foreach_index(group, groups->nlabel_sets)
		add_group(timeline, labels_to_jsonb(labels_of_set(groups, group)));
}

/* A row for each group with its cells, and one with no labels for the presence. */
STORE_FUNCTION_INFO(pprof_step_cells);
Datum
pprof_step_cells(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	StringInfo presence = makeStringInfo();
	StringInfo *cells;
	Timeline timeline;

	add_own_rows(&timeline, fcinfo);
	cells = array_zeroed(StringInfo, timeline.ngroups);
	foreach_index(i, timeline.cells.count)
	{
		const Cell *cell = &timeline.cells.items[i];

		if (cells[cell->group] == NULL)
			cells[cell->group] = makeStringInfo();
		cell_write(cell, cells[cell->group]);
	}
	foreach_index(group, timeline.ngroups)
		if (cells[group] != NULL)
		{
			row_begin(rows);
			row_end(rows,
					(Datum[]){JsonbPGetDatum(timeline.labels[group]),
							  bytea_datum(buffer_contents(cells[group]))},
					NULL);
		}
	put_signed(presence, timeline.presence.first_time);
	put_bytes(presence, BYTES_OF(timeline.presence.track_time));
	spans_write(&timeline.present, presence);
	row_begin(rows);
	row_end(rows, (Datum[]){0, bytea_datum(buffer_contents(presence))}, (bool[]){true, false});
	return (Datum) 0;
}

typedef struct PartReader
{
	Timeline *timeline;
	StringPool labels; /* the bytes of the timeline's */
	uint32 *groups;	   /* by those */
	uint32 capacity;
} PartReader;

/* The first group that has these labels; "otherwise" if there is none yet. */
static uint32
group_having(PartReader *reader, Datum labels, uint32 otherwise)
{
	uint32 known = reader->labels.strings.count;
	uint32 place = string_pool_add(&reader->labels, datum_bytes(labels));

	array_reserve(reader->timeline->cells.context, reader->groups, reader->capacity, place + 1);
	if (place == known)
		reader->groups[place] = otherwise;
	return reader->groups[place];
}

static void
add_presence_part(Timeline *timeline, Cursor part)
{
	int64 first_time = get_signed(&part);
	double track_time;

	memcpy(&track_time, get_bytes(&part, sizeof(track_time)).data, sizeof(track_time));
	timeline->presence.first_time = Min(timeline->presence.first_time, first_time);
	timeline->presence.track_time += track_time;
	spans_add_written(&timeline->present, &part);
}

static void
take_part(void *argument, const Datum *values, const bool *nulls)
{
	PartReader *reader = argument;
	Timeline *timeline = reader->timeline;
	Cursor part = cursor_over(datum_bytes(values[1]));
	uint32 group;

	if (nulls[0])
	{
		add_presence_part(timeline, part);
		return;
	}
	group = group_having(reader, values[0], timeline->ngroups);
	if (group == timeline->ngroups)
	{
		MemoryContext caller = MemoryContextSwitchTo(timeline->cells.context);

		add_group(timeline, DatumGetJsonbPCopy(values[0]));
		MemoryContextSwitchTo(caller);
	}
	while (cursor_remaining(&part) > 0 && continue_unless_interrupted())
		cells_add_written(&timeline->cells, group, &part);
}

static void
add_members(Timeline *timeline, FunctionCallInfo fcinfo)
{
	PartReader reader = {timeline};

	string_pool_init(&reader.labels);
	foreach_index(group, timeline->ngroups)
		group_having(&reader, JsonbPGetDatum(timeline->labels[group]), group);
	store_read("cells_of_members", fcinfo->args, take_part, &reader);
}

STORE_FUNCTION_INFO(pprof_step_sums);
Datum
pprof_step_sums(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Timeline timeline;

	add_own_rows(&timeline, fcinfo);
	if (plan_has_members(PG_GETARG_DATUM(1)))
		add_members(&timeline, fcinfo);
	cells_spread_buckets(&timeline.cells, &timeline.steps);
	put_groups(&timeline, rows);
	return (Datum) 0;
}
