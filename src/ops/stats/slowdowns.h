/*
 * slowdowns.h
 *	  Which functions to blame for a change of cost.
 *
 * The two sides' top lists pick the candidates: the functions that changed enough.  A
 * second scan sums only those, by block of time.  Each one's share is then tested
 * against the variance between blocks, with Bonferroni's correction, and one whose
 * change a callee explains gives way to it.  docs/slowdowns.md has the rules.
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
