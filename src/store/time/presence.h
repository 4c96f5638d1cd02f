/*
 * presence.h
 *	  For how much of a step each source of a fleet was there.
 *
 * Times are microseconds.  docs/rates.md has the rules, with examples.
 */
#ifndef PPROF_PRESENCE_H
#define PPROF_PRESENCE_H

#include "store/time/stays.h"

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

#endif
