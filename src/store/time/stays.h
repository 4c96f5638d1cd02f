/*
 * stays.h
 *	  When each source of a fleet was there, judged by the gaps between its snapshots.
 */
#ifndef PPROF_STAYS_H
#define PPROF_STAYS_H

#include "store/time/runs.h"

typedef struct SourceRuns
{
	int64 source;
	Run *runs; /* as runs_join leaves them */
	uint32 nruns;
	int64 duration; /* of a snapshot; 0 if it is not known */
} SourceRuns;

/* An unbroken presence.  From "last" on, it is the tail for which the last snapshot stands. */
typedef struct Stay
{
	int64 since;
	int64 last;
	int64 until;
	int64 interval;
} Stay;

typedef struct Stays
{
	Stay *items;
	uint32 count;
} Stays;

/* The stays of each source.  If "backward", they are in a mirror: every time is negated. */
extern Stays *stays_find(const SourceRuns *sources, uint32 count, bool backward);

/* The times for which a source is present, looking forward, as solid runs. */
extern SourceRuns *stays_as_solid_runs(const SourceRuns *sources, uint32 nsources);

#endif
