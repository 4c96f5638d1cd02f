/*
 * sort.h
 *	  Interruptible sorting of indexes by a 64-bit key.
 */
#ifndef PPROF_SORT_H
#define PPROF_SORT_H

typedef struct SortItem
{
	uint64 key;
	uint32 index;
} SortItem;

/* Orders two indexes whose keys are equal. */
typedef int (*SortTiebreak)(uint32 a, uint32 b, const void *arg);

/* Sorts by key, then by the tiebreak (which may be NULL), then by index. */
extern void sort_items(SortItem *items, uint32 count, SortTiebreak tiebreak, const void *arg);

/* For each index below "nindexes", its place among the items, or NO_INDEX. */
extern uint32 *sort_ranks(const SortItem *items, uint32 count, uint32 nindexes);

/* The key that puts larger values first. */
static inline uint64
sort_key_descending(int64 value)
{
	return (uint64) PG_INT64_MAX - (uint64) value;
}

/* For comparators: returns from the caller unless a and b are equal. */
#define RETURN_IF_ORDERED(a, b) \
	do \
	{ \
		if ((a) != (b)) \
			return (a) < (b) ? -1 : 1; \
	} while (0)

#endif
