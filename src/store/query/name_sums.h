/*
 * name_sums.h
 *	  Flat and cumulative sums of each name, in many cells at once.
 *
 * A *cell* is whatever its caller sums apart, such as a group in a step.  Values
 * are first added up by cell and node, and each such stack is walked only once:
 * when its dictionary closes, or when too many are waiting.  A long run of rows of one
 * cell is added up by node instead, and takes one pass over the tree.  The rows of a tally
 * are added up by key, and only then is each key's name looked up.
 */
#ifndef PPROF_NAME_SUMS_H
#define PPROF_NAME_SUMS_H

#include "ops/report/top.h"
#include "store/scan/row_frames.h"
#include "store/scan/row_tally.h"

/* The name of a cell's whole. */
#define WHOLE_NAME 0

typedef struct NameSum
{
	uint32 cell;
	uint32 name;
	double flat;
	double cum;
} NameSum;

typedef struct NameSums
{
	NameSum *items;
	uint32 count;
	TopRow *names; /* with no costs */

	/* Private */
	MemoryContext context;
	Granularity granularity;
	bool is_own;
	Pattern *pattern;
	uint32 capacity;
	HashIndex index;
	StringPool spellings; /* under the same indexes as the names */
	uint32 name_capacity;
	StringInfoData spelling;
	bool *is_wanted; /* by name */
	uint32 wanted_capacity;
	uint64 nwaiting;
} NameSums;

/*
 * If it "is_own", a stack ends at its innermost own frame.  Only the names that match
 * "pattern" are kept, unless it is NULL.  It lives in the memory context that is current now.
 */
extern NameSums *name_sums_create(Granularity granularity, bool is_own, Pattern *pattern);

extern void name_sums_add_whole(NameSums *sums, uint32 cell, double value);

/* A row's samples, which may be added to several cells. */
typedef struct NamedSamples
{
	RowStacks stacks;
	const Charge *charges; /* if the sums are of own code */
	uint32 count;
} NamedSamples;

extern NamedSamples name_sums_begin_row(NameSums *sums, StoreRow *row);

/* A sample whose cell is NO_INDEX is left out. */
extern void name_sums_add(NameSums *sums, const NamedSamples *samples, const uint32 *cells,
						  const int64 *values, double weight);

extern void name_sums_end_row(NameSums *sums, const NamedSamples *samples);

/* Of functions or packages.  It has the samples with no stack too, unless there is a pattern. */
extern void name_sums_add_tally(NameSums *sums, const RowTally *tally, uint32 cell, double weight);

/* Every dictionary and tally must be closed before the sums are read. */
extern void name_sums_close(NameSums *sums, CachedDictionary *cached);
extern void name_sums_close_tally(NameSums *sums, OpenTally *open);

#endif
