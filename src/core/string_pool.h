/*
 * string_pool.h
 *	  Gives each distinct string of bytes a dense index.
 */
#ifndef PPROF_STRING_POOL_H
#define PPROF_STRING_POOL_H

#include "core/hash_index.h"
#include "core/slice.h"

typedef struct StringTable
{
	Slice *items;
	uint32 count;
} StringTable;

typedef struct StringPool
{
	StringTable strings; /* in the order of first appearance */
	uint32 capacity;
	HashIndex index;
	char *free_space; /* copies are packed into blocks */
	size_t free_bytes;
	size_t total_bytes;
} StringPool;

/* The pool lives in the memory context that is current now. */
extern void string_pool_init(StringPool *pool);

/* The string's index; a new string is copied.  Keeps to the profile limits. */
extern uint32 string_pool_add(StringPool *pool, Slice string);

/* The same for a pool that serves as a set: whether the string is new. */
static inline bool
string_pool_add_new(StringPool *pool, Slice string)
{
	uint32 known = pool->strings.count;

	return string_pool_add(pool, string) == known;
}

/* The string's index, or NO_INDEX. */
extern uint32 string_pool_find(const StringPool *pool, Slice string);

/*
 * The strings that "used" marks (all, if it is NULL) in bytewise order.
 * If "ranks" is not NULL, *ranks maps their old indexes to the new.
 */
extern StringTable string_table_sort(StringTable table, const bool *used, uint32 **ranks);

/* The index of a string in a sorted table, or NO_INDEX. */
extern uint32 string_table_search(StringTable sorted, Slice string);

#endif
