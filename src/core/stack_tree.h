/*
 * stack_tree.h
 *	  A set of stacks as a prefix tree.
 *
 * A node stands for the stack that runs from the root to it.  Its item is
 * whatever stacks are made of: a location, or a name.  Parents come before
 * their children, so a plain loop visits the tree top down, and a reverse
 * loop bottom up; nothing needs to recurse.
 */
#ifndef PPROF_STACK_TREE_H
#define PPROF_STACK_TREE_H

#include "core/hash_index.h"
#include "core/profile_limits.h"

/* The empty stack.  Its parent is itself, and its item is NO_INDEX. */
#define ROOT_NODE 0

typedef struct StackNode
{
	uint32 parent;
	uint32 item;
} StackNode;

typedef struct StackTree
{
	StackNode *nodes;
	uint32 count;
	uint32 capacity;
	HashIndex index;  /* the nodes that do not directly follow their parent */
	bool lacks_index; /* for the nodes that it adopted, until one is looked for */
} StackTree;

/* The tree lives in the memory context that is current now. */
extern void stack_tree_init(StackTree *tree);

/* Makes an empty tree one of these nodes, whose array it takes over. */
extern void stack_tree_adopt(StackTree *tree, StackNode *nodes, uint32 count);

extern uint32 stack_tree_branch(StackTree *tree, uint32 parent, uint32 item);

/* Stacks arrive whole, so most nodes follow their parent: no hashing. */
static inline bool
stack_tree_follows(const StackTree *tree, uint32 parent, uint32 item)
{
	uint32 next = parent + 1;

	return next < tree->count && tree->nodes[next].parent == parent &&
		   tree->nodes[next].item == item;
}

/* The node of the stack "parent" with one more item, added if it is new. */
static inline uint32
stack_tree_push(StackTree *tree, uint32 parent, uint32 item)
{
	return stack_tree_follows(tree, parent, item) ? parent + 1
												  : stack_tree_branch(tree, parent, item);
}

/* The same, but NO_INDEX if it is not there. */
extern uint32 stack_tree_find(StackTree *tree, uint32 parent, uint32 item);

/*
 * Looks for all the nodes of another tree, whose item i is items[i] here, and
 * sets the "places" of those that it finds.  In a large tree that is quicker
 * than one at a time.
 */
extern void stack_tree_find_all(StackTree *tree, const StackNode *nodes, uint32 count,
								const uint32 *items, uint32 *places);

/* Starts to fetch what stack_tree_push will need. */
static inline void
stack_tree_prefetch(const StackTree *tree, uint32 parent, uint32 item)
{
	hash_index_prefetch(&tree->index, hash_mix(tree->index.seed, pack_pair(parent, item)));
}

/*
 * The nodes that "used" marks (all, if it is NULL) in depth-first order, with
 * items replaced by their "item_ranks" (unless NULL) and siblings in the order
 * of their items.  The root and the ancestors of used nodes must be marked.
 * *count is updated, and *ranks maps the old nodes to the new.
 */
extern StackNode *stack_nodes_sort(const StackNode *nodes, uint32 *count, const bool *used,
								   const uint32 *item_ranks, uint32 **ranks);

/* How many items each node's stack has. */
extern uint32 *stack_nodes_depths(const StackNode *nodes, uint32 count);

/* For each node, its self and that of all its descendants. */
extern int64 *stack_nodes_totals(const StackNode *nodes, uint32 count, const int64 *self);

/* The same in place. */
extern void stack_nodes_accumulate(const StackNode *nodes, uint32 count, int64 *values);

#endif
