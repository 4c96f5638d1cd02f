/*
 * string_pool.c
 *	  Interning, sorting and searching strings.
 */
#include "postgres.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/profile_limits.h"
#include "core/sort.h"
#include "core/string_pool.h"
#include "port/pg_bswap.h"

#define MIN_BLOCK_BYTES 256
#define MAX_BLOCK_BYTES 65536

/* Fewer strings than this, or those that agree further than this, are sorted by comparing. */
#define MIN_KEYED_STRINGS 8
#define MAX_KEYED_BYTES 128

void
string_pool_init(StringPool *pool)
{
	*pool = (StringPool){0};
	hash_index_init(&pool->index);
}

static Slice
keep_copy(StringPool *pool, Slice string)
{
	char *copy;

	if (string.len == 0)
		return SLICE("");
	if (string.len > pool->free_bytes)
	{
		size_t block = Min(Max(pool->total_bytes, MIN_BLOCK_BYTES), MAX_BLOCK_BYTES);

		pool->free_bytes = Max(block, string.len);
		pool->free_space = MemoryContextAlloc(pool->index.context, pool->free_bytes);
	}
	copy = memcpy(pool->free_space, string.data, string.len);
	pool->free_space += string.len;
	pool->free_bytes -= string.len;
	pool->total_bytes += string.len;
	return (Slice){copy, string.len};
}

/* Ends on the string's entry, or on the free slot where it belongs. */
static inline HashProbe
probe_for(const StringPool *pool, Slice string)
{
	uint64 hash = XXH3_64bits_withSeed(string.data, string.len, pool->index.seed);
	HashProbe probe = hash_index_probe(&pool->index, hash);

	while (hash_probe_next(&pool->index, &probe))
		if (slice_equal(pool->strings.items[probe.entry], string))
			break;
	return probe;
}

uint32
string_pool_find(const StringPool *pool, Slice string)
{
	return probe_for(pool, string).entry;
}

uint32
string_pool_add(StringPool *pool, Slice string)
{
	HashProbe probe = probe_for(pool, string);
	uint32 index = pool->strings.count;

	if (probe.entry != NO_INDEX)
		return probe.entry;

	check_limit(string.len, MAX_STRING_BYTES, "bytes in one string");
	check_limit(index + 1, MAX_STRINGS, "strings");
	check_limit(pool->total_bytes + string.len, MAX_FILE_BYTES, "bytes of strings");
	array_reserve(pool->index.context, pool->strings.items, pool->capacity, index + 1);
	pool->strings.items[pool->strings.count++] = keep_copy(pool, string);
	hash_index_insert(&pool->index, &probe, index);
	return index;
}

static int
compare_strings(uint32 a, uint32 b, const void *arg)
{
	const Slice *strings = arg;

	return slice_compare(strings[a], strings[b]);
}

/* Eight bytes of a string, filled up with zeros. */
static inline uint64
key_at(Slice string, size_t offset)
{
	uint64 key = 0;

	if (string.len >= offset + sizeof(key))
		memcpy(&key, string.data + offset, sizeof(key));
	else if (string.len > offset)
		memcpy(&key, string.data + offset, string.len - offset);
	return pg_ntoh64(key);
}

/* Sorts strings that agree before "offset".  Names share long prefixes, which this reads once. */
static void
/* NOLINTNEXTLINE(misc-no-recursion): it ends at MAX_KEYED_BYTES */
sort_strings(SortItem *order, uint32 count, const Slice *strings, size_t offset)
{
	uint32 first = 0;

	foreach_index(i, count)
		order[i].key = key_at(strings[order[i].index], offset);
	if (count < MIN_KEYED_STRINGS || offset == MAX_KEYED_BYTES)
	{
		sort_items(order, count, compare_strings, strings);
		return;
	}
	sort_items(order, count, NULL, NULL);
	foreach_index(i, count)
	{
		if (i + 1 < count && order[i + 1].key == order[i].key)
			continue;
		if (i > first)
			sort_strings(order + first, i + 1 - first, strings, offset + sizeof(uint64));
		first = i + 1;
	}
}

StringTable
string_table_sort(StringTable table, const bool *used, uint32 **ranks)
{
	SortItem *order = array_new(SortItem, table.count);
	StringTable sorted = {0};

	foreach_index(i, table.count)
		if (used == NULL || used[i])
			order[sorted.count++] = (SortItem){.index = i};
	sort_strings(order, sorted.count, table.items, 0);

	sorted.items = array_new(Slice, sorted.count);
	foreach_index(i, sorted.count)
		sorted.items[i] = table.items[order[i].index];
	if (ranks != NULL)
		*ranks = sort_ranks(order, sorted.count, table.count);
	pfree(order);
	return sorted;
}

uint32
string_table_search(StringTable sorted, Slice string)
{
	uint32 low = 0;
	uint32 high = sorted.count;

	while (low < high)
	{
		uint32 middle = low + (high - low) / 2;
		int order = slice_compare(sorted.items[middle], string);

		if (order == 0)
			return middle;
		if (order < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return NO_INDEX;
}
