/*
 * flame_levels.h
 *	  A flame graph as Pyroscope's clients read it: level by level, or as the bytes of a tree.
 */
#ifndef PPROF_FLAME_LEVELS_H
#define PPROF_FLAME_LEVELS_H

#include "ops/report/flame_graph.h"

/* What Pyroscope calls the frame that we call OTHER_NAME. */
#define PYROSCOPE_OTHER_NAME SLICE("other")

typedef struct FlameLevels
{
	StringTable names; /* shown, in the order of first appearance */
	uint32 nlevels;
	size_t *starts; /* where each level's values start, and where the last one's end */
	int64 *values;	/* for each node: gap, total and self on each side, then its name */
	int64 max_self;
} FlameLevels;

/* Of the first "nsides" sides. */
extern FlameLevels flame_levels(const FlameGraph *graph, int nsides);

/* The first side's nodes in pre-order: name, self and count of children.  Empty if it has none. */
extern Slice flame_tree_bytes(const FlameGraph *graph);

#endif
