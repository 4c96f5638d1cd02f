/*
 * subset.c
 *	  Narrowing the tables of a stored profile to what some samples reach.
 */
#include "postgres.h"

#include "core/sort.h"
#include "core/subset.h"

/* Sorting an entry costs as much as looking at this many. */
#define SORT_COST 16

/* Some entries of a table.  It is empty between uses. */
typedef struct Choice
{
	uint32 *places;	 /* by entry: NO_INDEX unless it is chosen */
	uint32 *entries; /* those chosen, and room for one more */
	uint32 count;
	uint32 table_size;
} Choice;

struct Subsets
{
	const Profile *whole;
	Choice nodes;
	Choice locations;
	Choice functions;
	Choice names;
	Choice files;
};

static Choice
choice_among(uint32 table_size)
{
	return (Choice){array_of_no_index(table_size), array_new(uint32, table_size + 1), 0,
					table_size};
}

/* Whether it is new would be mispredicted, so nothing branches on that. */
static inline void
choose(Choice *choice, uint32 entry)
{
	choice->entries[choice->count] = entry;
	choice->count += choice->places[entry] == NO_INDEX;
	choice->places[entry] = 0;
}

/* Puts the chosen entries in the table's order, and gives them their places. */
static void
settle(Choice *choice)
{
	uint32 *places = choice->places;
	uint32 *entries = choice->entries;

	if (choice->count > choice->table_size / SORT_COST)
	{
		uint32 count = 0;

		foreach_index(entry, choice->table_size)
		{
			entries[count] = entry;
			count += places[entry] != NO_INDEX;
		}
	}
	else
	{
		SortItem *order = array_new(SortItem, choice->count);

		foreach_index(i, choice->count)
			order[i] = (SortItem){entries[i], entries[i]};
		sort_items(order, choice->count, NULL, NULL);
		foreach_index(i, choice->count)
			entries[i] = order[i].index;
		pfree(order);
	}
	foreach_index(i, choice->count)
		places[entries[i]] = i;
}

static void
clear(Choice *choice)
{
	foreach_index(i, choice->count)
		choice->places[choice->entries[i]] = NO_INDEX;
	choice->count = 0;
}

Subsets *
subsets_create(const Profile *whole)
{
	Subsets subsets = {
		whole,
		choice_among(whole->nnodes),
		choice_among(whole->nlocations),
		choice_among(whole->nfunctions),
		choice_among(whole->names.count),
		choice_among(whole->files.count),
	};

	return array_copy(Subsets, &subsets, 1);
}

/* Samples come depth first, so the nodes that each is first to reach follow all earlier ones. */
static void
choose_nodes(Choice *choice, const StackNode *nodes, const Profile *part)
{
	uint32 *places = choice->places;
	uint32 *entries = choice->entries;

	choose(choice, ROOT_NODE);
	foreach_index(sample, part->nsamples)
	{
		uint32 leaf = part->sample_nodes[sample];
		uint32 place;

		for (uint32 node = leaf; places[node] == NO_INDEX; node = nodes[node].parent)
			choice->count++;
		place = choice->count;
		for (uint32 node = leaf; places[node] == NO_INDEX; node = nodes[node].parent)
			entries[places[node] = --place] = node;
	}
}

static void
choose_symbols(Subsets *subsets)
{
	const Profile *whole = subsets->whole;

	foreach_index(i, subsets->nodes.count - 1)
		choose(&subsets->locations, whole->nodes[subsets->nodes.entries[i + 1]].item);
	settle(&subsets->locations);

	foreach_index(i, subsets->locations.count)
	{
		const Location *location = &whole->locations[subsets->locations.entries[i]];

		for (uint32 line = 0; line < location->nlines; line++)
			choose(&subsets->functions, location_lines(whole, location)[line].function);
	}
	settle(&subsets->functions);

	choose(&subsets->names, 0);
	choose(&subsets->files, 0);
	foreach_index(i, subsets->functions.count)
	{
		const Function *function = &whole->functions[subsets->functions.entries[i]];

		choose(&subsets->names, function->name);
		choose(&subsets->names, function->system_name);
		choose(&subsets->files, function->file);
	}
	settle(&subsets->names);
	settle(&subsets->files);
}

static StringTable
chosen_strings(StringTable all, const Choice *choice)
{
	StringTable chosen = {array_new(Slice, choice->count), choice->count};

	foreach_index(i, chosen.count)
		chosen.items[i] = all.items[choice->entries[i]];
	return chosen;
}

static void
take_functions(const Subsets *subsets, Profile *part)
{
	const uint32 *names = subsets->names.places;

	part->names = chosen_strings(subsets->whole->names, &subsets->names);
	part->files = chosen_strings(subsets->whole->files, &subsets->files);
	part->nfunctions = subsets->functions.count;
	part->functions = array_new(Function, part->nfunctions);
	foreach_index(i, part->nfunctions)
	{
		Function function = subsets->whole->functions[subsets->functions.entries[i]];

		part->functions[i] = (Function){names[function.name], names[function.system_name],
										subsets->files.places[function.file], function.start_line};
	}
}

static void
take_locations(const Subsets *subsets, Profile *part)
{
	uint32 nlines = 0;

	part->nlocations = subsets->locations.count;
	part->locations = array_new(Location, part->nlocations);
	foreach_index(i, part->nlocations)
	{
		part->locations[i] = subsets->whole->locations[subsets->locations.entries[i]];
		nlines += part->locations[i].nlines;
	}
	part->lines = array_new(Line, nlines);
	part->nlines = 0;
	foreach_index(i, part->nlocations)
		location_take_lines(part, &part->locations[i], subsets->whole, subsets->functions.places);
}

static void
take_stacks(const Subsets *subsets, Profile *part)
{
	const uint32 *places = subsets->nodes.places;
	const uint32 *leaves = part->sample_nodes;
	StackNode *nodes = array_new(StackNode, subsets->nodes.count);

	nodes[ROOT_NODE] = (StackNode){ROOT_NODE, NO_INDEX};
	foreach_index(i, subsets->nodes.count - 1)
	{
		StackNode node = subsets->whole->nodes[subsets->nodes.entries[i + 1]];

		nodes[i + 1] = (StackNode){places[node.parent], subsets->locations.places[node.item]};
	}
	part->nodes = nodes;
	part->nnodes = subsets->nodes.count;
	part->sample_nodes = array_new(uint32, part->nsamples);
	foreach_index(sample, part->nsamples)
		part->sample_nodes[sample] = places[leaves[sample]];
}

void
subset_narrow(Subsets *subsets, Profile *part)
{
	choose_nodes(&subsets->nodes, subsets->whole->nodes, part);
	choose_symbols(subsets);

	take_functions(subsets, part);
	take_locations(subsets, part);
	take_stacks(subsets, part);

	clear(&subsets->nodes);
	clear(&subsets->locations);
	clear(&subsets->functions);
	clear(&subsets->names);
	clear(&subsets->files);
}
