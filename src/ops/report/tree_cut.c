/*
 * tree_cut.c
 *	  Cuts a tree of stacks down to its heaviest nodes.
 *
 * The kept tree grows from the root, always by the heaviest node next to it,
 * so only the kept nodes and their children are ever put in order.
 */
#include "postgres.h"

#include "core/sort.h"
#include "lib/binaryheap.h"
#include "ops/report/column.h"
#include "ops/report/tree_cut.h"

typedef struct Growth
{
	const StackNode *nodes;
	const double *weights;
	uint32 other_item;
	uint32 *first_child; /* these two link the nodes that weigh something */
	uint32 *next_sibling;
	uint32 *children_left; /* how many of each node's children are not kept */
	uint32 *turns;		   /* when each node was kept, or NO_INDEX */
	uint32 nkept;
	binaryheap *candidates;
} Growth;

void
tree_add_shares(const StackTree *tree, const int64 *self, double *weights)
{
	int64 *totals = stack_nodes_totals(tree->nodes, tree->count, self);

	if (totals[ROOT_NODE] > 0)
	{
		foreach_index(node, tree->count)
			weights[node] += (double) totals[node] / (double) totals[ROOT_NODE];
	}
	pfree(totals);
}

/* The heavier node is greater.  Ties finish one stack before they start the next. */
static int
compare_candidates(Datum a_datum, Datum b_datum, void *arg)
{
	const Growth *growth = arg;
	uint32 a = DatumGetUInt32(a_datum);
	uint32 b = DatumGetUInt32(b_datum);

	RETURN_IF_ORDERED(growth->weights[a], growth->weights[b]);
	RETURN_IF_ORDERED(growth->turns[growth->nodes[a].parent],
					  growth->turns[growth->nodes[b].parent]);
	RETURN_IF_ORDERED(growth->nodes[b].item, growth->nodes[a].item);
	return 0;
}

static void
link_children(Growth *growth, uint32 nnodes)
{
	foreach_index(node, nnodes)
	{
		uint32 parent = growth->nodes[node].parent;

		if (node == ROOT_NODE || growth->weights[node] == 0)
			continue;
		growth->next_sibling[node] = growth->first_child[parent];
		growth->first_child[parent] = node;
		growth->children_left[parent]++;
	}
}

static void
keep_node(Growth *growth, uint32 node)
{
	growth->turns[node] = growth->nkept++;
	for (uint32 child = growth->first_child[node]; child != NO_INDEX;
		 child = growth->next_sibling[child])
	{
		CHECK_FOR_INTERRUPTS();

		/* What an earlier cut left behind joins what this one does. */
		if (growth->nodes[child].item != growth->other_item || growth->children_left[child] > 0)
			binaryheap_add(growth->candidates, UInt32GetDatum(child));
	}
}

/* Returns NO_INDEX for each node that does not fit. */
static uint32 *
choose_nodes(const StackTree *tree, const double *weights, uint32 max_nodes, uint32 other_item)
{
	Growth growth = {
		.nodes = tree->nodes,
		.weights = weights,
		.other_item = other_item,
		.first_child = array_of_no_index(tree->count),
		.next_sibling = array_new(uint32, tree->count),
		.children_left = array_zeroed(uint32, tree->count),
		.turns = array_of_no_index(tree->count),
	};
	uint32 size = 2; /* the root and its (other) */

	growth.candidates = binaryheap_allocate((int) tree->count, compare_candidates, &growth);
	link_children(&growth, tree->count);
	keep_node(&growth, ROOT_NODE);
	while (!binaryheap_empty(growth.candidates))
	{
		uint32 node = DatumGetUInt32(binaryheap_remove_first(growth.candidates));

		CHECK_FOR_INTERRUPTS();

		/* A last child takes the place of its parent's (other), and may need its own. */
		if (--growth.children_left[tree->nodes[node].parent] > 0)
			size++;
		if (growth.children_left[node] > 0)
			size++;
		if (size > max_nodes)
			break;
		keep_node(&growth, node);
	}
	binaryheap_free(growth.candidates);
	pfree(growth.first_child);
	pfree(growth.next_sibling);
	pfree(growth.children_left);
	return growth.turns;
}

uint32 *
tree_cut(const StackTree *tree, const double *weights, uint32 max_nodes, uint32 other_item,
		 StackTree *result)
{
	uint32 *places = array_zeroed(uint32, tree->count);
	const uint32 *turns = NULL;

	stack_tree_init(result);
	if (max_nodes == 1)
		return places;
	if (tree->count > max_nodes)
		turns = choose_nodes(tree, weights, max_nodes, other_item);

	foreach_index(node, tree->count)
	{
		uint32 parent = tree->nodes[node].parent;

		if (node == ROOT_NODE || weights[node] == 0)
			continue;
		if (turns == NULL || turns[node] != NO_INDEX)
			places[node] = stack_tree_push(result, places[parent], tree->nodes[node].item);
		else if (turns[parent] != NO_INDEX)
			places[node] = stack_tree_push(result, places[parent], other_item);
		else
			places[node] = places[parent];
	}
	return places;
}
