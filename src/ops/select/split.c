/*
 * split.c
 *	  Splitting a profile by the labels of its samples.
 *
 * Labels that take part are "active": the strings that a sample has once, and
 * the given ones.  The others are "inert", and stay on their samples.
 */
#include "postgres.h"

#include "core/builder.h"
#include "core/file_size.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "core/samples.h"
#include "core/subset.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/select/split.h"
#include "utils/memutils.h"

/* Indexes, gathered by the group that each belongs to. */
typedef struct Members
{
	uint32 *first; /* group i has first[i] .. first[i + 1] - 1 */
	uint32 *items;
} Members;

struct Split
{
	Profile *profile;
	StringTable names;		/* sorted */
	StringTable given_keys; /* sorted */
	ProfileBuilder *active; /* holds only label sets: the active labels, after the rules */
	bool move_only_named;
	uint32 ngroups;

	/* By label set of the profile */
	uint32 *active_sets;
	uint32 *groups; /* NO_INDEX where the rules drop the set */
	uint32 *part_sets;

	Members group_sets;
	Members group_samples;
	Subsets *subsets;		/* NULL if one group has every sample */
	uint32 *mapping_places; /* all NO_INDEX, but while a part is made */
	uint64 parts_bytes;
};

static bool
is_active(LabelList own, uint32 i)
{
	return own.items[i].kind == LABEL_TEXT &&
		   !(i > 0 && slice_equal(own.items[i - 1].key, own.items[i].key)) &&
		   !(i + 1 < own.count && slice_equal(own.items[i + 1].key, own.items[i].key));
}

static bool
has_key(StringTable sorted_keys, Slice key)
{
	return string_table_search(sorted_keys, text_shown(key)) != NO_INDEX;
}

/* False if the rules drop the set. */
static bool
find_active_labels(const Profile *profile, uint32 set, const SplitOptions *options,
				   LabelList *active)
{
	LabelList own = labels_of_set(profile, set);

	*active = (LabelList){.items = array_new(LabelValue, own.count)};
	for (uint32 i = 0; i < own.count; i++)
		if (is_active(own, i))
			active->items[active->count++] = own.items[i];
	foreach_index(i, options->given.count)
		relabel_set(active, options->given.items[i].key, options->given.items[i].text);
	return relabel(options->rules, active);
}

static MemoryContext
label_context_create(void)
{
	return AllocSetContextCreate(CurrentMemoryContext, "pprof relabel", ALLOCSET_DEFAULT_SIZES);
}

/* A group is a set of the named labels, so interning them numbers the groups. */
static void
form_groups(Split *split, const SplitOptions *options)
{
	ProfileBuilder *tuples = builder_create(BUILDER_SUM_SAMPLES);
	MemoryContext scratch = label_context_create();
	MemoryContext caller = MemoryContextSwitchTo(scratch);

	foreach_index(set, split->profile->nlabel_sets)
	{
		LabelList active;
		LabelList named;

		MemoryContextReset(scratch);
		if (!find_active_labels(split->profile, set, options, &active))
			continue;
		split->active_sets[set] = labels_to_set(split->active, active);
		named = (LabelList){.items = active.items};
		for (uint32 i = 0; i < active.count; i++)
			if (has_key(split->names, active.items[i].key))
				named.items[named.count++] = active.items[i];
		split->groups[set] = labels_to_set(tuples, named);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
	split->ngroups = builder_profile(tuples)->nlabel_sets;
}

/* Index i belongs to the group of the label set sets[i], or of set i if that is NULL. */
static Members
gather(const Split *split, const uint32 *sets, uint32 count)
{
	Members members = {array_zeroed(uint32, split->ngroups + 2), array_new(uint32, count)};

	foreach_index(i, count)
	{
		uint32 group = split->groups[sets != NULL ? sets[i] : i];

		if (group != NO_INDEX)
			members.first[group + 2]++;
	}
	foreach_index(group, split->ngroups)
		members.first[group + 2] += members.first[group + 1];
	foreach_index(i, count)
	{
		uint32 group = split->groups[sets != NULL ? sets[i] : i];

		if (group != NO_INDEX)
			members.items[members.first[group + 1]++] = i;
	}
	return members;
}

bool
split_changes_nothing(Profile *profile, const SplitOptions *options)
{
	StringTable names = string_table_sort(options->names, NULL, NULL);

	profile_load(profile, PART_LABELS);
	foreach_index(i, profile->nlabels)
		if (has_key(names, profile->label_strings.items[profile->labels[i].key]))
			return false;
	return options->rules.count == 0 && profile->nsamples > 0;
}

Split *
split_begin(Profile *profile, const SplitOptions *options)
{
	Split *split = palloc0(sizeof(Split));

	profile_load(profile, PART_ALL);
	split->profile = profile;
	split->move_only_named = options->move_only_named;
	split->mapping_places = array_of_no_index(profile->nmappings);
	split->names = string_table_sort(options->names, NULL, NULL);
	split->given_keys = labels_shown_keys(options->given);
	split->active = builder_create(BUILDER_SUM_SAMPLES);
	split->active_sets = array_new(uint32, profile->nlabel_sets);
	split->groups = array_of_no_index(profile->nlabel_sets);
	split->part_sets = array_new(uint32, profile->nlabel_sets);
	form_groups(split, options);
	split->group_sets = gather(split, NULL, profile->nlabel_sets);
	split->group_samples = gather(split, profile->sample_label_sets, profile->nsamples);
	if (split->ngroups != 1 || split->group_samples.first[1] < profile->nsamples)
		split->subsets = subsets_create(profile);
	return split;
}

uint32
split_count(const Split *split)
{
	return split->ngroups;
}

static LabelList
active_labels(Split *split, uint32 set)
{
	return labels_of_set(builder_profile(split->active), split->active_sets[set]);
}

/* The strings are interned, so the same text is at the same address. */
static bool
has_label(LabelList labels, const LabelValue *wanted)
{
	for (uint32 i = 0; i < labels.count; i++)
		if (labels.items[i].key.data == wanted->key.data &&
			labels.items[i].text.data == wanted->text.data)
			return true;
	return false;
}

static bool
may_move(const Split *split, Slice key)
{
	return has_key(split->names, key) ||
		   (!split->move_only_named &&
			(!label_is_span_key(key) || has_key(split->given_keys, key)));
}

static LabelList
find_shared_labels(Split *split, const uint32 *sets, uint32 nsets)
{
	LabelList shared = active_labels(split, sets[0]);

	foreach_index(i, nsets)
	{
		LabelList own = active_labels(split, sets[i]);
		uint32 kept = 0;

		foreach_index(j, shared.count)
			if (has_label(own, &shared.items[j]) && (i > 0 || may_move(split, shared.items[j].key)))
				shared.items[kept++] = shared.items[j];
		shared.count = kept;
		pfree(own.items);
	}
	return shared;
}

static uint32
intern_remaining_labels(Split *split, ProfileBuilder *part, uint32 set, LabelList moved)
{
	LabelList own = labels_of_set(split->profile, set);
	LabelList active = active_labels(split, set);
	LabelList remaining = {.items = array_new(LabelValue, own.count + active.count)};
	uint32 interned;

	for (uint32 i = 0; i < own.count; i++)
		if (!is_active(own, i))
			remaining.items[remaining.count++] = own.items[i];
	foreach_index(i, active.count)
		if (!has_label(moved, &active.items[i]))
			remaining.items[remaining.count++] = active.items[i];
	interned = labels_to_set(part, remaining);
	pfree(own.items);
	pfree(active.items);
	pfree(remaining.items);
	return interned;
}

/* Every part repeats the symbols that it uses, so a small profile can have huge parts. */
static void
count_part_bytes(Split *split, const Profile *part, LabelList labels)
{
	split->parts_bytes += profile_file_size(part);
	for (uint32 i = 0; i < labels.count; i++)
		split->parts_bytes += labels.items[i].key.len + labels.items[i].text.len;
	check_limit(split->parts_bytes, MAX_PARTS_BYTES, "bytes in its parts, uncompressed");
}

/*
 * Leaves a part the main mapping, and the rest as its stacks come to them.
 * False if that is not the order that they had.
 */
static bool
drop_unused_mappings(Split *split, Profile *part)
{
	uint32 *places = split->mapping_places;
	uint32 *used;
	uint32 nused = 1;
	bool is_in_order = true;

	if (part->nmappings == 0)
		return true;
	used = array_new(uint32, Min(part->nmappings, part->nlocations + 1));
	used[0] = places[0] = 0;
	foreach_index(i, part->nnodes - 1)
	{
		uint32 mapping = part->locations[part->nodes[i + 1].item].mapping;

		if (mapping == NO_INDEX || places[mapping] != NO_INDEX)
			continue;
		is_in_order &= mapping > used[nused - 1];
		used[places[mapping] = nused++] = mapping;
	}

	part->locations = array_copy(Location, part->locations, part->nlocations);
	foreach_index(i, part->nlocations)
		if (part->locations[i].mapping != NO_INDEX)
			part->locations[i].mapping = places[part->locations[i].mapping];
	part->mappings = array_new(Mapping, nused);
	part->nmappings = nused;
	foreach_index(i, nused)
	{
		part->mappings[i] = split->profile->mappings[used[i]];
		places[used[i]] = NO_INDEX;
	}
	return is_in_order;
}

/* A group's samples without the labels that moved, summed where that makes them alike. */
static const Profile *
sum_group(Split *split, uint32 group, LabelList *moved)
{
	Profile *profile = split->profile;
	ProfileBuilder *sums = builder_create_like(profile, BUILDER_SUM_SAMPLES);
	const uint32 *sets = split->group_sets.items + split->group_sets.first[group];
	const uint32 *samples = split->group_samples.items + split->group_samples.first[group];
	uint32 nsets = split->group_sets.first[group + 1] - split->group_sets.first[group];
	uint32 nsamples = split->group_samples.first[group + 1] - split->group_samples.first[group];
	int64 values[MAX_SAMPLE_TYPES];

	*moved = find_shared_labels(split, sets, nsets);
	foreach_index(i, nsets)
		split->part_sets[sets[i]] = intern_remaining_labels(split, sums, sets[i], *moved);
	builder_expect_samples(sums, nsamples);
	foreach_index(i, nsamples)
	{
		sample_values(profile, samples[i], values);
		builder_sample(sums, profile->sample_nodes[samples[i]],
					   split->part_sets[profile->sample_label_sets[samples[i]]], values);
	}
	return builder_result(sums);
}

StoredProfile *
split_make_part(Split *split, uint32 group, LabelList *labels)
{
	Profile part = *split->profile;
	bool is_in_order;

	samples_take(&part, sum_group(split, group, labels));

	/* A part that has every sample has the same symbols, which is the usual case at ingest. */
	if (split->subsets == NULL)
		return drop_unused_mappings(split, &part) ? profile_store_relabelled(&part, split->profile)
												  : profile_store(&part);

	subset_narrow(split->subsets, &part);
	is_in_order = drop_unused_mappings(split, &part);
	count_part_bytes(split, &part, *labels);
	return is_in_order ? profile_store_ordered(&part) : profile_store(&part);
}

Discarded
profile_discarded(Profile *profile, const SplitOptions *options)
{
	bool *dropped_sets = array_new(bool, profile->nlabel_sets);
	bool *dropped = array_new(bool, profile->nsamples);
	MemoryContext scratch = label_context_create();
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	Discarded discarded = {0};

	profile_load(profile, PART_LABELS);
	foreach_index(set, profile->nlabel_sets)
	{
		LabelList active;

		dropped_sets[set] = !find_active_labels(profile, set, options, &active);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);

	foreach_index(sample, profile->nsamples)
	{
		dropped[sample] = dropped_sets[profile->sample_label_sets[sample]];
		discarded.samples += dropped[sample];
	}
	if (discarded.samples > 0)
	{
		profile_load(profile, PART_STACKS | PART_VALUES);
		discarded.whole_profile = discarded.samples == profile->nsamples;
		discarded.bytes = samples_file_size(profile, dropped);
	}
	return discarded;
}
