/*
 * compare.h
 *	  Two profiles side by side, by functions, lines or files.
 */
#ifndef PPROF_COMPARE_H
#define PPROF_COMPARE_H

#include "ops/report/column.h"
#include "ops/report/granularity.h"

/* Strings are shown.  What is unknown, or finer than the granularity, is empty or 0. */
typedef struct ComparisonRow
{
	Slice name;
	Slice file;
	int64 line;
	int64 flat[NSIDES];
	int64 cum[NSIDES];
	double flat_change;
	double cum_change;
} ComparisonRow;

typedef struct Comparison
{
	ComparisonRow *rows; /* by absolute flat change, absolute cum change, name, file and line */
	uint32 count;
} Comparison;

/* Neither side may be missing.  Normalized changes are in points of each side's total. */
extern Comparison profile_compare(const Column *sides, Granularity granularity, bool normalized);

#endif
