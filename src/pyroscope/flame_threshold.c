/*
 * flame_threshold.c
 *	  Pyroscope's cut of a flame graph.
 */
#include "postgres.h"

#include "ops/report/tree_cut.h"
#include "pyroscope/flame_threshold.h"

/* Each node may need an (other) too, but a large graph would take twice as long with them all. */
#define MOST_EXTRA_NODES 2048

uint32
flame_threshold_room(uint32 rank)
{
	return Min((uint64) rank + Min(rank, MOST_EXTRA_NODES) + 2, NO_NODE_LIMIT);
}

/* The root and what has been cut already weigh nothing. */
static int64 *
weigh_nodes(const FlameGraph *graph, uint32 other_item)
{
	int64 *weights = array_zeroed(int64, graph->tree.nnodes);

	foreach_index(node, graph->tree.nnodes)
		if (node != ROOT_NODE && graph->tree.nodes[node].item != other_item)
			weights[node] = Max(graph->totals[SIDE_BASE][node], graph->totals[SIDE_OTHER][node]);
	return weights;
}

/* The greatest weight that so many nodes reach, but at least 1; found bit by bit. */
static int64
weight_of_rank(const int64 *weights, uint32 count, uint32 rank)
{
	int64 found = 0;

	foreach_index_reverse(bit, 63)
	{
		int64 tried = found | INT64CONST(1) << bit;
		uint32 reaching = 0;

		for (uint32 node = 0; node < count; node++)
			reaching += weights[node] >= tried;
		if (reaching >= rank)
			found = tried;
	}
	return Max(found, 1);
}

FlameGraph
flame_threshold_cut(FlameGraph graph, uint32 rank)
{
	const CallTree *whole = &graph.tree;
	uint32 other_item = whole->names.count - 1;
	const int64 *weights = weigh_nodes(&graph, other_item);
	int64 threshold = weight_of_rank(weights, whole->nnodes, rank);
	uint32 *places = array_zeroed(uint32, whole->nnodes);
	FlameGraph result = {.tree.names = whole->names};
	StackTree cut;
	uint32 *ranks;

	stack_tree_init(&cut);
	foreach_index(node, whole->nnodes)
	{
		uint32 parent = places[whole->nodes[node].parent];

		if (node == ROOT_NODE || cut.nodes[parent].item == other_item)
			places[node] = parent;
		else
			places[node] = stack_tree_push(
				&cut, parent, weights[node] >= threshold ? whole->nodes[node].item : other_item);
	}

	result.tree.nnodes = cut.count;
	result.tree.nodes = stack_nodes_sort(cut.nodes, &result.tree.nnodes, NULL, NULL, &ranks);
	result.tree.depths = stack_nodes_depths(result.tree.nodes, result.tree.nnodes);
	for (int side = 0; side < NSIDES; side++)
	{
		result.self[side] = array_zeroed(int64, cut.count);
		foreach_index(node, whole->nnodes)
			result.self[side][ranks[places[node]]] += graph.self[side][node];
		result.totals[side] = stack_nodes_totals(result.tree.nodes, cut.count, result.self[side]);
	}
	return result;
}
