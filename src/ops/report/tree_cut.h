/*
 * tree_cut.h
 *	  Cuts a tree of stacks down to its heaviest nodes.
 */
#ifndef PPROF_TREE_CUT_H
#define PPROF_TREE_CUT_H

#include "core/slice.h"
#include "core/stack_tree.h"

/* The child that stands for all that was cut from under a node. */
#define OTHER_NAME SLICE("(other)")

#define NO_NODE_LIMIT PG_UINT32_MAX

/*
 * Adds to each node's weight its subtree's share of a column, given each
 * node's own value, which must not be negative.  By shares, no column drowns
 * out another, whatever their units and sizes.
 */
extern void tree_add_shares(const StackTree *tree, const int64 *self, double *weights);

/*
 * Initializes "result" with at most "max_nodes" nodes, counting the root and
 * those whose item is "other_item", and returns where each node's own value
 * goes in it.  Nodes that weigh nothing are left out, and go to the root.
 */
extern uint32 *tree_cut(const StackTree *tree, const double *weights, uint32 max_nodes,
						uint32 other_item, StackTree *result);

#endif
