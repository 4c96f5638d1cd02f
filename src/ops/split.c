/*
 * split.c
 *	  Splitting a profile by the labels of its samples.
 *
 * Labels that take part are "active": the strings that a sample has once, and
 * the given ones.  The others are "inert", and stay on their samples.
 */
#include "postgres.h"

#include "core/copier.h"
#include "core/file_size.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "core/samples.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/split.h"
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
	Copier *copier;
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

	split->profile = profile;
	split->move_only_named = options->move_only_named;
	split->copier = copier_create_unmapped(profile, NULL);
	split->names = string_table_sort(options->names, NULL, NULL);
	split->given_keys = labels_shown_keys(options->given);
	split->active = builder_create(BUILDER_SUM_SAMPLES);
	split->active_sets = array_new(uint32, profile->nlabel_sets);
	split->groups = array_of_no_index(profile->nlabel_sets);
	split->part_sets = array_new(uint32, profile->nlabel_sets);
	form_groups(split, options);
	split->group_sets = gather(split, NULL, profile->nlabel_sets);
	split->group_samples = gather(split, profile->sample_label_sets, profile->nsamples);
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
count_part_bytes(Split *split, ProfileBuilder *part, LabelList labels)
{
	split->parts_bytes += profile_file_size(builder_profile(part));
	for (uint32 i = 0; i < labels.count; i++)
		split->parts_bytes += labels.items[i].key.len + labels.items[i].text.len;
	check_limit(split->parts_bytes, MAX_PARTS_BYTES, "bytes in its parts, uncompressed");
}

/*
 * Leaves a profile the mappings that a copy would get: the main one, and the rest
 * as the stacks come to them.  False if that is not the order that they have.
 */
static bool
drop_unused_mappings(Profile *profile)
{
	const Mapping *all = profile->mappings;
	uint32 *places = array_of_no_index(profile->nmappings);
	uint32 last = 0;

	if (profile->nmappings == 0)
		return true;
	profile->mappings = array_copy(Mapping, all, profile->nmappings);
	profile->nmappings = 1;
	places[0] = 0;
	foreach_index(i, profile->nnodes - 1)
	{
		uint32 mapping = profile->locations[profile->nodes[i + 1].item].mapping;

		if (mapping == NO_INDEX || places[mapping] != NO_INDEX)
			continue;
		if (mapping < last)
			return false;
		last = mapping;
		places[mapping] = profile->nmappings;
		profile->mappings[profile->nmappings++] = all[mapping];
	}
	profile->locations = array_copy(Location, profile->locations, profile->nlocations);
	foreach_index(i, profile->nlocations)
		if (profile->locations[i].mapping != NO_INDEX)
			profile->locations[i].mapping = places[profile->locations[i].mapping];
	return true;
}

StoredProfile *
split_make_part(Split *split, uint32 group, LabelList *labels)
{
	Profile *profile = split->profile;
	ProfileBuilder *part = builder_create_like(profile, BUILDER_SUM_SAMPLES);
	const uint32 *sets = split->group_sets.items + split->group_sets.first[group];
	const uint32 *samples = split->group_samples.items + split->group_samples.first[group];
	uint32 nsets = split->group_sets.first[group + 1] - split->group_sets.first[group];
	uint32 nsamples = split->group_samples.first[group + 1] - split->group_samples.first[group];
	Profile whole = *profile;
	int64 values[MAX_SAMPLE_TYPES];

	*labels = find_shared_labels(split, sets, nsets);
	foreach_index(i, nsets)
		split->part_sets[sets[i]] = intern_remaining_labels(split, part, sets[i], *labels);

	/* A part that has every sample has the same symbols, which is the usual case at ingest. */
	if (nsamples == profile->nsamples && drop_unused_mappings(&whole))
	{
		uint32 *part_sets = array_new(uint32, nsamples);

		foreach_index(i, nsamples)
			part_sets[i] = split->part_sets[profile->sample_label_sets[i]];
		builder_samples(part, nsamples, profile->sample_nodes, part_sets, profile->values);
		samples_take(&whole, builder_result(part));
		return profile_store_relabelled(&whole);
	}

	copier_retarget(split->copier, part);
	foreach_index(i, nsamples)
	{
		sample_values(profile, samples[i], values);
		builder_sample(part, copy_stack(split->copier, profile->sample_nodes[samples[i]]),
					   split->part_sets[profile->sample_label_sets[samples[i]]], values);
	}
	count_part_bytes(split, part, *labels);
	return builder_finish(part);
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
