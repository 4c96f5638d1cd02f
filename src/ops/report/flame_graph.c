/*
 * flame_graph.c
 *	  The call tree of one profile, or of two at once, cut to a size.
 */
#include "postgres.h"

#include "core/text.h"
#include "ops/report/flame_graph.h"
#include "ops/report/tree_cut.h"

/* Appends (other) to the names, so that it sorts last, and points the frames of that name there. */
static StringTable
append_other_name(StringTable names, const Column *sides, Frames **frames)
{
	StringTable all = {array_new(Slice, names.count + 1), names.count + 1};
	uint32 existing = string_table_search(names, OTHER_NAME);

	foreach_index(name, names.count)
		all.items[name] = names.items[name];
	all.items[names.count] = OTHER_NAME;

	for (int side = 0; side < NSIDES; side++)
	{
		if (frames[side] == NULL || existing == NO_INDEX)
			continue;
		foreach_index(frame, frames[side]->first[sides[side].profile->nlocations])
		{
			if (frames[side]->items[frame] == existing)
				frames[side]->items[frame] = names.count;
		}
	}
	return all;
}

static void
check_not_negative(const StackTree *tree, StringTable names, const int64 *self)
{
	foreach_index(node, tree->count)
	{
		if (likely(self[node] >= 0))
			continue;
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("a flame graph cannot show negative values"),
				node == ROOT_NODE
					? errdetail("The empty stack has the value %lld.", (long long) self[node])
					: errdetail("A stack that ends in \"%s\" has the value %lld.",
								text_for_message(text_stored(names.items[tree->nodes[node].item])),
								(long long) self[node]),
				errhint("To see a difference, pass both profiles to pprof_flamegraph_diff, "
						"or one as the base of pprof_to_svg."));
	}
}

FlameGraph
flame_graph_build(const Column *sides, uint32 max_nodes)
{
	Frames *frames[NSIDES];
	StringTable names = append_other_name(columns_shared_frames(sides, frames), sides, frames);
	StackTree whole;
	StackTree cut;
	uint32 *node_maps[NSIDES] = {0};
	int64 *self[NSIDES] = {0};
	double *weights;
	uint32 *places;
	uint32 *ranks;
	FlameGraph graph = {.tree.names = names};

	stack_tree_init(&whole);
	for (int side = 0; side < NSIDES; side++)
	{
		if (frames[side] != NULL)
			node_maps[side] = call_tree_push_all(&whole, sides[side].profile, frames[side]);
	}

	weights = array_zeroed(double, whole.count);
	for (int side = 0; side < NSIDES; side++)
	{
		if (frames[side] == NULL)
			continue;
		self[side] = column_self(sides[side], node_maps[side], whole.count);
		check_not_negative(&whole, names, self[side]);
		tree_add_shares(&whole, self[side], weights);
	}
	places = tree_cut(&whole, weights, max_nodes, names.count - 1, &cut);

	graph.tree.nnodes = cut.count;
	graph.tree.nodes = stack_nodes_sort(cut.nodes, &graph.tree.nnodes, NULL, NULL, &ranks);
	graph.tree.depths = stack_nodes_depths(graph.tree.nodes, graph.tree.nnodes);
	for (int side = 0; side < NSIDES; side++)
	{
		graph.self[side] = array_zeroed(int64, cut.count);
		if (self[side] != NULL)
		{
			foreach_index(node, whole.count)
				graph.self[side][ranks[places[node]]] += self[side][node];
		}
		graph.totals[side] =
			stack_nodes_totals(graph.tree.nodes, graph.tree.nnodes, graph.self[side]);
	}
	return graph;
}
