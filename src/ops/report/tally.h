/*
 * tally.h
 *	  Flat and cumulative sums over a tree of stacks.
 */
#ifndef PPROF_TALLY_H
#define PPROF_TALLY_H

#include "ops/report/column.h"

/* Both are indexed by key. */
typedef struct Tally
{
	int64 *flat; /* the stacks that end in the key */
	int64 *cum;	 /* the stacks that hold it, each once */
} Tally;

/*
 * "nodes" are in depth-first order, and each has its own value in "self",
 * which is overwritten.  "keys" gives every item at least one of "nkeys" keys:
 * names, or anything else to sum by.
 */
extern Tally tally_tree(const StackNode *nodes, uint32 nnodes, int64 *self, const Frames *keys,
						uint32 nkeys);

/* The same of nodes that only follow their parents. */
extern Tally tally_unordered_tree(const StackNode *nodes, uint32 nnodes, int64 *self,
								  const Frames *keys, uint32 nkeys);

/* The same over the stacks of any profile, whose items are locations. */
extern Tally tally_column(Column column, const Frames *keys, uint32 nkeys);

#endif
