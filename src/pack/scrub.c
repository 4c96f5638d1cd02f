/*
 * scrub.c
 *	  Taking out of a dictionary all that its rows no longer use.
 */
#include "postgres.h"

#include "core/canonical.h"
#include "core/samples.h"
#include "pack/scrub.h"

struct Scrub
{
	Dictionary *dictionary;
	bool *stacks;
	bool *label_sets;
	bool *preambles;
	bool *mappings;
};

Scrub *
scrub_create(Dictionary *dictionary)
{
	Scrub *scrub = palloc(sizeof(Scrub));

	*scrub =
		(Scrub){dictionary, array_zeroed(bool, dictionary->nstacks),
				array_zeroed(bool, dictionary->labels.nlabel_sets),
				array_zeroed(bool, dictionary->preambles.count), array_zeroed(bool, MAX_MAPPINGS)};
	return scrub;
}

void
scrub_keep(Scrub *scrub, Packed *samples)
{
	PackedRow *row = row_open(samples, scrub->dictionary);
	const uint32 *stacks = row_stacks(row);
	const uint32 *sets = row_label_sets(row);

	scrub->preambles[row->head.preamble] = true;
	foreach_index(i, row->head.nmappings)
		scrub->mappings[row->head.mappings[i].id] = true;
	foreach_index(i, row->profile.nsamples)
		scrub->stacks[stacks[i]] = true;
	foreach_index(i, row->profile.nlabel_sets)
		scrub->label_sets[sets[i]] = scrub->label_sets[scrub->dictionary->bare_sets[sets[i]]] =
			true;
}

static void
blank_strings(StringTable strings, const bool *used, uint32 first)
{
	foreach_index(i, strings.count)
		if (i >= first && !used[i])
			strings.items[i] = SLICE("");
}

static void
scrub_labels(Dictionary *dictionary, const bool *used_sets)
{
	Profile *tables = &dictionary->labels;

	foreach_index(set, tables->nlabel_sets)
		if (!used_sets[set])
		{
			tables->nlabels -= tables->label_sets[set].nlabels;
			tables->label_sets[set].nlabels = 0;
			dictionary->bare_sets[set] = set;
		}
	blank_strings(tables->label_strings, profile_used_label_strings(tables, used_sets), HOLE + 1);
}

/* No row knows the nodes, so those that go leave no blank. */
static void
scrub_tree(NumberedTree *tree, const Scrub *scrub)
{
	Profile *tables = &tree->tables;
	SymbolUsage used;

	foreach_index(stack, tree->nstacks)
		if (!scrub->stacks[stack])
			tree->stack_nodes[stack] = ROOT_NODE;
	*tables = tree_as_profile(tree);
	samples_drop_unused_nodes(tables);
	tree->stack_nodes = tables->sample_nodes;

	used = profile_used_symbols(tables);
	blank_strings(tables->names, used.names, 1);
	blank_strings(tables->files, used.files, 1);
	foreach_index(i, tables->nfunctions)
		if (!used.functions[i])
			tables->functions[i] = (Function){0};
	foreach_index(i, tables->nlocations)
		if (!used.locations[i])
		{
			tables->nlines -= tables->locations[i].nlines;
			tables->locations[i] = (Location){.mapping = NO_INDEX};
		}
	foreach_index(i, tables->nmappings)
		if (!scrub->mappings[i])
			tables->mappings[i] = (Mapping){0};
}

DictionaryPart
scrub_finish(Scrub *scrub)
{
	Dictionary *dictionary = scrub->dictionary;

	scrub_labels(dictionary, scrub->label_sets);
	blank_strings(dictionary->preambles, scrub->preambles, 0);
	scrub_tree(dictionary_by_names(dictionary), scrub);
	scrub_tree(dictionary_by_locations(dictionary), scrub);
	return dictionary_write_part(dictionary, EMPTY_DICTIONARY_SIZES);
}
