/*
 * slowdown_groups.h
 *	  The groups of a comparison, which all its scans number alike.
 */
#ifndef PPROF_SLOWDOWN_GROUPS_H
#define PPROF_SLOWDOWN_GROUPS_H

#include "core/varint.h"
#include "store/time/group_sums.h"

/* A group takes some kB, and a candidate 400 bytes. */
#define MAX_GROUPS 20000
#define MAX_CANDIDATES 500000

typedef struct Groups
{
	Name store;
	Datum column;
	StringTable group_by;
	ProfileBuilder *labels; /* a set for each group; the first is empty */
} Groups;

extern Groups groups_create(Name store, Datum column, Datum group_by);

/* Of the store's own rows. */
extern void groups_scan(const Groups *groups, Datum plan, GroupReader reader);

/* A group's labels as bytes, and the group that has those, which may be new. */
extern void put_group_labels(StringInfo bytes, const Groups *groups, uint32 group);
extern uint32 get_group_by_labels(Cursor *bytes, const Groups *groups);

#endif
