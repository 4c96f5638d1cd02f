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
#include "store/scan/row_frames.h"
#include "store/scan/row_labels.h"
#include "store/time/group_sums.h"

typedef struct GroupScan
{
	MemoryContext context;
	GroupReader reader;
	ColumnPlace place;
	const Slice *function; /* or NULL */
	LabelChoice group_by;
	Grouping by_samples;
	ProfileBuilder *groups; /* with the series' labels too */
	TallyCache tallies;

	/* Unless it is NULL, each pair of a group of by_samples and an owner is a group there too. */
	StringPool *owned_pairs;
	uint32 *owned_groups;
	uint32 owned_group_capacity;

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
	LabelList series = row_series_labels(row, &scan->group_by);

	return labels_over_set(scan->groups, builder_profile(scan->by_samples.groups), sample_group,
						   series, labels_shown_keys(series));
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
	scan->reader.take_sum(scan->reader.state, row, whole_group(scan, row, sample_group),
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

/* A row has many label sets or samples of each group, so most are added up without a lookup. */
static void
add_parts(GroupScan *scan, const StoreRow *row, const uint32 *groups, const int64 *sums,
		  uint32 count)
{
	int64 low_groups[64] = {0};
	uint64 seen = 0;

	foreach_index(i, count)
		if (groups[i] < lengthof(low_groups))
		{
			low_groups[groups[i]] += sums[i];
			seen |= UINT64CONST(1) << groups[i];
		}
		else if (groups[i] != NO_INDEX)
			give_sum(scan, row, groups[i], sums[i]);
	for (; seen != 0; seen &= seen - 1)
		give_sum(scan, row, pg_rightmost_one_pos64(seen), low_groups[pg_rightmost_one_pos64(seen)]);
}

static uint32
owned_group(GroupScan *scan, uint32 group, const Attribution *attribution, uint32 owner)
{
	uint64 key = pack_pair(group, owner);
	uint32 known = scan->owned_pairs->strings.count;
	uint32 pair = string_pool_add(scan->owned_pairs, BYTES_OF(key));

	if (pair == known)
	{
		ProfileBuilder *groups = scan->by_samples.groups;
		Slice name = attribution_owners(attribution).items[owner];
		LabelList label = {&(LabelValue){LABEL_TEXT, OWNER_LABEL, name}, 1};

		array_reserve(scan->context, scan->owned_groups, scan->owned_group_capacity, pair + 1);
		scan->owned_groups[pair] = labels_over_set(groups, builder_profile(groups), group, label,
												   labels_shown_keys(label));
	}
	return scan->owned_groups[pair];
}

/* With no rule, nothing has an owner. */
static bool
groups_by_owner(const GroupScan *scan, const StoreRow *row)
{
	return scan->owned_pairs != NULL && row_owner_rules(row).count > 0;
}

static const uint32 *
groups_of_sets(GroupScan *scan, StoreRow *row)
{
	return row_groups(row, row_matches(row),
					  row->stored != NULL ? &scan->by_samples
										  : &dictionary_state(scan, row->cached)->grouping);
}

/* Of by_samples. */
static uint32 *
groups_of_samples(GroupScan *scan, StoreRow *row)
{
	const uint32 *sets = row_sets_of_samples(row);
	const uint32 *of_sets = groups_of_sets(scan, row);
	uint32 *groups = array_new(uint32, row->contents->nsamples);
	RowStacks stacks;
	const Charge *charges;

	for (uint32 i = 0; i < row->contents->nsamples; i++)
		groups[i] = of_sets[sets[i]];
	if (!groups_by_owner(scan, row))
		return groups;
	stacks = row_stacks_in_index(row, true);
	charges = row_charges(row, stacks);
	foreach_index(i, row->contents->nsamples)
		if (groups[i] != NO_INDEX)
			groups[i] = owned_group(scan, groups[i], stacks.index->attribution, charges[i].owner);
	return groups;
}

static void
give_samples(GroupScan *scan, StoreRow *row)
{
	uint32 *groups = groups_of_samples(scan, row);

	for (uint32 i = 0; i < row->contents->nsamples; i++)
		if (groups[i] != NO_INDEX)
			groups[i] = whole_group(scan, row, groups[i]);
	scan->reader.take_samples(scan->reader.state, row, groups, counted_values(scan, row),
							  scan->place.factor);
}

static void
add_owned_samples(GroupScan *scan, StoreRow *row)
{
	const uint32 *groups = groups_of_samples(scan, row);

	add_parts(scan, row, groups, counted_values(scan, row), row->contents->nsamples);
}

/* False unless the row has them, and they count just the samples that are asked for. */
static bool
add_set_sums(GroupScan *scan, StoreRow *row)
{
	uint32 count = row_contents(row)->nlabel_sets;
	const int64 *sums = NULL;

	if (row->stored == NULL && scan->function == NULL && row->frames->selector.count == 0)
		sums = row_set_sums(row->packed, scan->place.type);
	if (sums != NULL)
		add_parts(scan, row, groups_of_sets(scan, row), sums, count);
	return sums != NULL;
}

static void
add_owned_tally(GroupScan *scan, const StoreRow *row, const RowTally *tally)
{
	Attribution *attribution = tally_attribution(row, tally->open);
	uint32 nowners = attribution_owners(attribution).count;
	uint32 *groups = array_of_no_index(nowners);
	int64 *sums = array_zeroed(int64, nowners);

	foreach_index(key, tally->open->packed->names.count)
		if (tally->columns.more[key] != 0)
		{
			uint32 owner = attribution_of_frame(attribution, key).owner;

			if (groups[owner] == NO_INDEX)
				groups[owner] = owned_group(scan, scan->no_labels, attribution, owner);
			sums[owner] = (int64) (sums[owner] + tally->columns.flat[key] * tally->columns.scale);
		}
	add_parts(scan, row, groups, sums, nowners);
}

/* A tally knows nothing of the labels on samples, nor of which frames go together. */
static bool
try_tally(GroupScan *scan, const StoreRow *row)
{
	bool by_owner = groups_by_owner(scan, row);
	RowTally tally;

	if (!row->all_match || scan->function != NULL || !scan->series_settles_it ||
		(by_owner ? scan->reader.take_samples != NULL : scan->reader.take_tally == NULL) ||
		!row_tally(&scan->tallies, row, scan->place.type, &tally))
		return false;
	if (by_owner)
		add_owned_tally(scan, row, &tally);
	else
		scan->reader.take_tally(scan->reader.state, row, whole_group(scan, row, scan->no_labels),
								&tally, scan->place.factor);
	return true;
}

static void
add_samples(GroupScan *scan, StoreRow *row)
{
	const int64 *values = counted_values(scan, row);
	const Profile *contents = row->contents;
	int64 *sums = array_zeroed(int64, contents->nlabel_sets + 1);
	const uint32 *sets;

	if (row->all_match && scan->series_settles_it)
	{
		for (uint32 i = 0; i < contents->nsamples; i++)
			sums[0] += values[i];
		if (contents->nsamples > 0)
			give_sum(scan, row, scan->no_labels, sums[0]);
		return;
	}
	sets = row_sets_of_samples(row);
	for (uint32 i = 0; i < contents->nsamples; i++)
		sums[sets[i]] += values[i];
	add_parts(scan, row, groups_of_sets(scan, row), sums, contents->nlabel_sets);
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

static bool
needs_samples(GroupScan *scan, const StoreRow *row)
{
	if (scan->reader.needs_samples == NULL || !scan->series_settles_it)
		return scan->reader.take_samples != NULL;
	return scan->reader.needs_samples(scan->reader.state, whole_group(scan, row, scan->no_labels));
}

static void
take_row(void *state, StoreRow *row)
{
	GroupScan *scan = state;

	if (row->starts_series)
		start_series(scan, row);
	if (!row_has_column(row, &scan->place))
		return;
	if (row->all_match && scan->function == NULL && !groups_by_owner(scan, row) &&
		!needs_samples(scan, row) && is_one_group(scan, row))
		give_sum(scan, row, scan->no_labels, row_total(row, scan->place.type));
	else if (row->all_match && scan->reader.sums_empty_rows && row_contents(row)->nsamples == 0)
		give_sum(scan, row, scan->no_labels, 0);
	else if (try_tally(scan, row) || !row_has_match(row))
		return;
	else if (scan->reader.take_samples != NULL)
		give_samples(scan, row);
	else if (groups_by_owner(scan, row))
		add_owned_samples(scan, row);
	else if (!add_set_sums(scan, row))
		add_samples(scan, row);
}

static void
close_dictionary(void *state, CachedDictionary *cached)
{
	const GroupScan *scan = state;

	if (scan->reader.close != NULL)
		scan->reader.close(scan->reader.state, cached);
}

const Profile *
scan_group_sums(Name store, Datum plan, Datum column, StringTable group_by, const Slice *function,
				GroupReader reader)
{
	GroupScan scan = {CurrentMemoryContext, reader, .function = function};
	bool *is_label = array_new(bool, group_by.count);
	StringPool owned_pairs;

	string_pool_init(&owned_pairs);
	foreach_index(i, group_by.count)
	{
		is_label[i] = !label_is_of_frames(group_by.items[i]);
		if (slice_equal(group_by.items[i], OWNER_LABEL))
			scan.owned_pairs = &owned_pairs;
		else if (!is_label[i])
			ereport(
				ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("cannot group by %s, since a sample may have several",
					   text_for_message(group_by.items[i])),
				errhint(
					"pprof_usage gives a row for each, with the granularity \"functions\" or \"packages\"."));
	}
	scan.tallies =
		tally_cache_create(store, reader.take_samples != NULL ? reader.tally_kind : TALLY_CHARGES,
						   reader.close_tally, reader.state);
	column_place_init(&scan.place, column);
	scan.group_by.keys = string_table_sort(group_by, is_label, NULL);
	scan.by_samples = (Grouping){&scan.group_by, builder_create(BUILDER_SUM_SAMPLES)};
	scan.no_labels = builder_label_set(scan.by_samples.groups, NULL, 0);
	scan.groups = reader.groups != NULL ? reader.groups : builder_create(BUILDER_SUM_SAMPLES);
	scan_rows(store, plan, (RowReader){take_row, close_dictionary, &scan});
	tally_cache_close_all(&scan.tallies);
	return builder_profile(scan.groups);
}
