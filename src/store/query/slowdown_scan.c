/*
 * slowdown_scan.c
 *	  Comparing two plans for every group at once, for pprof_changes and pprof_slowdowns.
 *
 * Each side is scanned twice, however many groups there are.  The first scan finds each
 * group's sources and top list, and the second sums its candidates block by block.
 *
 * A member makes both scans of its own rows, and sends sums, which add up.  All that is decided
 * between and after them is decided here, so a group may lie in any number of members.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/access/language.h"
#include "store/members/parts.h"
#include "store/query/slowdown_exposure.h"
#include "store/query/slowdown_follow.h"
#include "store/query/slowdown_survey.h"
#include "store/scan/records.h"

#define MIN_BLOCKS 3

/* Among which a sweep divides its chance of a false alarm: the whole and the functions, each way.
 */
#define TESTS_OF_GROUP 4

typedef struct Range
{
	Datum plan;
	SideTimes times;
	List *members;
	List *groups; /* a list for each of those */
} Range;

typedef struct Sweep
{
	Groups groups;
	bool is_gauge;
	bool is_lenient; /* a group that cannot be compared is no error */
	bool has_warned;
	bool has_one_selector;
	Range ranges[NSIDES];
	Survey *survey;
	SlowdownScan *scans; /* by group; with no sides if it cannot be compared */
	uint32 ncandidates;
} Sweep;

static const char *const side_names[NSIDES] = {[SIDE_BASE] = "base", [SIDE_OTHER] = "other"};

/* A member's part of the first scan, which survey_member reads. */
STORE_FUNCTION_INFO(pprof_top_lists_of);
Datum
pprof_top_lists_of(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	Groups groups = groups_create(PG_GETARG_NAME(0), PG_GETARG_DATUM(2), PG_GETARG_DATUM(3));
	SideTimes times = side_times_of(PG_GETARG_DATUM(1));
	Survey *survey = survey_create(&groups);
	StringInfo part = makeStringInfo();

	survey_scan(survey, SIDE_BASE, PG_GETARG_DATUM(1));
	side_times_write(&times, part);
	survey_write(survey, SIDE_BASE, part);
	return scratch_end(scratch, DatumGetPointer(bytea_datum(buffer_contents(part))));
}

static void
survey_member(Sweep *sweep, Side side, Datum member)
{
	Range *range = &sweep->ranges[side];
	Datum bytes = OidFunctionCall3(private_routine("ask_for_top_lists"),
								   NameGetDatum(sweep->groups.store), member, range->plan);
	Cursor part = cursor_over(datum_bytes(bytes));

	side_times_add_written(&range->times, &part);
	range->members = lappend_int(range->members, DatumGetInt32(member));
	range->groups = lappend(range->groups, survey_add_written(sweep->survey, side, &part));
	pfree(DatumGetPointer(bytes));
}

static void
survey_side(Sweep *sweep, Side side, Datum record)
{
	Datum plan = record_field(record, "plan");
	ArrayIterator members;
	NullableDatum member;

	sweep->ranges[side] = (Range){plan, side_times_of(record)};
	survey_scan(sweep->survey, side, record);
	if (!plan_has_members(plan))
		return;
	members = array_create_iterator(DatumGetArrayTypeP(record_field(plan, "members")), 0, NULL);
	while (array_iterate(members, &member.value, &member.isnull))
		survey_member(sweep, side, member.value);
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
	bool has_work = sweep->ranges[SIDE_BASE].times.work != 0;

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
cut_sides(Sweep *sweep, uint32 group)
{
	const StringInfoData *sources = sweep->survey->items[group].sources;
	const Exposure *sides[NSIDES];

	for (Side side = 0; side < NSIDES; side++)
	{
		bool borrows = sources[side].len == 0 && sweep->has_one_selector;

		sides[side] = exposure_of(&sweep->ranges[side].times,
								  &sources[borrows ? NSIDES - 1 - side : side], sweep->is_gauge);
	}
	if (!are_comparable(sweep, sides))
		return false;
	for (Side side = 0; side < NSIDES; side++)
	{
		sweep->scans[group].sides[side] = &sides[side]->blocks;
		sweep->scans[group].totals[side] = sweep->survey->items[group].totals[side];
	}
	return true;
}

static void
pick_candidates(void *state, uint32 group, const FunctionSums *functions, uint32 count)
{
	Sweep *sweep = state;

	slowdown_scan_begin(&sweep->scans[group], functions, count);
	sweep->ncandidates += sweep->scans[group].candidates->count;
	check_limit(sweep->ncandidates, MAX_CANDIDATES, "functions that changed in some group");
}

static void
follow_side(const Sweep *sweep, Side side)
{
	const Range *range = &sweep->ranges[side];
	Follower follower = {&sweep->groups, sweep->scans, sweep->survey->count, side};

	follow_plan(&follower, range->plan);
	for (int i = 0; i < list_length(range->members); i++)
		follow_member(&follower, range->plan, list_nth_int(range->members, i),
					  list_nth(range->groups, i));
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
		.groups = groups_create(PG_GETARG_NAME(0), PG_GETARG_DATUM(3), PG_GETARG_DATUM(4)),
		.is_gauge = DatumGetBool(record_field(PG_GETARG_DATUM(3), "is_gauge")),
		.is_lenient = is_sweep,
		.survey = survey_create(&sweep.groups),
	};
	bool *is_compared;
	uint32 ntests = 0;

	for (Side side = 0; side < NSIDES; side++)
		survey_side(&sweep, side, PG_GETARG_DATUM(1 + side));
	sweep.has_one_selector =
		slice_equal(datum_bytes(record_field(sweep.ranges[SIDE_BASE].plan, "selector")),
					datum_bytes(record_field(sweep.ranges[SIDE_OTHER].plan, "selector")));
	sweep.scans = array_new(SlowdownScan, sweep.survey->count);
	is_compared = array_new(bool, sweep.survey->count);
	foreach_index(i, sweep.survey->count)
	{
		sweep.scans[i] = (SlowdownScan){.min_change = PG_GETARG_FLOAT8(5), .finds_falls = is_sweep};
		is_compared[i] = cut_sides(&sweep, i);
		ntests += is_compared[i] ? (is_sweep ? TESTS_OF_GROUP : 1) : 0;
	}
	if (ntests == 0)
		return (Datum) 0;
	survey_top_lists(sweep.survey, is_compared, pick_candidates, &sweep);
	for (Side side = 0; side < NSIDES; side++)
		follow_side(&sweep, side);
	foreach_index(i, sweep.survey->count)
		if (is_compared[i])
		{
			sweep.scans[i].false_alarm = PG_GETARG_FLOAT8(6) / ntests;
			put_changes(rows, &sweep.scans[i],
						labels_of_set(builder_profile(sweep.groups.labels), i));
		}
	return (Datum) 0;
}
