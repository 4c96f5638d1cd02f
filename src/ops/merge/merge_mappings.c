/*
 * merge_mappings.c
 *	  Letting the same binary merge, wherever it was loaded.
 *
 * Wherever google/pprof takes the first of several, this takes the least, so
 * that the order of the rows does not matter.
 */
#include "postgres.h"

#include "core/canonical.h"
#include "core/meaning.h"
#include "core/sort.h"
#include "core/varint.h"
#include "ops/merge/merge_mappings.h"

#define PAGE_BYTES 4096

/* Address 0 means unknown, and stays 0.  No mapping is large enough to hold this offset. */
#define UNKNOWN_OFFSET UINT64CONST(0x8000000000000000)

void
merged_mappings_init(MergedMappings *merged)
{
	string_pool_init(&merged->keys);
	merged->main = NO_INDEX;
}

void
make_addresses_relative(Profile *input)
{
	foreach_index(i, input->nlocations)
	{
		Location *location = &input->locations[i];

		if (location->mapping != NO_INDEX)
			location->address = location->address == 0
									? UNKNOWN_OFFSET
									: location->address - input->mappings[location->mapping].start;
	}
}

static uint32
intern_key(StringPool *keys, const Mapping *mapping)
{
	StringInfoData key;
	uint32 index;

	initStringInfo(&key);
	put_string(&key, mapping->build_id.len > 0 ? mapping->build_id : mapping->file);
	put_varint(&key, mapping->offset);
	put_varint(&key, TYPEALIGN64(PAGE_BYTES, mapping->limit - mapping->start));
	put_varint(&key, mapping_has_virtual_addresses(mapping));
	index = string_pool_add(keys, buffer_contents(&key));
	pfree(key.data);
	return index;
}

static int
compare_mappings(const Mapping *a, const Mapping *b)
{
	int order;

	RETURN_IF_ORDERED(a->start, b->start);
	RETURN_IF_ORDERED(a->limit, b->limit);
	RETURN_IF_ORDERED(a->offset, b->offset);
	RETURN_IF_ORDERED(b->flags, a->flags);
	order = slice_compare(a->file, b->file);
	return order != 0 ? order : slice_compare(a->build_id, b->build_id);
}

uint32
merged_mappings_add(MergedMappings *merged, ProfileBuilder *builder, const Mapping *mapping,
					bool is_main)
{
	uint32 index = intern_key(&merged->keys, mapping);
	const Slice *keys = merged->keys.strings.items;

	if (index == builder->profile.nmappings)
		builder_add_mapping(builder, mapping);
	else if (compare_mappings(mapping, &builder->profile.mappings[index]) < 0)
		builder_replace_mapping(builder, index, mapping);
	if (is_main && (merged->main == NO_INDEX || slice_compare(keys[index], keys[merged->main]) < 0))
		merged->main = index;
	return index;
}

static int
compare_mapping_indexes(uint32 a, uint32 b, const void *mappings)
{
	return compare_mappings((const Mapping *) mappings + a, (const Mapping *) mappings + b);
}

void
merged_mappings_settle(const MergedMappings *merged, Profile *result)
{
	const Mapping *mappings = result->mappings;
	const bool *reached;
	bool *used;
	SortItem *order;
	uint32 count = 0;
	uint32 *ranks;

	if (result->nmappings == 0)
		return;
	reached = profile_reached_locations(result);
	used = array_zeroed(bool, result->nmappings);
	foreach_index(i, result->nlocations)
		if (reached[i] && result->locations[i].mapping != NO_INDEX)
			used[result->locations[i].mapping] = true;

	order = array_new(SortItem, result->nmappings);
	foreach_index(i, result->nmappings)
		if (used[i] || i == merged->main)
			order[count++] = (SortItem){i != merged->main, i};
	sort_items(order, count, compare_mapping_indexes, mappings);
	ranks = sort_ranks(order, count, result->nmappings);

	result->mappings = array_new(Mapping, count);
	result->nmappings = count;
	foreach_index(i, count)
		result->mappings[i] = mappings[order[i].index];
	result->locations = array_copy(Location, result->locations, result->nlocations);
	foreach_index(i, result->nlocations)
	{
		Location *location = &result->locations[i];

		if (location->mapping == NO_INDEX)
			continue;
		location->address = location->address == UNKNOWN_OFFSET
								? 0
								: location->address + mappings[location->mapping].start;
		location->mapping = ranks[location->mapping];
	}
}
