/*
 * naming.c
 *	  Giving unnamed frames their names.
 *
 * In a pprof file, a caller's address lies within its call.  perf gives the return
 * address instead, which may belong to the next line or to another inlined function.
 * So a frame of perf's is looked up twice: as it is for where a thread was stopped,
 * and one byte earlier for where it is a caller.
 */
#include "postgres.h"

#include "core/copier.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "core/samples.h"
#include "core/sort.h"
#include "ops/symbols/naming.h"

typedef enum Role
{
	STOPPED,
	CALLING,
	NROLES
} Role;

typedef struct Lookup
{
	uint32 mapping;
	uint32 location;
	Role role;
	uint64 offset;
} Lookup;

struct Naming
{
	Profile *profile;
	ProfileBuilder *builder;
	Copier *copier;
	Lookup *lookups; /* by mapping, then by offset */
	uint32 nlookups;
	uint32 *named[NROLES]; /* the builder's location for each of the profile's, or NO_INDEX */
	Line *lines;
	bool has_named;
};

static bool
is_in_brackets(Slice name)
{
	return name.len >= 2 && name.data[0] == '[' && name.data[name.len - 1] == ']';
}

static bool
is_unnamed_by_perf(const Profile *profile, const Location *location)
{
	return location->nlines == 1 &&
		   is_in_brackets(profile->names.items[function_frame_name(
			   &profile->functions[location_lines(profile, location)->function])]);
}

bool
profile_may_lack_names(Profile *profile)
{
	profile_load(profile, PART_NAMES);
	foreach_index(i, profile->nfunctions)
	{
		uint32 name = function_frame_name(&profile->functions[i]);

		if (name == 0 || is_in_brackets(profile->names.items[name]))
			return true;
	}
	foreach_index(i, profile->nlocations)
		if (profile->locations[i].nlines == 0)
			return true;
	return false;
}

bool
tree_may_lack_names(const Profile *tree)
{
	foreach_index(i, tree->names.count)
		if (is_in_brackets(tree->names.items[i]) ||
			slice_starts_with(tree->names.items[i], SLICE("0x")))
			return true;
	return false;
}

static bool *
unnamed_locations(Profile *profile)
{
	bool *unnamed = array_zeroed(bool, profile->nlocations);

	profile_load(profile, PART_SYMBOLS | PART_STACKS);
	foreach_index(i, profile->nnodes - 1)
		unnamed[profile->nodes[i + 1].item] = true;
	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];

		unnamed[i] =
			unnamed[i] && location->mapping != NO_INDEX && location->address != 0 &&
			(location_lacks_name(profile, location) || is_unnamed_by_perf(profile, location));
	}
	return unnamed;
}

uint32 *
unnamed_by_mapping(Profile *profile)
{
	const bool *unnamed = unnamed_locations(profile);
	uint32 *counts = array_zeroed(uint32, profile->nmappings);

	foreach_index(i, profile->nlocations)
		if (unnamed[i])
			counts[profile->locations[i].mapping]++;
	return counts;
}

static int
compare_offsets(uint32 a, uint32 b, const void *lookups)
{
	RETURN_IF_ORDERED(((const Lookup *) lookups)[a].offset, ((const Lookup *) lookups)[b].offset);
	return 0;
}

static void
list_lookups(Naming *naming)
{
	Profile *profile = naming->profile;
	const bool *unnamed = unnamed_locations(profile);
	Lookup *lookups = array_new(Lookup, (size_t) profile->nlocations * NROLES);
	uint32 count = 0;
	SortItem *order;

	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];
		const Mapping *mapping;
		uint64 offset;

		if (!unnamed[i])
			continue;
		mapping = &profile->mappings[location->mapping];
		if (location->address < mapping->start)
			continue;
		offset = location->address - mapping->start + mapping->offset;
		lookups[count++] = (Lookup){location->mapping, i, STOPPED, offset};
		lookups[count++] =
			(Lookup){location->mapping, i, CALLING, offset - is_unnamed_by_perf(profile, location)};
	}
	order = array_new(SortItem, count);
	foreach_index(i, count)
		order[i] = (SortItem){lookups[i].mapping, i};
	sort_items(order, count, compare_offsets, lookups);
	naming->lookups = array_new(Lookup, count);
	naming->nlookups = count;
	foreach_index(i, count)
		naming->lookups[i] = lookups[order[i].index];
	pfree(lookups);
	pfree(order);
}

Naming *
naming_begin(Profile *profile)
{
	Naming *naming = palloc0(sizeof(Naming));

	naming->profile = profile;
	naming->builder = builder_create(BUILDER_KEEP_SAMPLES);
	naming->copier = copier_create_unmapped(profile, naming->builder);
	naming->lines = array_new(Line, MAX_INLINED_FRAMES);
	copy_all_mappings(naming->copier);
	for (Role role = 0; role < NROLES; role++)
		naming->named[role] = array_of_no_index(profile->nlocations);
	list_lookups(naming);
	return naming;
}

static uint32
first_lookup(const Naming *naming, uint32 mapping, uint64 start)
{
	uint32 low = 0;
	uint32 high = naming->nlookups;

	while (low < high)
	{
		uint32 middle = low + (high - low) / 2;
		const Lookup *lookup = &naming->lookups[middle];

		if (lookup->mapping != mapping ? lookup->mapping < mapping : lookup->offset < start)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static bool
is_before(const Naming *naming, uint32 lookup, uint32 mapping, uint64 limit)
{
	return lookup < naming->nlookups && naming->lookups[lookup].mapping == mapping &&
		   naming->lookups[lookup].offset < limit;
}

bool
naming_wants(const Naming *naming, uint32 mapping, uint64 start, uint64 limit)
{
	return is_before(naming, first_lookup(naming, mapping, start), mapping, limit);
}

/* A copier would cost as much as the symbol range is long, and few of its addresses are wanted. */
static uint32
add_named_location(Naming *naming, Location location, const Profile *symbols, const Location *range)
{
	ProfileBuilder *builder = naming->builder;

	foreach_index(i, range->nlines)
	{
		Line *line = &naming->lines[i];
		Function function;

		*line = location_lines(symbols, range)[i];
		function = symbols->functions[line->function];
		function.name = builder_name(builder, symbols->names.items[function.name]);
		function.system_name = builder_name(builder, symbols->names.items[function.system_name]);
		function.file = builder_file(builder, symbols->files.items[function.file]);
		line->function = builder_function(builder, &function);
	}
	location.nlines = range->nlines;
	return builder_location(builder, &location, naming->lines);
}

void
naming_offer(Naming *naming, uint32 mapping, const SymbolRange *symbol_range)
{
	uint64 bias = mapping_has_virtual_addresses(&naming->profile->mappings[mapping])
					  ? symbol_range_bias(symbol_range)
					  : 0;

	for (uint32 i = first_lookup(naming, mapping, symbol_range->start + bias);
		 is_before(naming, i, mapping, symbol_range->limit + bias) && continue_unless_interrupted();
		 i++)
	{
		const Lookup *lookup = &naming->lookups[i];
		const Location *range = symbol_range_find(symbol_range, lookup->offset - bias);
		uint32 *named = &naming->named[lookup->role][lookup->location];

		if (range == NULL || *named != NO_INDEX)
			continue;
		*named = add_named_location(naming, naming->profile->locations[lookup->location],
									symbol_range->symbols, range);
		naming->builder->profile.mappings[mapping].flags |=
			symbol_range->binary->flags | MAPPING_HAS_FUNCTIONS;
		naming->has_named = true;
	}
}

static uint32
location_in_role(const Naming *naming, uint32 location, Role role)
{
	uint32 named = naming->named[role][location];

	return named != NO_INDEX ? named : copy_location(naming->copier, location);
}

/* Maps each node to its stack as a sample's.  What is above the kernel was stopped too. */
static uint32 *
copy_named_stacks(const Naming *naming)
{
	const Profile *profile = naming->profile;
	uint32 *stacks[NROLES];

	for (Role role = 0; role < NROLES; role++)
		stacks[role] = array_zeroed(uint32, profile->nnodes);
	foreach_index(i, profile->nnodes - 1)
	{
		const StackNode *node = &profile->nodes[i + 1];
		bool is_kernel = profile->locations[node->item].address >= FIRST_KERNEL_ADDRESS;
		bool enters_kernel =
			is_kernel && node->parent != ROOT_NODE &&
			profile->locations[profile->nodes[node->parent].item].address < FIRST_KERNEL_ADDRESS;
		uint32 parent = stacks[enters_kernel ? STOPPED : CALLING][node->parent];

		for (Role role = 0; role < NROLES; role++)
			stacks[role][i + 1] =
				builder_push(naming->builder, parent, location_in_role(naming, node->item, role));
	}
	pfree(stacks[CALLING]);
	return stacks[STOPPED];
}

bool
naming_end(Naming *naming)
{
	Profile *profile = naming->profile;
	const uint32 *stacks;
	Profile named;

	if (!naming->has_named)
		return false;
	stacks = copy_named_stacks(naming);
	named = *builder_profile(naming->builder);
	named.header = profile->header;
	named.notes = profile->notes;
	samples_take(&named, profile);
	named.sample_nodes = array_new(uint32, profile->nsamples);
	foreach_index(i, profile->nsamples)
		named.sample_nodes[i] = stacks[profile->sample_nodes[i]];
	samples_drop_unused_nodes(&named);
	*profile = named;
	return true;
}
