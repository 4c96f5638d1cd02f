/*
 * slowdown_candidates.h
 *	  What a few functions cost in each block of two ranges, and under each other.
 *
 * A stack counts only as its *path*: the candidates in it, in order.  Millions of
 * stacks have few paths, so a sample takes one addition however deep it is.
 */
#ifndef PPROF_SLOWDOWN_CANDIDATES_H
#define PPROF_SLOWDOWN_CANDIDATES_H

#include "ops/report/column.h"

#define MAX_BLOCKS 20
#define EMPTY_PATH 0

typedef struct Path
{
	uint32 parent; /* comes before it */
	uint32 candidate;
	double sums[NSIDES]; /* of the samples with just this path */
	double pending;
} Path;

typedef double BlockSums[NSIDES][MAX_BLOCKS];

typedef struct SlowdownCandidates
{
	StringPool names; /* shown */
	BlockSums *cums;
	BlockSums totals;
	Path *paths;
	uint32 npaths;

	/* Private */
	MemoryContext context;
	uint32 path_capacity;
	HashIndex path_index;
	uint64 *last_walks; /* by candidate */
	uint64 walks;
} SlowdownCandidates;

/* They live in the memory context that is current now. */
extern SlowdownCandidates *slowdown_candidates_create(StringTable names);

/* The path of each sample of a profile, which needs no values. */
extern uint32 *slowdown_candidates_paths(SlowdownCandidates *candidates, Profile *profile);

/* Adds samples, with their values times "factor", to the cums and the total of a block. */
extern void slowdown_candidates_add(SlowdownCandidates *candidates, Side side, uint32 block,
									const uint32 *paths, const int64 *values, uint32 count,
									double factor);

/*
 * For each candidate and side, the part of the caller's cum in which it comes after the
 * caller's last frame.  So in a recursion, a sample belongs to whichever is deepest.
 */
typedef double SideSums[NSIDES];

extern SideSums *slowdown_candidates_below(SlowdownCandidates *candidates, uint32 caller);

#endif
