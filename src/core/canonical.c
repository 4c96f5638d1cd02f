/*
 * canonical.c
 *	  Dropping the unused entries of a profile, and sorting the rest.
 *
 * Use spreads from the samples down to the strings, and order from the strings
 * back up: each table is sorted by the ranks of those that it refers to.
 */
#include "postgres.h"

#include "core/canonical.h"
#include "core/sort.h"
#include "port/pg_bitutils.h"

/* A location's sort key: its function above as much of its address as fits. */
#define ADDRESS_KEY_BITS 40

/* What a comparator needs: the table, and the new indexes of what it refers to. */
typedef struct Ranked
{
	const Profile *profile;
	const uint32 *ranks;
} Ranked;

static void
mark_stacks(const Profile *profile, SymbolUsage *used)
{
	used->nodes = array_zeroed(bool, profile->nnodes);
	used->locations = array_zeroed(bool, profile->nlocations);
	used->nodes[ROOT_NODE] = true;
	foreach_index(sample, profile->nsamples)
		used->nodes[profile->sample_nodes[sample]] = true;
	foreach_index_reverse(node, profile->nnodes)
		if (used->nodes[node] && node != ROOT_NODE)
		{
			used->nodes[profile->nodes[node].parent] = true;
			used->locations[profile->nodes[node].item] = true;
		}
}

bool *
profile_reached_locations(const Profile *profile)
{
	SymbolUsage used;

	mark_stacks(profile, &used);
	pfree(used.nodes);
	return used.locations;
}

static void
mark_symbols(const Profile *profile, SymbolUsage *used)
{
	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];

		if (used->locations[i])
			for (uint32 line = 0; line < location->nlines; line++)
				used->functions[location_lines(profile, location)[line].function] = true;
	}
	foreach_index(i, profile->nfunctions)
		if (used->functions[i])
		{
			used->names[profile->functions[i].name] = true;
			used->names[profile->functions[i].system_name] = true;
			used->files[profile->functions[i].file] = true;
		}
}

SymbolUsage
profile_used_symbols(const Profile *profile)
{
	SymbolUsage used = {
		.functions = array_zeroed(bool, profile->nfunctions),
		.names = array_zeroed(bool, profile->names.count),
		.files = array_zeroed(bool, profile->files.count),
	};

	used.names[0] = used.files[0] = true;
	mark_stacks(profile, &used);
	mark_symbols(profile, &used);
	return used;
}

bool *
profile_used_label_strings(const Profile *profile, const bool *used_sets)
{
	bool *used = array_zeroed(bool, profile->label_strings.count);

	used[0] = true;
	foreach_index(set, profile->nlabel_sets)
	{
		const Label *labels = label_set_labels(profile, set);

		for (uint32 i = 0; used_sets[set] && i < profile->label_sets[set].nlabels; i++)
			used[labels[i].key] = used[labels[i].text] = used[labels[i].unit] = true;
	}
	return used;
}

static int
compare_functions(uint32 a, uint32 b, const void *arg)
{
	const Function *functions = arg;

	RETURN_IF_ORDERED(functions[a].system_name, functions[b].system_name);
	RETURN_IF_ORDERED(functions[a].file, functions[b].file);
	RETURN_IF_ORDERED(functions[a].start_line, functions[b].start_line);
	return 0;
}

static uint32 *
sort_functions(const Profile *profile, const SymbolUsage *used, Profile *sorted)
{
	Function *renamed = array_new(Function, profile->nfunctions);
	SortItem *order = array_new(SortItem, profile->nfunctions);
	uint32 *names;
	uint32 *files;

	sorted->names = string_table_sort(profile->names, used->names, &names);
	sorted->files = string_table_sort(profile->files, used->files, &files);

	foreach_index(i, profile->nfunctions)
	{
		const Function *function = &profile->functions[i];

		if (!used->functions[i])
			continue;
		renamed[i] = (Function){names[function->name], names[function->system_name],
								files[function->file], function->start_line};
		order[sorted->nfunctions++] = (SortItem){renamed[i].name, i};
	}
	sort_items(order, sorted->nfunctions, compare_functions, renamed);

	sorted->functions = array_new(Function, sorted->nfunctions);
	foreach_index(i, sorted->nfunctions)
		sorted->functions[i] = renamed[order[i].index];
	pfree(renamed);
	return sort_ranks(order, sorted->nfunctions, profile->nfunctions);
}

static int
compare_locations(uint32 a, uint32 b, const void *arg)
{
	const Ranked *functions = arg;
	const Location *left = &functions->profile->locations[a];
	const Location *right = &functions->profile->locations[b];
	const Line *left_lines = location_lines(functions->profile, left);
	const Line *right_lines = location_lines(functions->profile, right);

	RETURN_IF_ORDERED(left->address, right->address);
	RETURN_IF_ORDERED(left->mapping, right->mapping);
	RETURN_IF_ORDERED(left->is_folded, right->is_folded);
	RETURN_IF_ORDERED(left->nlines, right->nlines);
	for (uint32 i = 0; i < left->nlines; i++)
	{
		RETURN_IF_ORDERED(functions->ranks[left_lines[i].function],
						  functions->ranks[right_lines[i].function]);
		RETURN_IF_ORDERED(left_lines[i].line, right_lines[i].line);
		RETURN_IF_ORDERED(left_lines[i].column, right_lines[i].column);
	}
	return 0;
}

/* How far to shift addresses for them to fit in a sort key. */
static int
address_shift(const Profile *profile)
{
	uint64 bits = 1;

	foreach_index(i, profile->nlocations)
		bits |= profile->locations[i].address;
	return Max(pg_leftmost_one_pos64(bits) + 1 - ADDRESS_KEY_BITS, 0);
}

static uint32 *
sort_locations(const Profile *profile, const SymbolUsage *used, const uint32 *functions,
			   Profile *sorted)
{
	SortItem *order = array_new(SortItem, profile->nlocations);
	int shift = address_shift(profile);

	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];
		uint64 function = 0;

		if (!used->locations[i])
			continue;
		if (location->nlines > 0)
			function = functions[location_lines(profile, location)->function] + 1;
		order[sorted->nlocations++] =
			(SortItem){function << ADDRESS_KEY_BITS | location->address >> shift, i};
	}
	sort_items(order, sorted->nlocations, compare_locations, &(Ranked){profile, functions});

	sorted->locations = array_new(Location, sorted->nlocations);
	sorted->lines = array_new(Line, profile->nlines);
	foreach_index(i, sorted->nlocations)
	{
		sorted->locations[i] = profile->locations[order[i].index];
		location_take_lines(sorted, &sorted->locations[i], profile, functions);
	}
	return sort_ranks(order, sorted->nlocations, profile->nlocations);
}

static uint32 *
sort_label_sets(const Profile *profile, Profile *sorted)
{
	bool *used = array_zeroed(bool, profile->nlabel_sets);
	uint32 *ranks = array_new(uint32, profile->nlabel_sets);
	uint32 *strings;

	foreach_index(sample, profile->nsamples)
		used[profile->sample_label_sets[sample]] = true;
	sorted->label_strings = string_table_sort(profile->label_strings,
											  profile_used_label_strings(profile, used), &strings);
	sorted->label_sets = array_new(LabelSet, profile->nlabel_sets);
	sorted->labels = array_new(Label, profile->nlabels);

	foreach_index(set, profile->nlabel_sets)
	{
		const Label *labels = label_set_labels(profile, set);
		uint32 nlabels = profile->label_sets[set].nlabels;
		Label *copies = sorted->labels + sorted->nlabels;

		if (!used[set])
			continue;
		for (uint32 i = 0; i < nlabels; i++)
		{
			Label label = {strings[labels[i].key], strings[labels[i].text], strings[labels[i].unit],
						   labels[i].number};
			uint32 place;

			for (place = i; place > 0 && copies[place - 1].key > label.key; place--)
				copies[place] = copies[place - 1];
			copies[place] = label;
		}
		ranks[set] = sorted->nlabel_sets;
		sorted->label_sets[sorted->nlabel_sets++] = (LabelSet){sorted->nlabels, nlabels};
		sorted->nlabels += nlabels;
	}
	return ranks;
}

int
compare_sample_values(uint32 a, uint32 b, const void *arg)
{
	const Profile *profile = arg;

	for (int type = 0; type < profile->header.ntypes; type++)
		RETURN_IF_ORDERED(profile->values[type][a], profile->values[type][b]);
	return 0;
}

/* "nodes" has their new indexes, or is NULL if they keep theirs. */
static void
sort_samples(const Profile *profile, const uint32 *nodes, const uint32 *label_sets, Profile *sorted)
{
	uint32 count = profile->nsamples;
	SortItem *order = array_new(SortItem, count);

	foreach_index(i, count)
	{
		uint32 node = nodes != NULL ? nodes[profile->sample_nodes[i]] : profile->sample_nodes[i];

		order[i] = (SortItem){pack_pair(node, label_sets[profile->sample_label_sets[i]]), i};
	}
	sort_items(order, count, compare_sample_values, profile);

	sorted->nsamples = count;
	sorted->sample_nodes = array_new(uint32, count);
	sorted->sample_label_sets = array_new(uint32, count);
	foreach_index(i, count)
	{
		sorted->sample_nodes[i] = order[i].key >> 32;
		sorted->sample_label_sets[i] = (uint32) order[i].key;
	}
	for (int type = 0; type < profile->header.ntypes; type++)
	{
		sorted->values[type] = array_new(int64, count);
		foreach_index(i, count)
			sorted->values[type][i] = profile->values[type][order[i].index];
	}
	pfree(order);
}

Profile *
profile_canonical(const Profile *profile)
{
	Profile *sorted = palloc0(sizeof(Profile));
	SymbolUsage used = profile_used_symbols(profile);
	uint32 *functions = sort_functions(profile, &used, sorted);
	uint32 *locations = sort_locations(profile, &used, functions, sorted);
	uint32 *label_sets = sort_label_sets(profile, sorted);
	uint32 *nodes;

	sorted->header = profile->header;
	sorted->notes = profile->notes;
	sorted->mappings = profile->mappings;
	sorted->nmappings = profile->nmappings;
	sorted->nnodes = profile->nnodes;
	sorted->nodes =
		stack_nodes_sort(profile->nodes, &sorted->nnodes, used.nodes, locations, &nodes);
	sort_samples(profile, nodes, label_sets, sorted);
	pfree(nodes);
	return sorted;
}

Profile *
profile_canonical_samples(const Profile *profile)
{
	Profile *sorted = array_copy(Profile, profile, 1);

	sorted->nlabel_sets = sorted->nlabels = 0;
	sort_samples(profile, NULL, sort_label_sets(profile, sorted), sorted);
	return sorted;
}
