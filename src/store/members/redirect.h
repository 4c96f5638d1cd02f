/*
 * redirect.h
 *	  What a statement reads and writes during a visit.
 *
 * On a Citus worker, a member's tables are empty shells, and its rows are in one shard
 * of each.  Citus could route few of the store's statements, and would plan each again
 * whenever it ran.  So once a statement has been rewritten, with the shells' views and
 * defaults, we put the shards in their place, and it is planned like any local one.
 * The store has by then had Citus lock the member in place: see members/calls.sql.
 *
 * For a caller under a policy, we also add the conditions that the policies of
 * access/policies.sql would, since Citus takes no policy with a subquery.
 */
#ifndef PPROF_REDIRECT_H
#define PPROF_REDIRECT_H

/* Hooks the planner, unless that has been done.  Outside visits, the hook does nothing. */
extern void redirect_visits(void);

#endif
