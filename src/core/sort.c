/*
 * sort.c
 *	  A radix sort on the keys, and a quicksort on what they leave tied.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/sort.h"

/* Below this, the radix sort's counters cost more than comparisons do. */
#define MIN_RADIX_ITEMS 96

typedef struct Tiebreak
{
	SortTiebreak compare;
	const void *arg;
} Tiebreak;

static inline int
compare_items(const SortItem *a, const SortItem *b, const Tiebreak *tiebreak)
{
	RETURN_IF_ORDERED(a->key, b->key);
	if (tiebreak->compare != NULL)
	{
		int order = tiebreak->compare(a->index, b->index, tiebreak->arg);

		if (order != 0)
			return order;
	}
	RETURN_IF_ORDERED(a->index, b->index);
	return 0;
}

#define ST_SORT quicksort_items
#define ST_ELEMENT_TYPE SortItem
#define ST_COMPARE_ARG_TYPE Tiebreak
#define ST_COMPARE(a, b, tiebreak) compare_items(a, b, tiebreak)
#define ST_CHECK_FOR_INTERRUPTS
#define ST_SCOPE static
#define ST_DEFINE
#include "lib/sort_template.h"

/* Moves the items to "sorted", in the stable order of one byte of their keys. */
static void
distribute(const SortItem *items, uint32 count, int shift, SortItem *sorted)
{
	uint32 next[256] = {0};
	uint32 start = 0;

	foreach_index(i, count)
		next[(uint8) (items[i].key >> shift)]++;
	for (int byte = 0; byte < 256; byte++)
	{
		uint32 size = next[byte];

		next[byte] = start;
		start += size;
	}
	foreach_index(i, count)
		sorted[next[(uint8) (items[i].key >> shift)]++] = items[i];
}

static void
radix_sort(SortItem *items, uint32 count)
{
	uint64 varying_bits = 0;
	bool in_order = true;
	SortItem *scratch;
	SortItem *from = items;

	foreach_index(i, count - 1)
	{
		varying_bits |= items[i].key ^ items[i + 1].key;
		in_order &= items[i].key <= items[i + 1].key;
	}
	if (in_order)
		return;

	scratch = array_new(SortItem, count);
	while (varying_bits != 0)
	{
		int shift = __builtin_ctzll(varying_bits);
		SortItem *to = from == items ? scratch : items;

		distribute(from, count, shift, to);
		varying_bits &= ~(UINT64CONST(0xff) << shift);
		from = to;
	}
	if (from != items)
		copy_bytes(items, from, sizeof(SortItem) * count);
	pfree(scratch);
}

void
sort_items(SortItem *items, uint32 count, SortTiebreak tiebreak, const void *arg)
{
	Tiebreak ties = {tiebreak, arg};
	uint32 first = 0;

	if (count < MIN_RADIX_ITEMS)
	{
		quicksort_items(items, count, &ties);
		return;
	}

	radix_sort(items, count);
	foreach_index(i, count)
	{
		if (i + 1 < count && items[i + 1].key == items[first].key)
			continue;
		if (i > first)
			quicksort_items(items + first, i + 1 - first, &ties);
		first = i + 1;
	}
}

uint32 *
sort_ranks(const SortItem *items, uint32 count, uint32 nindexes)
{
	uint32 *ranks = array_of_no_index(nindexes);

	foreach_index(i, count)
		ranks[items[i].index] = i;
	return ranks;
}
