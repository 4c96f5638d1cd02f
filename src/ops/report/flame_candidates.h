/*
 * flame_candidates.h
 *	  As much of a sum of large call trees as its flame graph can show.
 *
 * A flame graph shows thousands of nodes out of millions, so merging the trees
 * is nearly all waste.  This is a distributed top-k in three phases:
 *
 * 1. Collect: each tree's heaviest nodes become candidates.  A candidate's *excess* is
 *    what it weighs there above the heaviest node left out.  So, as in a Misra-Gries
 *    summary, a node's weight in the sum is at least its excesses, and at most those
 *    and what each tree left out, added up.
 * 2. Weigh: candidates that these bounds rule out are dropped, and each tree adds its
 *    exact weights to the others.  A process keeps trees for this up to MAX_KEPT_BYTES,
 *    and past that must read them again.
 * 3. Check: if enough candidates are heavier than any other node can be, the flame
 *    graph is the sum's.
 */
#ifndef PPROF_FLAME_CANDIDATES_H
#define PPROF_FLAME_CANDIDATES_H

#include "core/varint.h"
#include "ops/report/column.h"

typedef struct FlameCandidates FlameCandidates;

/* They live in the memory context that is current now. */
extern FlameCandidates *flame_candidates_create(uint32 max_nodes, bool keeps_trees);

/* "tree" has one frame for each location.  Its values are not negative, and fit when added up. */
extern void flame_candidates_collect(FlameCandidates *candidates, Side side, Column tree);

/* Ends the collecting. */
extern void flame_candidates_narrow(FlameCandidates *candidates);

/* Weighs the trees, if it could keep them.  If not, each must be passed again, to the second. */
extern bool flame_candidates_start_weighing(FlameCandidates *candidates);
extern void flame_candidates_weigh(FlameCandidates *candidates, Side side, Column tree);

/* Sets the sides for flame_graph_build, unless that might then differ from the sum's. */
extern bool flame_candidates_finish(FlameCandidates *candidates, Column *sides);

/*
 * For parallel workers and members.  Each sends the heaviest of what it has collected, which
 * ends that.  It is then given the narrowed choice, and sends its weights along those nodes.
 * Adding nodes is false if the values no longer fit.
 */
extern void flame_candidates_write_nodes(FlameCandidates *candidates, Side side, StringInfo bytes);
extern bool flame_candidates_add_nodes(FlameCandidates *candidates, Side side, Cursor *bytes);
extern void flame_candidates_write_choice(const FlameCandidates *candidates, StringInfo bytes);
extern void flame_candidates_take_choice(FlameCandidates *candidates, Cursor *bytes);
extern void flame_candidates_write_weights(const FlameCandidates *candidates, Side side,
										   StringInfo bytes);
extern void flame_candidates_add_weights(FlameCandidates *candidates, Side side, Cursor *bytes);

#endif
