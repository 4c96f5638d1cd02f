/*
 * flame_graph.h
 *	  The call tree of one profile, or of two at once, cut to a size.
 */
#ifndef PPROF_FLAME_GRAPH_H
#define PPROF_FLAME_GRAPH_H

#include "core/call_tree.h"
#include "ops/report/column.h"

typedef struct FlameGraph
{
	CallTree tree; /* shown names, with (other) last among siblings; no samples */
	int64 *self[NSIDES];
	int64 *totals[NSIDES];
} FlameGraph;

/*
 * Either side may be missing.  Stacks whose value is zero are left out, and a
 * negative one is an error.  See tree_cut.h for "max_nodes".
 */
extern FlameGraph flame_graph_build(const Column *sides, uint32 max_nodes);

#endif
