/*
 * call_tree.c
 *	  The stacks of a profile as a tree of frames.
 */
#include "postgres.h"

#include "core/call_tree.h"
#include "core/reader.h"

/* Whether each location is one frame, and no two are the same: then the trees have one shape. */
static bool
is_by_frames(const Profile *profile, const Frames *frames)
{
	uint32 highest = 0;
	bool *is_taken;
	bool is_distinct = true;

	if (frames->first[profile->nlocations] != profile->nlocations)
		return false;
	foreach_index(i, profile->nlocations)
		highest = Max(highest, frames->items[i]);
	is_taken = array_zeroed(bool, highest + 1);
	foreach_index(i, profile->nlocations)
	{
		is_distinct &= !is_taken[frames->items[i]];
		is_taken[frames->items[i]] = true;
	}
	pfree(is_taken);
	return is_distinct;
}

static void
adopt_shape(StackTree *tree, const Profile *profile, const Frames *frames)
{
	MemoryContext caller = MemoryContextSwitchTo(tree->index.context);
	StackNode *nodes = array_new(StackNode, profile->nnodes);

	MemoryContextSwitchTo(caller);
	nodes[ROOT_NODE] = tree->nodes[ROOT_NODE];
	foreach_index(i, profile->nnodes - 1)
		nodes[i + 1] =
			(StackNode){profile->nodes[i + 1].parent, frames->items[profile->nodes[i + 1].item]};
	pfree(tree->nodes);
	stack_tree_adopt(tree, nodes, profile->nnodes);
}

uint32 *
call_tree_push_all(StackTree *tree, Profile *profile, const Frames *frames)
{
	uint32 *nodes = array_new(uint32, profile->nnodes);

	profile_load(profile, PART_STACKS);
	if (tree->count == 1 && is_by_frames(profile, frames))
	{
		adopt_shape(tree, profile, frames);
		foreach_index(node, profile->nnodes)
			nodes[node] = node;
		return nodes;
	}

	hash_index_reserve(&tree->index, Min(profile->nsamples, profile->nnodes));
	nodes[ROOT_NODE] = ROOT_NODE;
	foreach_index(i, profile->nnodes - 1)
	{
		uint32 location = profile->nodes[i + 1].item;
		uint32 node = nodes[profile->nodes[i + 1].parent];
		const StackNode *ahead = &profile->nodes[Min(i + 2 * PREFETCH_STEPS, profile->nnodes - 1)];

		stack_tree_prefetch(tree, nodes[Min(ahead->parent, i)],
							frames->items[frames->first[ahead->item]]);
		for (uint32 frame = frames->first[location]; frame < frames->first[location + 1]; frame++)
			node = stack_tree_push(tree, node, frames->items[frame]);
		nodes[i + 1] = node;
	}
	return nodes;
}

CallTree *
call_tree_build(Profile *profile, const Frames *frames)
{
	CallTree *tree = palloc(sizeof(CallTree));
	StackTree unsorted;
	uint32 *nodes;
	uint32 *ranks;

	stack_tree_init(&unsorted);
	nodes = call_tree_push_all(&unsorted, profile, frames);
	pfree(unsorted.index.slots);

	tree->names = frames->names;
	tree->nnodes = unsorted.count;
	tree->nodes = stack_nodes_sort(unsorted.nodes, &tree->nnodes, NULL, NULL, &ranks);
	tree->nsamples = profile->nsamples;
	tree->sample_nodes = array_new(uint32, profile->nsamples);
	foreach_index(sample, profile->nsamples)
		tree->sample_nodes[sample] = ranks[nodes[profile->sample_nodes[sample]]];
	pfree(unsorted.nodes);
	pfree(nodes);
	pfree(ranks);

	tree->depths = stack_nodes_depths(tree->nodes, tree->nnodes);
	foreach_index(node, tree->nnodes)
		check_limit(tree->depths[node], MAX_STACK_DEPTH, "frames in one stack");
	return tree;
}

int64 *
call_tree_self(const CallTree *tree, const int64 *sample_values)
{
	int64 *self = array_zeroed(int64, tree->nnodes);

	foreach_index(sample, tree->nsamples)
		self[tree->sample_nodes[sample]] += sample_values[sample];
	return self;
}

uint64 *
call_tree_stack_bytes(const CallTree *tree, size_t overhead)
{
	uint64 *stacks = array_zeroed(uint64, tree->nnodes);

	foreach_index(i, tree->nnodes - 1)
	{
		const StackNode *node = &tree->nodes[i + 1];

		stacks[i + 1] = stacks[node->parent] + tree->names.items[node->item].len + overhead;
	}
	return stacks;
}

void
call_tree_path(const CallTree *tree, uint32 node, uint32 *names)
{
	for (; node != ROOT_NODE; node = tree->nodes[node].parent)
		names[tree->depths[node] - 1] = tree->nodes[node].item;
}
