/*
 * group_sums.c
 *	  Adding up each row of a plan by the labels of its samples.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/samples.h"
#include "core/text.h"
#include "ops/report/callsite.h"
#include "pg/label_json.h"
#include "store/scan/column_place.h"
#include "store/scan/row_labels.h"
#include "store/time/group_sums.h"

typedef struct GroupScan
{
	MemoryContext context;
	SumTaker take;
	void *state;
	ColumnPlace place;
	const Slice *function; /* or NULL */
	LabelChoice group_by;
	Grouping by_samples;
	ProfileBuilder *groups; /* with the series' labels too */

	/* Of the last row's series: if it has all those labels, and each of by_samples as a group. */
	bool series_settles_it;
	uint32 *whole_groups;
	uint32 nwhole_groups;
	uint32 whole_group_capacity;
	uint32 no_labels;
} GroupScan;

typedef struct DictionaryState
{
	Grouping grouping;
	const bool *holds; /* by stack */
} DictionaryState;

static bool
has_key(Jsonb *labels, Slice key)
{
	return JB_ROOT_IS_OBJECT(labels) &&
		   getKeyJsonValueFromContainer(&labels->root, key.data, key.len, NULL) != NULL;
}

static void
start_series(GroupScan *scan, const StoreRow *row)
{
	scan->series_settles_it = true;
	foreach_index(i, scan->group_by.keys.count)
		scan->series_settles_it &= has_key(row->labels, scan->group_by.keys.items[i]);
	scan->nwhole_groups = 0;
}

/* The labels of a series win over those on its samples. */
static uint32
join_labels(GroupScan *scan, const StoreRow *row, uint32 sample_group)
{
	LabelList series = labels_from_jsonb(row->labels, "labels");
	LabelList own = labels_of_set(builder_profile(scan->by_samples.groups), sample_group);
	LabelList all = {array_new(LabelValue, series.count + own.count)};

	foreach_index(i, series.count)
		if (label_is_chosen(&scan->group_by, text_shown(series.items[i].key)))
			all.items[all.count++] = series.items[i];
	foreach_index(i, own.count)
		if (!has_key(row->labels, text_shown(own.items[i].key)))
			all.items[all.count++] = own.items[i];
	return labels_to_set(scan->groups, all);
}

static uint32
whole_group(GroupScan *scan, const StoreRow *row, uint32 sample_group)
{
	array_reserve(scan->context, scan->whole_groups, scan->whole_group_capacity, sample_group + 1);
	while (scan->nwhole_groups <= sample_group)
		scan->whole_groups[scan->nwhole_groups++] = NO_INDEX;
	if (scan->whole_groups[sample_group] == NO_INDEX)
		scan->whole_groups[sample_group] = join_labels(scan, row, sample_group);
	return scan->whole_groups[sample_group];
}

static void
give_sum(GroupScan *scan, const StoreRow *row, uint32 sample_group, int64 value)
{
	scan->take(scan->state, row, whole_group(scan, row, sample_group),
			   (int128) value * scan->place.factor);
}

static DictionaryState *
dictionary_state(const GroupScan *scan, CachedDictionary *cached)
{
	if (cached->state == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(cached->context);
		DictionaryState *state = cached->state = palloc0(sizeof(DictionaryState));

		state->grouping = scan->by_samples;
		if (scan->function != NULL)
		{
			Profile stacks = tree_as_profile(cached_by_names(cached));

			state->holds = samples_holding(&stacks, *scan->function);
		}
		MemoryContextSwitchTo(caller);
	}
	return cached->state;
}

/* The row's values, with 0 for each sample that does not hold the function. */
static const int64 *
counted_values(const GroupScan *scan, StoreRow *row)
{
	const int64 *values = row_column(row, scan->place.type);
	uint32 count = row->contents->nsamples;
	const uint32 *stacks = NULL;
	const bool *holds;
	Profile *alone;
	int64 *counted;

	if (scan->function == NULL)
		return values;
	alone = row_named_alone(row);
	if (alone != NULL)
		holds = samples_holding(alone, *scan->function);
	else
	{
		holds = dictionary_state(scan, row->cached)->holds;
		stacks = row_stacks(row->packed);
	}
	counted = array_new(int64, count);
	for (uint32 i = 0; i < count; i++)
		counted[i] = values[i] * holds[stacks != NULL ? stacks[i] : i];
	return counted;
}

/* Spans make many sets of each group, so most are added up here, without a lookup. */
static void
add_sets(GroupScan *scan, const StoreRow *row, const uint32 *groups, const int64 *sums)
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
			give_sum(scan, row, groups[set], sums[set]);
	for (; seen != 0; seen &= seen - 1)
		give_sum(scan, row, pg_rightmost_one_pos64(seen), low_groups[pg_rightmost_one_pos64(seen)]);
}

static void
add_samples(GroupScan *scan, StoreRow *row)
{
	const int64 *values = counted_values(scan, row);
	const Profile *contents = row->contents;
	int64 *sums = array_zeroed(int64, contents->nlabel_sets + 1);
	const uint32 *sets;
	const uint32 *groups;

	if (row->all_match && scan->series_settles_it)
	{
		for (uint32 i = 0; i < contents->nsamples; i++)
			sums[0] += values[i];
		if (contents->nsamples > 0)
			give_sum(scan, row, scan->no_labels, sums[0]);
		return;
	}
	sets = row_sets_of_samples(row);
	groups = row_groups(row, row_matches(row),
						row->stored != NULL ? &scan->by_samples
											: &dictionary_state(scan, row->cached)->grouping);
	for (uint32 i = 0; i < contents->nsamples; i++)
		sums[sets[i]] += values[i];
	add_sets(scan, row, groups, sums);
}

/* Whether no sample has a label to group by that its series lacks. */
static bool
is_one_group(const GroupScan *scan, StoreRow *row)
{
	if (scan->series_settles_it)
		return true;
	if (row->stored == NULL)
		return row_contents(row)->nsamples == 0;
	foreach_index(i, scan->group_by.keys.count)
	{
		Slice key = scan->group_by.keys.items[i];

		if (!has_key(row->labels, key) &&
			(has_key(row->sample_labels, key) || label_is_unlisted(key)))
			return false;
	}
	return true;
}

static void
take_row(void *state, StoreRow *row)
{
	GroupScan *scan = state;

	if (row->starts_series)
		start_series(scan, row);
	if (!row_has_column(row, &scan->place))
		return;
	if (row->all_match && scan->function == NULL && is_one_group(scan, row))
		give_sum(scan, row, scan->no_labels, row_total(row, scan->place.type));
	else if (row_has_match(row))
		add_samples(scan, row);
}

const Profile *
scan_group_sums(Name store, Datum plan, Datum column, StringTable group_by, const Slice *function,
				SumTaker take, void *state)
{
	GroupScan scan = {CurrentMemoryContext, take, state, .function = function};

	column_place_init(&scan.place, column);
	scan.group_by.keys = string_table_sort(group_by, NULL, NULL);
	scan.by_samples = (Grouping){&scan.group_by, builder_create(BUILDER_SUM_SAMPLES)};
	scan.no_labels = builder_label_set(scan.by_samples.groups, NULL, 0);
	scan.groups = builder_create(BUILDER_SUM_SAMPLES);
	scan_rows(store, plan, (RowReader){take_row, NULL, &scan});
	return builder_profile(scan.groups);
}
