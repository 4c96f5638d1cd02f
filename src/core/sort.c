/*
 * sort.c
 *	  A radix sort from the top of the keys, and a quicksort on small or tied runs.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/sort.h"
#include "port/pg_bitutils.h"

/* Below this, the radix sort's counters cost more than comparisons do. */
#define MIN_RADIX_ITEMS 16
#define MAX_DIGIT_BITS 15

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

/* Moves the items into the stable order of some bits of their keys, and sets where each digit ends.
 */
static void
distribute(SortItem *items, uint32 count, int shift, uint32 ndigits, uint32 *ends,
		   SortItem *scratch)
{
	uint32 start = 0;

	foreach_index(i, count)
		ends[items[i].key >> shift & (ndigits - 1)]++;
	for (uint32 digit = 0; digit < ndigits; digit++)
	{
		uint32 size = ends[digit];

		ends[digit] = start;
		start += size;
	}
	foreach_index(i, count)
		scratch[ends[items[i].key >> shift & (ndigits - 1)]++] = items[i];
	copy_bytes(items, scratch, sizeof(SortItem) * count);
}

/* Each level uses up at least five bits of the key, so this recurses at most 13 deep. */
/* NOLINTBEGIN(misc-no-recursion) */
static void
radix_sort(SortItem *items, uint32 count, SortItem *scratch, Tiebreak *ties)
{
	uint64 varying_bits = 0;
	uint32 start = 0;
	uint32 *ends;
	int width;
	int bits;

	if (count >= MIN_RADIX_ITEMS)
		foreach_index(i, count)
			varying_bits |= items[i].key ^ items[0].key;
	if (varying_bits == 0)
	{
		quicksort_items(items, count, ties);
		return;
	}

	width = pg_leftmost_one_pos64(varying_bits) + 1;
	bits = Min(Min(pg_leftmost_one_pos32(count) + 1, MAX_DIGIT_BITS), width);
	ends = array_zeroed(uint32, 1U << bits);
	distribute(items, count, width - bits, 1U << bits, ends, scratch);
	for (uint32 digit = 0; digit < 1U << bits; start = ends[digit++])
		if (ends[digit] - start > 1)
			radix_sort(items + start, ends[digit] - start, scratch, ties);
	pfree(ends);
}
/* NOLINTEND(misc-no-recursion) */

void
sort_items(SortItem *items, uint32 count, SortTiebreak tiebreak, const void *arg)
{
	SortItem *scratch = count >= MIN_RADIX_ITEMS ? array_new(SortItem, count) : NULL;

	radix_sort(items, count, scratch, &(Tiebreak){tiebreak, arg});
	if (scratch != NULL)
		pfree(scratch);
}

uint32 *
sort_ranks(const SortItem *items, uint32 count, uint32 nindexes)
{
	uint32 *ranks = array_of_no_index(nindexes);

	foreach_index(i, count)
		ranks[items[i].index] = i;
	return ranks;
}
