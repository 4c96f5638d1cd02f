/*
 * top.h
 *	  The functions, lines, files or packages of a profile by their cost.
 */
#ifndef PPROF_TOP_H
#define PPROF_TOP_H

#include "core/varint.h"
#include "ops/report/column.h"
#include "ops/report/granularity.h"

/* Strings are shown.  What is unknown, or finer than the granularity, is empty or 0. */
typedef struct TopRow
{
	Slice name;
	Slice file;
	int64 line;
	int64 flat;
	int64 cum;
} TopRow;

typedef struct Top
{
	TopRow *rows; /* by absolute flat, then name, file and line; none is all zero */
	uint32 count;
	int64 whole; /* what percentages are of */
} Top;

extern Top profile_top(Column column, Granularity granularity);

/* Every row that a profile's symbols allow, with no cost, and frames whose items are those rows. */
extern Top top_keys(Profile *profile, Granularity granularity, Frames **frames);

/* The top functions of a sum are the sum of its terms', so those need no merging. */
typedef struct TopSum TopSum;

/* The sum lives in the memory context that is current now. */
extern TopSum *top_sum_create(void);

/* No value may be negative, and they must fit when all are added up. */
extern void top_sum_add(TopSum *sum, Column term);
extern Top top_sum_result(const TopSum *sum);

/* The same for lines or files, in a sum that has only those.  False if there are too many. */
extern bool top_sum_add_source(TopSum *sum, Top term);
extern Top top_sum_source_result(const TopSum *sum);

/* For parallel workers and members.  The second is false if the values no longer fit. */
extern void top_sum_write(const TopSum *sum, StringInfo bytes);
extern bool top_sum_add_written(TopSum *sum, Cursor *bytes);

#endif
