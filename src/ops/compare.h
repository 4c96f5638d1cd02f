/*
 * compare.h
 *	  Two profiles side by side, function by function.
 */
#ifndef PPROF_COMPARE_H
#define PPROF_COMPARE_H

#include "ops/column.h"

typedef struct ComparisonRow
{
	Slice name; /* shown */
	int64 flat[NSIDES];
	int64 cum[NSIDES];
	double flat_change;
	double cum_change;
} ComparisonRow;

typedef struct Comparison
{
	ComparisonRow *rows; /* by absolute flat change, then absolute cum change, then name */
	uint32 count;
} Comparison;

/* Neither side may be missing.  Normalized changes are in points of each side's total. */
extern Comparison profile_compare(const Column *sides, bool normalized);

#endif
