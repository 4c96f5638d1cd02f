/*
 * symbol_range.c
 *	  Opening a symbol range.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/sort.h"
#include "ops/symbols/symbol_range.h"

static void
require(bool condition, const char *rule)
{
	if (unlikely(!condition))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("profile does not hold the symbols of a binary"),
				errdetail_internal("%s", rule));
}

static AddressRange
range_of_sample(const Profile *symbols, uint32 sample)
{
	const StackNode *node = &symbols->nodes[symbols->sample_nodes[sample]];
	int64 length = symbols->values[0][sample];
	const Location *location;

	require(node->item != NO_INDEX && node->parent == ROOT_NODE,
			"Each sample must have one location.");
	location = &symbols->locations[node->item];
	require(!location_lacks_name(symbols, location), "Each frame must have a name.");
	check_limit(location->nlines, MAX_INLINED_FRAMES, "inlined frames in one range of symbols");
	require(length > 0 && location->address <= (uint64) (PG_INT64_MAX - length),
			"Each range must have a positive length, and end within a bigint.");
	return (AddressRange){location->address, location->address + length, location};
}

SymbolRange *
symbol_range_open(StoredProfile *value)
{
	Profile *symbols = profile_open(value, PART_SYMBOLS | PART_STACKS | PART_VALUES);
	uint32 count = symbols->nsamples;
	SortItem *order = array_new(SortItem, count);
	AddressRange *ranges = array_new(AddressRange, count);

	require(symbols->nmappings == 1 && symbols->header.ntypes == 1 && count > 0,
			"It must have one mapping, one sample type, and some samples.");
	foreach_index(i, count)
		order[i] = (SortItem){range_of_sample(symbols, i).start, i};
	sort_items(order, count, NULL, NULL);
	foreach_index(i, count)
	{
		ranges[i] = range_of_sample(symbols, order[i].index);
		require(i == 0 || ranges[i - 1].limit <= ranges[i].start, "Its ranges must not overlap.");
	}
	pfree(order);
	return array_copy(SymbolRange,
					  (&(SymbolRange){symbols, symbols->mappings, ranges[0].start,
									  ranges[count - 1].limit, ranges, count}),
					  1);
}

static int
compare_to_range(const void *offset, const void *item)
{
	const AddressRange *range = item;

	return *(const uint64 *) offset < range->start ? -1 : *(const uint64 *) offset >= range->limit;
}

const Location *
symbol_range_find(const SymbolRange *symbol_range, uint64 offset)
{
	const AddressRange *range = bsearch(&offset, symbol_range->ranges, symbol_range->nranges,
										sizeof(AddressRange), compare_to_range);

	return range != NULL ? range->location : NULL;
}

static Slice
base_name(Slice path)
{
	const char *slash = slice_find_last(path, SLICE("/"));

	return slash != NULL ? slice_from(path, slash + 1) : path;
}

bool
symbol_range_is_of(const SymbolRange *symbol_range, const Mapping *mapping)
{
	if (mapping->build_id.len > 0)
		return slice_equal(mapping->build_id, symbol_range->binary->build_id);
	return mapping->file.len > 0 &&
		   slice_equal(base_name(mapping->file), base_name(symbol_range->binary->file));
}
