/*
 * slowdowns.h
 *	  Which functions to blame for a higher cost.
 *
 * The two sides' top lists pick the candidates: the functions that grew enough.  A
 * second scan sums only those, by block of time.  Each one's share is then tested
 * against the variance between blocks, with Bonferroni's correction, and one whose
 * growth a callee explains gives way to it.  docs/slowdowns.md has the rules.
 */
#ifndef PPROF_SLOWDOWNS_H
#define PPROF_SLOWDOWNS_H

#include "ops/stats/slowdown_candidates.h"

/* One side, cut into blocks of time. */
typedef struct Blocks
{
	uint32 count;
	double exposures[MAX_BLOCKS]; /* a cost is a sum over the sum of these */
	double exposure;			  /* that sum, which is positive */
	double snapshots;
} Blocks;

/* A function's cum on each side. */
typedef struct FunctionSums
{
	Slice name;
	SideSums cums;
} FunctionSums;

typedef struct SlowdownScan
{
	Blocks sides[NSIDES];
	double min_change; /* in percent of the base's cost */

	/* Set by slowdown_scan_begin */
	uint32 ntested;
	SlowdownCandidates *candidates;
} SlowdownScan;

/* Picks the functions that grew enough.  The caller then adds all samples to the candidates. */
extern void slowdown_scan_begin(SlowdownScan *scan, const FunctionSums *functions, uint32 count,
								const double *totals);

typedef struct Slowdown
{
	Slice name; /* empty for the whole */
	SideSums costs;
	double change_pct;
	double score;
} Slowdown;

/* In no order. */
extern Slowdown *slowdown_scan_end(const SlowdownScan *scan, uint32 *count);

#endif
