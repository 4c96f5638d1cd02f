/*
 * slowdowns.h
 *	  Which functions to blame for a higher cost.  docs/slowdowns.md has the rules.
 */
#ifndef PPROF_SLOWDOWNS_H
#define PPROF_SLOWDOWNS_H

#include "ops/stats/slowdown_candidates.h"

/* One side, cut into stretches of time. */
typedef struct Stretches
{
	uint32 count;
	double exposures[MAX_STRETCHES]; /* a cost is a sum over the sum of these */
	double exposure;				 /* that sum, which is positive */
	double snapshots;
} Stretches;

/* A function's cum on each side. */
typedef struct FunctionSums
{
	Slice name;
	SideSums cums;
} FunctionSums;

typedef struct Inquiry
{
	Stretches sides[NSIDES];
	double min_change; /* in percent of the base's cost */

	/* Set by inquiry_begin */
	uint32 ntested;
	Suspects *suspects;
} Inquiry;

/* Picks the functions that grew enough.  The caller then adds all samples to the suspects. */
extern void inquiry_begin(Inquiry *inquiry, const FunctionSums *functions, uint32 count,
						  const double *totals);

typedef struct Slowdown
{
	Slice name; /* empty for the whole */
	SideSums costs;
	double change_pct;
	double score;
} Slowdown;

/* In no order. */
extern Slowdown *inquiry_end(const Inquiry *inquiry, uint32 *count);

#endif
