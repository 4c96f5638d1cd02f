/*
 * row_labels.h
 *	  Which of a row's label sets match the plan's selector, and which go together.
 */
#ifndef PPROF_ROW_LABELS_H
#define PPROF_ROW_LABELS_H

#include "ops/select/labels.h"
#include "store/scan/scan.h"

/* The row's label sets under its own indexes, with every value. */
extern Profile *row_own_labels(StoreRow *row);

/*
 * For each of the row's label sets, whether it matches; NULL if all do.  Samples whose
 * frames do not match are taken out of the row, so call one of these before reading any.
 */
extern const bool *row_matches(StoreRow *row);
extern bool row_has_match(StoreRow *row);

/* Sorts label sets into groups by some of their labels. */
typedef struct Grouping
{
	const LabelChoice *choice;
	ProfileBuilder *groups; /* has a label set for each */
	uint32 *memo;			/* for one dictionary: the group of each of its sets; NULL at first */
	bool needs_holes;
} Grouping;

/* For each of the row's label sets, its group; or NO_INDEX unless "matches", if given, marks it. */
extern uint32 *row_groups(StoreRow *row, const bool *matches, Grouping *grouping);

extern LabelList row_series_labels(const StoreRow *row, const LabelChoice *choice);

#endif
