/*
 * flame_candidates.h
 *	  As much of a sum of large call trees as its flame graph can show.
 *
 * A flame graph shows thousands of nodes out of millions, so merging the trees
 * is nearly all waste.  Instead each tree names its own heaviest nodes, which
 * together are the trunk, and then each is weighed along that trunk.  No node
 * outside weighs more than the heaviest that each tree left out, added up.  If
 * enough of the trunk is heavier than that, the flame graph is the sum's.
 */
#ifndef PPROF_FLAME_CANDIDATES_H
#define PPROF_FLAME_CANDIDATES_H

#include "core/varint.h"
#include "ops/report/column.h"

typedef struct Trunk Trunk;

/* The trunk lives in the memory context that is current now. */
extern Trunk *trunk_create(uint32 max_nodes, bool keeps_trees);

/* "tree" has one frame for each location.  Its values are not negative, and fit when added up. */
extern void trunk_widen(Trunk *trunk, Side side, Column tree);

/* Weighs the trees, if it could keep them.  If not, each must be passed again, to trunk_weigh. */
extern bool trunk_start_weighing(Trunk *trunk);
extern void trunk_weigh(Trunk *trunk, Side side, Column tree);

/* Sets the sides for flame_graph_build, unless that might then differ from the sum's. */
extern bool trunk_finish(Trunk *trunk, Column *sides);

/*
 * For parallel workers: what widening found, and what weighing did along the same
 * nodes.  The second is false if the values no longer fit.
 */
extern void trunk_write_nodes(const Trunk *trunk, StringInfo bytes);
extern bool trunk_add_nodes(Trunk *trunk, Cursor *bytes);
extern void trunk_write_weights(const Trunk *trunk, Side side, StringInfo bytes);
extern void trunk_add_weights(Trunk *trunk, Side side, Cursor *bytes);

#endif
