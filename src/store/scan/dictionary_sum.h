/*
 * dictionary_sum.h
 *	  Adds up the packed rows of one dictionary, by their numbers alone.
 */
#ifndef PPROF_SHELF_SUM_H
#define PPROF_SHELF_SUM_H

#include "store/scan/row_labels.h"

typedef struct ShelfSum
{
	Grouping grouping; /* where labels are kept, its builder has the samples in place of by_stack */
	uint32 weighed_at; /* its user's */

	/* Private */
	Shelf *shelf;
	bool by_names;
	Profile model; /* the header and notes of the first row */
	int64 *by_stack[MAX_SAMPLE_TYPES];
	StringPool signatures;
	RowMapping *mappings; /* as some row has them, the main one first */
	uint32 nmappings;
	uint32 *mapping_places; /* by the dictionary's id */
} ShelfSum;

/* For rows with the sample types that this one has now.  It lives as long as their shelf. */
extern ShelfSum *shelf_sum_create(const StoreRow *row, bool by_names, const LabelChoice *labels);

/*
 * A merge also looks at each input's notes and mappings.  Few rows differ in those, and for
 * each that does this gives a profile with no samples; else NULL.  Call it for every row.
 */
extern Profile *shelf_sum_preamble(ShelfSum *sum, PackedRow *row);

/* Adds the matching samples, whose values must have been loaded.  Spoils the row. */
extern void shelf_sum_add(ShelfSum *sum, StoreRow *row);

/* Only where labels are kept.  It shares the tables of the sum and of the dictionary. */
extern Profile shelf_sum_so_far(const ShelfSum *sum);

/* By names, the first column, with a sample for each of the dictionary's stacks. */
extern Profile shelf_sum_as_term(const ShelfSum *sum);

/* Spoils the sum and the dictionary. */
extern Profile shelf_sum_result(ShelfSum *sum);

#endif
