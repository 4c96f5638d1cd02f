/*
 * stack_tree.c
 *	  Building and ordering prefix trees of stacks.
 *
 * Finding a node needs its parent, so in a large tree the cache misses of one
 * stack come one after another.  To find many stacks, their branches are
 * descended in turn: a step that needs the index waits in a queue while its
 * slot, and then its node, are fetched.
 */
#include "postgres.h"

#include "core/sort.h"
#include "core/stack_tree.h"

static inline uint32
append_node(StackTree *tree, uint32 parent, uint32 item)
{
	check_limit(tree->count + 1, MAX_STACK_NODES, "distinct stack prefixes");
	array_reserve(tree->index.context, tree->nodes, tree->capacity, tree->count + 1);
	tree->nodes[tree->count] = (StackNode){parent, item};
	return tree->count++;
}

void
stack_tree_init(StackTree *tree)
{
	*tree = (StackTree){0};
	hash_index_init(&tree->index);
	append_node(tree, ROOT_NODE, NO_INDEX);
}

void
stack_tree_adopt(StackTree *tree, StackNode *nodes, uint32 count)
{
	tree->nodes = nodes;
	tree->count = tree->capacity = count;
	tree->lacks_index = true;
}

static pg_noinline void
index_branches(StackTree *tree)
{
	const StackNode *nodes = tree->nodes;
	uint32 count = tree->count;
	SortItem *branches = array_new(SortItem, count);
	uint32 nbranches = 0;

	foreach_index(node, count)
	{
		branches[nbranches] = (SortItem){
			hash_mix(tree->index.seed, pack_pair(nodes[node].parent, nodes[node].item)), node};
		nbranches += node > nodes[node].parent + 1;
	}
	hash_index_reserve(&tree->index, nbranches + nbranches / 8);
	foreach_index(i, nbranches)
	{
		HashProbe probe = hash_index_probe(&tree->index, branches[i].key);

		hash_index_prefetch(&tree->index, branches[Min(i + 2 * PREFETCH_STEPS, nbranches - 1)].key);
		while (hash_probe_next(&tree->index, &probe))
			continue;
		hash_index_insert(&tree->index, &probe, branches[i].index);
	}
	pfree(branches);
	tree->lacks_index = false;
}

/* Its entry is the node, or NO_INDEX. */
static inline HashProbe
probe_branch(StackTree *tree, uint32 parent, uint32 item)
{
	HashProbe probe;

	if (unlikely(tree->lacks_index))
		index_branches(tree);
	probe = hash_index_probe(&tree->index, hash_mix(tree->index.seed, pack_pair(parent, item)));
	while (hash_probe_next(&tree->index, &probe))
		if (tree->nodes[probe.entry].parent == parent && tree->nodes[probe.entry].item == item)
			break;
	return probe;
}

uint32
stack_tree_branch(StackTree *tree, uint32 parent, uint32 item)
{
	HashProbe probe;
	uint32 node;

	/* The newest node has no children yet, and this one will follow it. */
	if (parent == tree->count - 1)
		return append_node(tree, parent, item);

	probe = probe_branch(tree, parent, item);
	if (probe.entry != NO_INDEX)
		return probe.entry;
	node = append_node(tree, parent, item);
	hash_index_insert(&tree->index, &probe, node);
	return node;
}

uint32
stack_tree_find(StackTree *tree, uint32 parent, uint32 item)
{
	return stack_tree_follows(tree, parent, item) ? parent + 1
												  : probe_branch(tree, parent, item).entry;
}

/* Looking for a node of another tree, as "item" under "parent" in this one. */
typedef struct Step
{
	uint32 node;
	uint32 parent;
	uint32 item;
	uint32 hash;
} Step;

static inline Step
step_to(const StackTree *tree, uint32 node, uint32 parent, uint32 item)
{
	return (Step){node, parent, item, hash_mix(tree->index.seed, pack_pair(parent, item))};
}

void
stack_tree_find_all(StackTree *tree, const StackNode *nodes, uint32 count, const uint32 *items,
					uint32 *places)
{
	uint32 *first_children = array_zeroed(uint32, count); /* ROOT_NODE means none, in both */
	uint32 *next_siblings = array_new(uint32, count);
	Step *queue = array_new(Step, count); /* each node enters it at most once */
	uint32 head = 0;
	uint32 tail = 0;

	foreach_index_reverse(i, count - 1)
	{
		next_siblings[i + 1] = first_children[nodes[i + 1].parent];
		first_children[nodes[i + 1].parent] = i + 1;
	}
	for (uint32 node = ROOT_NODE, place = ROOT_NODE; continue_unless_interrupted();)
	{
		Step step;

		/* Go down for as long as nodes follow their parents, and queue every other way. */
		while (place != NO_INDEX && continue_unless_interrupted())
		{
			uint32 child = first_children[node];
			bool follows =
				child != ROOT_NODE && stack_tree_follows(tree, place, items[nodes[child].item]);

			places[node] = place;
			for (uint32 other = follows ? next_siblings[child] : child; other != ROOT_NODE;
				 other = next_siblings[other])
				queue[tail++] = step_to(tree, other, place, items[nodes[other].item]);
			node = child;
			place = follows ? place + 1 : NO_INDEX;
		}
		if (head == tail)
			break;
		if (tail - head > 2 * PREFETCH_STEPS)
		{
			uint32 near = hash_index_guess(&tree->index, queue[head + PREFETCH_STEPS].hash);

			hash_index_prefetch(&tree->index, queue[head + 2 * PREFETCH_STEPS].hash);
			__builtin_prefetch(&tree->nodes[Min(near, tree->count)]);
		}
		step = queue[head++];
		node = step.node;
		place = stack_tree_find(tree, step.parent, step.item);
	}
	pfree(queue);
	pfree(next_siblings);
	pfree(first_children);
}

static inline uint32
ranked_item(const StackNode *node, const uint32 *item_ranks)
{
	return item_ranks != NULL ? item_ranks[node->item] : node->item;
}

/* The number of used nodes in each subtree: 0 for a node that is not used. */
static uint32 *
subtree_sizes(const StackNode *nodes, uint32 count, const bool *used)
{
	uint32 *sizes = array_zeroed(uint32, count);

	foreach_index_reverse(node, count)
	{
		if (used != NULL && !used[node])
			continue;
		sizes[node]++;
		if (node != ROOT_NODE)
			sizes[nodes[node].parent] += sizes[node];
	}
	return sizes;
}

/*
 * How many nodes come between each node and its parent, in depth-first order.
 * For an only child, which most nodes are, that is none and needs no sorting.
 */
static uint32 *
gaps_after_parents(const StackNode *nodes, uint32 count, const uint32 *sizes,
				   const uint32 *item_ranks)
{
	uint32 *gaps = array_zeroed(uint32, count);
	uint32 *taken = array_zeroed(uint32, count);
	SortItem *siblings = array_new(SortItem, count);
	uint32 nsiblings = 0;

	foreach_index(node, count)
		if (node != ROOT_NODE && sizes[node] != 0 && sizes[node] + 1 != sizes[nodes[node].parent])
			siblings[nsiblings++] = (SortItem){ranked_item(&nodes[node], item_ranks), node};
	sort_items(siblings, nsiblings, NULL, NULL);

	foreach_index(i, nsiblings)
	{
		uint32 node = siblings[i].index;

		gaps[node] = taken[nodes[node].parent];
		taken[nodes[node].parent] += sizes[node];
	}
	pfree(siblings);
	pfree(taken);
	return gaps;
}

StackNode *
stack_nodes_sort(const StackNode *nodes, uint32 *count, const bool *used, const uint32 *item_ranks,
				 uint32 **ranks)
{
	uint32 *sizes = subtree_sizes(nodes, *count, used);
	uint32 *places = gaps_after_parents(nodes, *count, sizes, item_ranks);
	StackNode *sorted = array_new(StackNode, sizes[ROOT_NODE]);

	sorted[ROOT_NODE] = (StackNode){ROOT_NODE, NO_INDEX};
	foreach_index(node, *count)
	{
		uint32 parent = places[nodes[node].parent];

		if (sizes[node] == 0)
			places[node] = NO_INDEX;
		else if (node != ROOT_NODE)
		{
			places[node] += parent + 1;
			sorted[places[node]] = (StackNode){parent, ranked_item(&nodes[node], item_ranks)};
		}
	}
	*count = sizes[ROOT_NODE];
	*ranks = places;
	pfree(sizes);
	return sorted;
}

uint32 *
stack_nodes_depths(const StackNode *nodes, uint32 count)
{
	uint32 *depths = array_new(uint32, count);

	foreach_index(node, count)
		depths[node] = node == ROOT_NODE ? 0 : depths[nodes[node].parent] + 1;
	return depths;
}

void
stack_nodes_accumulate(const StackNode *nodes, uint32 count, int64 *values)
{
	foreach_index_reverse(node, count)
	{
		if (node != ROOT_NODE)
			values[nodes[node].parent] += values[node];
	}
}

int64 *
stack_nodes_totals(const StackNode *nodes, uint32 count, const int64 *self)
{
	int64 *totals = array_copy(int64, self, count);

	stack_nodes_accumulate(nodes, count, totals);
	return totals;
}
