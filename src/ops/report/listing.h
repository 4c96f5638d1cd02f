/*
 * listing.h
 *	  What a profile holds: its stacks, its labels and its functions.
 */
#ifndef PPROF_LISTING_H
#define PPROF_LISTING_H

#include "core/call_tree.h"

/* The distinct stacks of names. */
typedef struct StackList
{
	const CallTree *tree;
	uint32 *nodes; /* largest first, then by names */
	uint32 count;
	int64 *values[MAX_SAMPLE_TYPES]; /* by node */
} StackList;

extern StackList profile_stacks(Profile *profile, const Frames *frames, int type);

typedef struct LabelTotal
{
	Slice key; /* both shown */
	Slice value;
	int64 total;
	int64 nsamples;
} LabelTotal;

typedef struct LabelTotals
{
	LabelTotal *rows; /* by key, then largest first, then by value */
	uint32 count;
} LabelTotals;

extern LabelTotals profile_label_totals(Profile *profile, int type);

/* A shown name, shortened with a hash if a GIN index could not hold it. */
extern Slice function_key(Slice name);

/* The keys of all frames, sorted. */
extern StringTable profile_function_keys(Profile *profile);

#endif
