/*
 * slowdown_candidates.h
 *	  What a few functions cost in each stretch of two ranges, and under each other.
 *
 * A stack counts only as its *path*: the suspects in it, in order.  Millions of
 * stacks have few paths, so a sample takes one addition however deep it is.
 */
#ifndef PPROF_SUSPECTS_H
#define PPROF_SUSPECTS_H

#include "ops/report/column.h"

#define MAX_STRETCHES 20
#define EMPTY_PATH 0

typedef struct Path
{
	uint32 parent; /* comes before it */
	uint32 suspect;
	double sums[NSIDES]; /* of the samples with just this path */
	double pending;
} Path;

typedef double StretchSums[NSIDES][MAX_STRETCHES];

typedef struct Suspects
{
	StringPool names; /* shown */
	StretchSums *cums;
	StretchSums totals;
	Path *paths;
	uint32 npaths;

	/* Private */
	MemoryContext context;
	uint32 path_capacity;
	HashIndex path_index;
	uint64 *last_walks; /* by suspect */
	uint64 walks;
} Suspects;

/* They live in the memory context that is current now. */
extern Suspects *suspects_create(StringTable names);

/* The path of each sample of a profile, which needs no values. */
extern uint32 *suspects_paths(Suspects *suspects, Profile *profile);

/* Adds samples, with their values times "factor", to the cums and the total of a stretch. */
extern void suspects_add(Suspects *suspects, Side side, uint32 stretch, const uint32 *paths,
						 const int64 *values, uint32 count, double factor);

/*
 * For each suspect and side, the part of the caller's cum in which it comes after the
 * caller's last frame.  So in a recursion, a sample belongs to whichever is deepest.
 */
typedef double SideSums[NSIDES];

extern SideSums *suspects_below(Suspects *suspects, uint32 caller);

#endif
