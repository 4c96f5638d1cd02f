/*
 * slowdown_candidates.h
 *	  What a few functions cost in each block of two ranges, and under each other.
 *
 * A stack counts only as its *path*: the candidates and the own functions in it, in
 * order.  Many stacks share a path, so a sample takes one addition however deep it is.
 */
#ifndef PPROF_SLOWDOWN_CANDIDATES_H
#define PPROF_SLOWDOWN_CANDIDATES_H

#include "ops/report/column.h"
#include "ops/stats/blocks.h"

#define EMPTY_PATH 0

typedef double SideSums[NSIDES];
typedef double BlockSums[NSIDES][MAX_BLOCKS];

typedef struct Path
{
	uint32 parent;	 /* comes before it */
	uint32 function; /* in the names */
	bool is_own;
	uint32 last_candidate; /* the longest start of it that ends with one, or EMPTY_PATH */
	uint32 last_own;	   /* the same for own functions */
	SideSums sums;		   /* of the samples with just this path */
	double pending;
} Path;

typedef struct SlowdownCandidates
{
	StringPool names; /* shown: the candidates, and then other own functions */
	uint32 count;
	BlockSums *cums;
	BlockSums totals;
	uint128 quantum; /* the greatest common divisor of the values, such as a sampling period */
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

/* The path of a stack that has one more frame. */
extern uint32 slowdown_candidates_extend(SlowdownCandidates *candidates, uint32 path, Slice name,
										 bool is_own);

/* Adds samples, with their values times "factor", to the cums and the total of a block. */
extern void slowdown_candidates_add(SlowdownCandidates *candidates, Side side, uint32 block,
									const uint32 *paths, const int64 *values, uint32 count,
									int64 factor);

/* One side's sums as bytes, and adding those to others of the same candidates and blocks. */
extern void slowdown_candidates_write(const SlowdownCandidates *candidates, Side side,
									  uint32 nblocks, StringInfo bytes);
extern void slowdown_candidates_add_written(SlowdownCandidates *candidates, Side side,
											uint32 nblocks, Cursor *bytes);

/*
 * For each candidate and side, the part of the caller's cum in which it comes after the
 * caller's last frame.  So in a recursion, a sample belongs to whichever is deepest.
 * An own caller answers for the libraries that it calls itself, so those are left out.
 */
extern SideSums *slowdown_candidates_below(SlowdownCandidates *candidates, uint32 caller);

/* For each candidate and side, the samples whose innermost own frame it is. */
extern SideSums *slowdown_candidates_charges(const SlowdownCandidates *candidates);

typedef struct OwnCaller
{
	uint32 function; /* in the names; NO_INDEX if there is none */
	bool is_direct;	 /* in most of the change, no other own function lies between */
} OwnCaller;

/*
 * The innermost own function, at or above a candidate, through which most of its change
 * came.  The change is the sum of the two sides, each times its weight, and is positive.
 */
extern OwnCaller slowdown_candidates_caller(const SlowdownCandidates *candidates, uint32 callee,
											const SideSums weights);

#endif
