/*
 * dictionary_sum.c
 *	  Adding up the packed rows of one dictionary.
 */
#include "postgres.h"

#include "core/samples.h"
#include "ops/select/pick.h"
#include "store/scan/dictionary_sum.h"

/* With one stack in so many, cutting the tree down takes less time than it saves. */
#define FEW_STACKS 4

static bool
keeps_labels(const DictionarySum *sum)
{
	const LabelChoice *labels = sum->grouping.choice;

	return !sum->by_names && (labels->all || labels->keys.count > 0);
}

DictionarySum *
dictionary_sum_create(const StoreRow *row, bool by_names, const LabelChoice *labels)
{
	Dictionary *dictionary = row->cached->dictionary;
	MemoryContext caller = MemoryContextSwitchTo(row->cached->context);
	DictionarySum *sum = palloc0(sizeof(DictionarySum));
	ProfileBuilder *builder = builder_create_like(row->contents, BUILDER_SUM_SAMPLES);
	uint32 nmappings = by_names ? 0 : dictionary_by_locations(dictionary)->tables.nmappings;

	builder->profile.notes.comments.count = 0;
	sum->cached = row->cached;
	sum->by_names = by_names;
	sum->model.header = builder->profile.header;
	sum->model.notes = builder->profile.notes;
	sum->grouping = (Grouping){labels, builder};
	for (int type = 0; !keeps_labels(sum) && type < sum->model.header.ntypes; type++)
		sum->by_stack[type] = array_zeroed(int64, dictionary->nstacks);
	string_pool_init(&sum->signatures);
	sum->mappings = array_new(RowMapping, nmappings);
	sum->mapping_places = array_of_no_index(nmappings);
	MemoryContextSwitchTo(caller);
	return sum;
}

Profile *
dictionary_sum_preamble(DictionarySum *sum, PackedRow *row)
{
	uint32 nmappings = sum->by_names ? 0 : row->head.nmappings;
	StringInfo signature = makeStringInfo();
	ProfileBuilder *empty;

	put_varint(signature, row->head.preamble);
	put_bytes(signature,
			  (Slice){(const char *) row->head.mappings, sizeof(RowMapping) * nmappings});
	if (!string_pool_add_new(&sum->signatures, buffer_contents(signature)) &&
		row->profile.notes.comments.count == 0)
		return NULL;

	empty = builder_create_like(&row->profile, BUILDER_KEEP_SAMPLES);
	foreach_index(i, nmappings)
	{
		const Profile *tables = &dictionary_by_locations(row->dictionary)->tables;
		const RowMapping *own = &row->head.mappings[i];
		Mapping mapping = row_mapping(tables, own);

		builder_add_mapping(empty, &mapping);
		if (sum->mapping_places[own->id] == NO_INDEX)
		{
			sum->mapping_places[own->id] = sum->nmappings;
			sum->mappings[sum->nmappings++] = *own;
		}
	}
	return builder_result(empty);
}

static void
add_by_stack(DictionarySum *sum, StoreRow *row, const bool *matches)
{
	const Profile *profile = row->contents;
	const uint32 *stacks = row_stacks(row->packed);
	const uint32 *sets = matches != NULL ? row_sample_sets(row->packed) : NULL;
	uint32 count = profile->nsamples;
	uint32 *picked = NULL;

	if (matches != NULL)
	{
		picked = array_new(uint32, count + 1);
		count = 0;
		for (uint32 i = 0; i < profile->nsamples; i++)
		{
			picked[count] = i;
			count += matches[sets[i]];
		}
	}
	for (int type = 0; type < profile->header.ntypes; type++)
	{
		const int64 *values = profile->values[type];
		int64 *sums = sum->by_stack[type];
		bool overflowed = false;

		CHECK_FOR_INTERRUPTS();
		for (uint32 next = 0; next < count; next++)
		{
			uint32 i = picked != NULL ? picked[next] : next;

			overflowed |= __builtin_add_overflow(sums[stacks[i]], values[i], &sums[stacks[i]]);
		}
		if (overflowed)
			report_value_overflow(&profile->header.types[type]);
	}
}

/* Neighbouring sets are often of one group. */
static void
add_series_labels(ProfileBuilder *builder, uint32 *groups, uint32 count, LabelList labels)
{
	StringTable keys = labels_shown_keys(labels);
	uint32 last = NO_INDEX;
	uint32 joined = NO_INDEX;

	foreach_index(set, count)
	{
		if (groups[set] == NO_INDEX)
			continue;
		if (groups[set] != last)
			joined = labels_over_set(builder, builder_profile(builder), groups[set], labels, keys);
		last = groups[set];
		groups[set] = joined;
	}
}

static void
add_by_stack_and_labels(DictionarySum *sum, StoreRow *row, const bool *matches, LabelList of_series)
{
	Profile *profile = row->contents;
	uint32 *groups = row_groups(row, matches, &sum->grouping);

	if (of_series.count > 0)
		add_series_labels(sum->grouping.groups, groups, profile->nlabel_sets, of_series);
	row_stacks(row->packed);
	row_sample_sets(row->packed);
	if (matches != NULL)
		samples_keep_matching(profile, matches);
	foreach_index(i, profile->nsamples)
		profile->sample_label_sets[i] = groups[profile->sample_label_sets[i]];
	builder_samples(sum->grouping.groups, profile->nsamples, profile->sample_nodes,
					profile->sample_label_sets, profile->values);
}

void
dictionary_sum_add(DictionarySum *sum, StoreRow *row, LabelList of_series)
{
	if (keeps_labels(sum))
		add_by_stack_and_labels(sum, row, row_matches(row), of_series);
	else
		add_by_stack(sum, row, row_matches(row));
}

static const NumberedTree *
tree_of(const DictionarySum *sum)
{
	return sum->by_names ? cached_by_names(sum->cached)
						 : dictionary_by_locations(sum->cached->dictionary);
}

Profile
dictionary_sum_so_far(const DictionarySum *sum)
{
	const NumberedTree *tree = tree_of(sum);
	const Profile *samples = builder_result(sum->grouping.groups);
	Profile profile = tree->tables;

	profile.header = sum->model.header;
	samples_take(&profile, samples);
	profile.sample_nodes = array_new(uint32, samples->nsamples);
	foreach_index(i, samples->nsamples)
		profile.sample_nodes[i] = tree->stack_nodes[samples->sample_nodes[i]];
	return profile;
}

Profile
dictionary_sum_as_term(const DictionarySum *sum)
{
	const NumberedTree *tree = tree_of(sum);
	Profile term = tree_as_profile(tree);
	int64 *values = term.values[0] = sum->by_stack[0];
	uint32 count = 0;

	foreach_index(stack, tree->nstacks)
		count += values[stack] != 0;
	if (count > tree->nstacks / FEW_STACKS)
		return term;

	term.sample_nodes = array_new(uint32, count + 1);
	term.nsamples = 0;
	foreach_index(stack, tree->nstacks)
	{
		int64 value = values[stack];

		term.sample_nodes[term.nsamples] = tree->stack_nodes[stack];
		values[term.nsamples] = value;
		term.nsamples += value != 0;
	}
	samples_drop_unused_nodes(&term);
	return term;
}

/* Many stacks have the same names, so they are added up by their nodes first. */
static Profile
unlabelled_sum(const DictionarySum *sum)
{
	const NumberedTree *tree = tree_of(sum);
	Profile profile = tree->tables;
	int64 *by_node[MAX_SAMPLE_TYPES];

	profile.header = sum->model.header;
	for (int type = 0; type < profile.header.ntypes; type++)
	{
		int64 *sums = by_node[type] = array_zeroed(int64, profile.nnodes);
		bool overflowed = false;

		foreach_index(stack, tree->nstacks)
			if (sum->by_stack[type][stack] != 0)
				overflowed |= __builtin_add_overflow(sums[tree->stack_nodes[stack]],
													 sum->by_stack[type][stack],
													 &sums[tree->stack_nodes[stack]]);
		if (overflowed)
			report_value_overflow(&profile.header.types[type]);
		profile.values[type] = sum->by_stack[type];
	}
	profile.sample_nodes = array_new(uint32, tree->nstacks);
	foreach_index(node, profile.nnodes)
	{
		bool is_zero = true;

		for (int type = 0; type < profile.header.ntypes; type++)
			is_zero &= by_node[type][node] == 0;
		if (is_zero)
			continue;
		for (int type = 0; type < profile.header.ntypes; type++)
			profile.values[type][profile.nsamples] = by_node[type][node];
		profile.sample_nodes[profile.nsamples++] = node;
	}
	for (int type = 0; type < profile.header.ntypes; type++)
		pfree(by_node[type]);

	profile.label_strings = builder_profile(sum->grouping.groups)->label_strings;
	profile.label_sets = array_zeroed(LabelSet, 1);
	profile.labels = array_new(Label, 1);
	profile.nlabel_sets = 1;
	profile.sample_label_sets = array_zeroed(uint32, profile.nsamples);
	return profile;
}

/* The dictionary's own starts may be those of rows that the query has not read. */
static void
use_mappings_of_rows(const DictionarySum *sum, Profile *profile)
{
	Mapping *mappings = array_new(Mapping, sum->nmappings);

	foreach_index(i, sum->nmappings)
		mappings[i] = row_mapping(profile, &sum->mappings[i]);
	foreach_index(i, profile->nlocations)
	{
		Location *location = &profile->locations[i];
		uint32 id = location->mapping;

		location->mapping = id == NO_INDEX ? NO_INDEX : sum->mapping_places[id];
		if (location->mapping != NO_INDEX && location->address != 0)
			location->address += mappings[location->mapping].start - profile->mappings[id].start;
	}
	profile->mappings = mappings;
	profile->nmappings = sum->nmappings;
}

Profile
dictionary_sum_result(DictionarySum *sum)
{
	Profile profile = keeps_labels(sum) ? dictionary_sum_so_far(sum) : unlabelled_sum(sum);

	profile.notes = sum->model.notes;
	samples_drop_unused_nodes(&profile);
	if (!sum->by_names)
		use_mappings_of_rows(sum, &profile);
	return profile;
}
