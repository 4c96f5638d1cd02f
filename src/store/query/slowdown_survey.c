/*
 * slowdown_survey.c
 *	  Finding each group's sources, total and top list.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "core/sort.h"
#include "ops/stats/reals.h"
#include "pg/results.h"
#include "store/query/slowdown_survey.h"
#include "store/scan/records.h"

typedef struct SideScan
{
	Survey *survey;
	Side side;
	NameSums *sums;
} SideScan;

static SurveyedGroup *
surveyed_group(Survey *survey, uint32 group)
{
	check_limit(group + 1, MAX_GROUPS, "groups to compare");
	array_reserve(survey->context, survey->items, survey->capacity, group + 1);
	while (survey->count <= group)
		survey->items[survey->count++] = (SurveyedGroup){0};
	return &survey->items[group];
}

Survey *
survey_create(const Groups *groups)
{
	Survey *survey = palloc(sizeof(Survey));

	*survey = (Survey){groups, .context = CurrentMemoryContext};
	string_pool_init(&survey->memberships);
	string_pool_init(&survey->names);
	surveyed_group(survey, 0);
	return survey;
}

static void
add_source(Survey *survey, uint32 group, Side side, int64 source_id)
{
	int64 membership[] = {(int64) pack_pair(group, side), source_id};
	StringInfo sources = &survey->items[group].sources[side];

	if (!string_pool_add_new(&survey->memberships, BYTES_OF(membership)))
		return;
	if (sources->data == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(survey->context);

		initStringInfo(sources);
		MemoryContextSwitchTo(caller);
	}
	appendBinaryStringInfo(sources, (const char *) &source_id, sizeof(int64));
}

static void
add_name_sum(Survey *survey, NameSum sum)
{
	array_reserve(survey->context, survey->sums, survey->sum_capacity, (size_t) survey->nsums + 1);
	survey->sums[survey->nsums++] = sum;
}

static void
survey_sum(void *state, const StoreRow *row, uint32 group, int128 sum)
{
	const SideScan *scan = state;

	surveyed_group(scan->survey, group)->totals[scan->side] += (double) sum;
	add_source(scan->survey, group, scan->side, row->source_id);
}

static void
survey_names(void *state, StoreRow *row, const uint32 *groups, const int64 *values, int64 factor)
{
	const SideScan *scan = state;
	NamedSamples samples = name_sums_begin_row(scan->sums, row);
	uint32 *cells = array_new(uint32, samples.count);

	foreach_index(i, samples.count)
		cells[i] = groups[i] != NO_INDEX ? groups[i] * NSIDES + scan->side : NO_INDEX;
	name_sums_add(scan->sums, &samples, cells, values, (double) factor);
	name_sums_end_row(scan->sums, &samples);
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
	name_sums_close(((SideScan *) state)->sums, cached);
}

void
survey_scan(Survey *survey, Side side, Datum record)
{
	NullableDatum summed_plan = record_nullable_field(record, "summed_plan");
	MemoryContext scratch = scratch_begin();
	SideScan scan = {survey, side, name_sums_create(GRANULARITY_FUNCTIONS, false, NULL)};
	uint32 *names;

	groups_scan(survey->groups, record_field(record, "plan"),
				(GroupReader){survey_sum, summed_plan.isnull ? survey_samples : NULL,
							  close_dictionary, &scan, .sums_empty_rows = true});
	if (!summed_plan.isnull)
		groups_scan(survey->groups, summed_plan.value,
					(GroupReader){NULL, survey_names, close_dictionary, &scan});
	names = array_of_no_index(scan.sums->spellings.strings.count);
	foreach_index(i, scan.sums->count)
	{
		NameSum sum = scan.sums->items[i];

		if (names[sum.name] == NO_INDEX)
			names[sum.name] = string_pool_add(&survey->names, scan.sums->names[sum.name].name);
		sum.name = names[sum.name];
		if (sum.cell / NSIDES < survey->count)
			add_name_sum(survey, sum);
	}
	scratch_end(scratch, NULL);
}

void
survey_write(const Survey *survey, Side side, StringInfo bytes)
{
	put_varint(bytes, survey->count);
	foreach_index(group, survey->count)
	{
		const StringInfoData *sources = &survey->items[group].sources[side];

		put_group_labels(bytes, survey->groups, group);
		put_real(bytes, survey->items[group].totals[side]);
		put_varint(bytes, sources->len / sizeof(int64));
		foreach_index(i, sources->len / sizeof(int64))
			put_signed(bytes, ((const int64 *) sources->data)[i]);
	}
	put_varint(bytes, survey->names.strings.count);
	foreach_index(i, survey->names.strings.count)
		put_string(bytes, survey->names.strings.items[i]);
	put_varint(bytes, survey->nsums);
	foreach_index(i, survey->nsums)
	{
		put_varint(bytes, survey->sums[i].cell / NSIDES);
		put_varint(bytes, survey->sums[i].name);
		put_real(bytes, survey->sums[i].flat);
		put_real(bytes, survey->sums[i].cum);
	}
}

static void
add_written_sums(Survey *survey, Side side, const List *groups, Cursor *bytes)
{
	uint32 nnames = get_count(bytes, cursor_remaining(bytes));
	uint32 *names = array_new(uint32, nnames);
	uint32 nsums;

	foreach_index(i, nnames)
		names[i] = string_pool_add(&survey->names, get_string(bytes));
	nsums = get_count(bytes, cursor_remaining(bytes));
	foreach_index(i, nsums)
	{
		NameSum sum = {list_nth_int(groups, (int) get_index(bytes, list_length(groups))) * NSIDES +
					   side};

		sum.name = names[get_index(bytes, nnames)];
		sum.flat = get_real(bytes);
		sum.cum = get_real(bytes);
		add_name_sum(survey, sum);
	}
	pfree(names);
}

List *
survey_add_written(Survey *survey, Side side, Cursor *bytes)
{
	uint32 ngroups = get_count(bytes, MAX_GROUPS);
	List *groups = NIL;

	foreach_index(i, ngroups)
	{
		uint32 group = get_group_by_labels(bytes, survey->groups);

		surveyed_group(survey, group)->totals[side] += get_real(bytes);
		for (uint32 left = get_count(bytes, cursor_remaining(bytes)); left > 0; left--)
			add_source(survey, group, side, get_signed(bytes));
		groups = lappend_int(groups, (int) group);
	}
	add_written_sums(survey, side, groups, bytes);
	return groups;
}

static int
compare_names(const void *a, const void *b, void *unused)
{
	return slice_compare(((const FunctionSums *) a)->name, ((const FunctionSums *) b)->name);
}

void
survey_top_lists(const Survey *survey, const bool *is_wanted, TopListTaker take, void *state)
{
	SortItem *order = array_new(SortItem, survey->nsums);
	FunctionSums *functions = array_new(FunctionSums, survey->names.strings.count);
	uint32 next = 0;

	foreach_index(i, survey->nsums)
		order[i] = (SortItem){pack_pair(survey->sums[i].cell / NSIDES, survey->sums[i].name), i};
	sort_items(order, survey->nsums, NULL, NULL);
	foreach_index(group, survey->count)
	{
		uint32 count = 0;

		for (; next < survey->nsums && order[next].key >> 32 == group; next++)
		{
			const NameSum *sum = &survey->sums[order[next].index];

			if (count == 0 || order[next].key != order[next - 1].key)
				functions[count++] = (FunctionSums){survey->names.strings.items[sum->name]};
			functions[count - 1].flats[sum->cell % NSIDES] += sum->flat;
			functions[count - 1].cums[sum->cell % NSIDES] += sum->cum;
		}
		if (!is_wanted[group])
			continue;
		qsort_interruptible(functions, count, sizeof(FunctionSums), compare_names, NULL);
		take(state, group, functions, count);
	}
	pfree(order);
	pfree(functions);
}
