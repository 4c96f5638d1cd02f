/*
 * call_tree.h
 *	  The stacks of a profile as a tree of frames.
 */
#ifndef PPROF_CALL_TREE_H
#define PPROF_CALL_TREE_H

#include "core/frames.h"

typedef struct CallTree
{
	StringTable names;
	StackNode *nodes; /* depth first, siblings by name; items index "names" */
	uint32 *depths;	  /* 0 at the root, at most MAX_STACK_DEPTH */
	uint32 nnodes;
	uint32 *sample_nodes; /* where each sample of the profile ends */
	uint32 nsamples;
} CallTree;

/* Pushes every stack of a profile onto a tree, frame by frame, and maps the nodes. */
extern uint32 *call_tree_push_all(StackTree *tree, Profile *profile, const Frames *frames);

/* "frames" may group by anything: the tree only compares its items. */
extern CallTree *call_tree_build(Profile *profile, const Frames *frames);

/* For each node, the sum of the samples that end in it. */
extern int64 *call_tree_self(const CallTree *tree, const int64 *sample_values);

/* For each node, the bytes of its stack's names, with "overhead" more for each. */
extern uint64 *call_tree_stack_bytes(const CallTree *tree, size_t overhead);

/* Writes a node's depths[node] names, root first. */
extern void call_tree_path(const CallTree *tree, uint32 node, uint32 *names);

#endif
