/*
 * dictionary_sum.h
 *	  Adds up the packed rows of one dictionary, by their numbers alone.
 *
 * Without labels, the sum is an array by stack number for each sample type.  With
 * them it is a hash aggregate by stack and label set.  Either way its memory
 * follows the dictionary and the groups, not the number of rows.
 */
#ifndef PPROF_DICTIONARY_SUM_H
#define PPROF_DICTIONARY_SUM_H

#include "store/scan/row_labels.h"

typedef struct DictionarySum
{
	Grouping grouping; /* where labels are kept, its builder has the samples in place of by_stack */
	uint32 weighed_at; /* its user's */

	/* Private */
	CachedDictionary *cached;
	bool by_names;
	Profile model; /* the header and notes of the first row */
	int64 *by_stack[MAX_SAMPLE_TYPES];
	StringPool signatures;
	RowMapping *mappings; /* as some row has them, the main one first */
	uint32 nmappings;
	uint32 *mapping_places; /* by the dictionary's id */
} DictionarySum;

/* For rows with the sample types that this one has now.  It lives as long as their dictionary. */
extern DictionarySum *dictionary_sum_create(const StoreRow *row, bool by_names,
											const LabelChoice *labels);

/*
 * A merge also looks at each input's notes and mappings.  Few rows differ in those, and for
 * each that does this gives a profile with no samples; else NULL.  Call it for every row.
 */
extern Profile *dictionary_sum_preamble(DictionarySum *sum, PackedRow *row);

/* Adds the matching samples, with some labels of their series.  Their values must have been loaded.
 * Spoils the row. */
extern void dictionary_sum_add(DictionarySum *sum, StoreRow *row, LabelList of_series);

/* Only where labels are kept.  It shares the tables of the sum and of the dictionary. */
extern Profile dictionary_sum_so_far(const DictionarySum *sum);

/* By names, the first column.  Its samples may be 0, or have the same node.  Spoils the sum. */
extern Profile dictionary_sum_as_term(const DictionarySum *sum);

/* Spoils the sum, and the dictionary's symbols. */
extern Profile dictionary_sum_result(DictionarySum *sum);

#endif
