/*
 * slowdown_follow.h
 *	  The second scan of a comparison: each group's candidates, summed block by block.
 */
#ifndef PPROF_SLOWDOWN_FOLLOW_H
#define PPROF_SLOWDOWN_FOLLOW_H

#include "nodes/pg_list.h"
#include "ops/stats/slowdowns.h"
#include "store/query/slowdown_groups.h"

typedef struct Follower
{
	const Groups *groups;
	const SlowdownScan *scans; /* by group; one that is not compared has no candidates */
	uint32 count;
	Side side;
} Follower;

/* Adds the store's own rows. */
extern void follow_plan(Follower *follower, Datum plan);

/* Adds those of one of the plan's members, which has the groups listed. */
extern void follow_member(const Follower *follower, Datum plan, int member, const List *groups);

#endif
