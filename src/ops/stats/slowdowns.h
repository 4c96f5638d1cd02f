/*
 * slowdowns.h
 *	  Which functions to blame for a change of cost.
 *
 * The two sides' top lists pick the candidates: the functions that changed enough.  A
 * second scan sums only those, by block of time.  Each one's share is then tested
 * against the variance between blocks, with Bonferroni's correction, and one whose
 * change a callee explains gives way to it.
 *
 * A side has 20 blocks, or 10 for a gauge, or one for each profile if there are fewer.
 * A figure grew if both Welch's t-test and the pooled one say so.  Its score is the lower
 * t, which is infinite if nothing varies.  A fall is a growth from the other side.
 *
 * pprof_changes divides a significance level of 1% among its groups, their wholes and
 * functions, and both directions.  pprof_slowdowns has 1% for the whole, and 1% for the
 * functions.  The whole is reported if its cost grew by min_change.  A function is if:
 *
 * 1. Its share of the whole grew.  With at most three samples to a block, their counts
 *    must show that too.
 * 2. Its cost grew by min_change, and by that much more than if it had kept pace with the
 *    rest.  Where the rest got cheaper, which raises every share, its cost must also pass
 *    the test of the whole.
 * 3. No one function below it passes these tests and explains its growth.  That takes
 *    four fifths of the growth, or all but three standard errors and at least a quarter.
 *    A library never excuses the own function that called it.
 *
 * It is also reported, whatever its share, if the whole grew and nine tenths of that are
 * in the function itself or in the libraries that it calls.  That finds an old leak.
 *
 * A profile that lacks a function, or has no sample of a group, counts as 0 if its source
 * has such a sample in the range, or if the group is only in the other range.
 */
#ifndef PPROF_SLOWDOWNS_H
#define PPROF_SLOWDOWNS_H

#include "ops/stats/slowdown_candidates.h"

typedef struct FunctionSums
{
	Slice name;
	SideSums flats;
	SideSums cums;
} FunctionSums;

typedef struct SlowdownScan
{
	const Blocks *sides[NSIDES]; /* each with a positive exposure */
	SideSums totals;
	double min_change; /* in percent of the base's cost */
	bool finds_falls;

	/* Its chance in each direction: once for the whole, and once for all the functions together. */
	double false_alarm;

	/* Set by slowdown_scan_begin */
	uint32 ntested;
	SlowdownCandidates *candidates;
	const FunctionSums *functions; /* by candidate */
} SlowdownScan;

/* Picks among functions of distinct names.  The caller then adds all samples to the candidates. */
extern void slowdown_scan_begin(SlowdownScan *scan, const FunctionSums *functions, uint32 count);

typedef struct Slowdown
{
	Slice name;		   /* empty for the whole */
	Slice called_from; /* may be empty */
	SideSums costs;
	double change_pct; /* these two are negative for a fall */
	double score;
} Slowdown;

/* In no order. */
extern Slowdown *slowdown_scan_end(const SlowdownScan *scan, uint32 *count);

#endif
