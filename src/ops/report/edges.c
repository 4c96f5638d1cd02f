/*
 * edges.c
 *	  Who calls whom, and at what cost.
 *
 * Each node of the call tree is one call, so the edges are a tally of that
 * tree with (caller, callee) for the key.
 */
#include "postgres.h"

#include "core/call_tree.h"
#include "core/reader.h"
#include "core/sort.h"
#include "ops/report/edges.h"
#include "ops/report/tally.h"

/*
 * Replaces each node's name with the number of its call, and returns the
 * calls as packed pairs of names, in order.  The root's name is NO_INDEX.
 */
static uint64 *
number_calls(CallTree *tree, uint32 *ncalls)
{
	SortItem *order = array_new(SortItem, tree->nnodes);
	uint64 *calls = array_new(uint64, tree->nnodes);

	foreach_index(node, tree->nnodes)
	{
		StackNode callee = tree->nodes[node];

		order[node] = (SortItem){pack_pair(tree->nodes[callee.parent].item, callee.item), node};
	}
	sort_items(order, tree->nnodes, NULL, NULL);

	*ncalls = 0;
	foreach_index(i, tree->nnodes)
	{
		if (i == 0 || order[i].key != order[i - 1].key)
			calls[(*ncalls)++] = order[i].key;
		tree->nodes[order[i].index].item = *ncalls - 1;
	}
	pfree(order);
	return calls;
}

/* Keys under which each of "count" items stands for itself. */
static Frames
identity_keys(uint32 count)
{
	uint32 *numbers = array_new(uint32, count + 1);

	foreach_index(i, count + 1)
		numbers[i] = i;
	return (Frames){.first = numbers, .items = numbers};
}

Edges
profile_edges(Column column)
{
	CallTree *tree = call_tree_build(column.profile, frames_shown(column.profile));
	int64 *self = call_tree_self(tree, profile_values(column.profile, column.type));
	uint32 ncalls;
	uint64 *calls = number_calls(tree, &ncalls);
	Frames keys = identity_keys(ncalls);
	Tally tally = tally_tree(tree->nodes, tree->nnodes, self, &keys, ncalls);
	SortItem *order = array_new(SortItem, ncalls);
	Edges edges = {0};

	foreach_index(call, ncalls)
	{
		if (tally.cum[call] != 0 && calls[call] >> 32 != NO_INDEX)
			order[edges.count++] = (SortItem){sort_key_descending(llabs(tally.cum[call])), call};
	}
	sort_items(order, edges.count, NULL, NULL);

	edges.rows = array_new(Edge, edges.count);
	foreach_index(i, edges.count)
	{
		uint32 call = order[i].index;

		edges.rows[i] = (Edge){
			.caller = tree->names.items[calls[call] >> 32],
			.callee = tree->names.items[(uint32) calls[call]],
			.value = tally.cum[call],
		};
	}
	return edges;
}
