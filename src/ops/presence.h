/*
 * presence.h
 *	  When the sources of a fleet were there, judged by the times of their snapshots.
 *
 * Times are microseconds.  docs/rates.md has the rules, with examples.
 */
#ifndef PPROF_PRESENCE_H
#define PPROF_PRESENCE_H

/* One snapshot, or several at an even pace.  Whether a gap ends a source's stay is judged later. */
typedef struct Run
{
	int64 first;
	int64 last;
	int64 snapshots;
} Run;

/*
 * A run of so many snapshots is solid: it is the joint presence of sources that
 * were summed, from "first" until "last" exactly, and no gap beside it is judged.
 */
#define SOLID_RUN (INT64CONST(1) << 40)

/* Sorts the runs, joins those that keep one pace, and returns how many are left. */
extern uint32 runs_join(Run *runs, uint32 count);

typedef struct SourceRuns
{
	int64 source;
	Run *runs; /* as runs_join leaves them */
	uint32 nruns;
	int64 duration; /* of a snapshot; 0 if it is not known */
} SourceRuns;

/* A step in which a source has a snapshot.  Steps do not overlap. */
typedef struct Visit
{
	int64 source;
	int64 since;
	int64 until;
} Visit;

/*
 * For each visit, the time for which its source is present in the step, over
 * the time for which any that visits the step is.  A snapshot stands for the
 * time until the next one or, if "backward", for that since the last.
 *
 * "sources" are in the order of their ids, and may include some that visit nothing.
 */
extern double *presence_shares(const SourceRuns *sources, uint32 nsources, const Visit *visits,
							   uint32 nvisits, bool backward);

/* The times for which a source is present, looking forward, as solid runs. */
extern SourceRuns *presence_as_solid_runs(const SourceRuns *sources, uint32 nsources);

#endif
