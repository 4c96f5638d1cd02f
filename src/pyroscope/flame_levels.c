/*
 * flame_levels.c
 *	  A flame graph as Pyroscope's clients read it.
 */
#include "postgres.h"

#include "core/text.h"
#include "core/varint.h"
#include "ops/report/tree_cut.h"
#include "pyroscope/flame_levels.h"

/* Beside a real "other" the cut keeps our name, since readers take siblings of one name for one. */
static Slice *
node_names(const CallTree *tree, Slice root)
{
	Slice *names = array_new(Slice, tree->nnodes);
	bool *calls_other = array_zeroed(bool, tree->nnodes);

	names[ROOT_NODE] = root;
	foreach_index(node, tree->nnodes)
	{
		uint32 parent = tree->nodes[node].parent;

		if (node == ROOT_NODE)
			continue;
		names[node] = tree->names.items[tree->nodes[node].item];
		if (slice_equal(names[node], PYROSCOPE_OTHER_NAME))
			calls_other[parent] = true;
		else if (slice_equal(names[node], OTHER_NAME) && !calls_other[parent])
			names[node] = PYROSCOPE_OTHER_NAME;
	}
	return names;
}

/* A node's children start at its left edge plus its self. */
static int64 *
left_edges(const FlameGraph *graph, Side side)
{
	const CallTree *tree = &graph->tree;
	int64 *edges = array_zeroed(int64, tree->nnodes);
	int64 *next_child = array_new(int64, tree->nnodes);

	foreach_index(node, tree->nnodes)
	{
		if (node != ROOT_NODE)
		{
			edges[node] = next_child[tree->nodes[node].parent];
			next_child[tree->nodes[node].parent] += graph->totals[side][node];
		}
		next_child[node] = edges[node] + graph->self[side][node];
	}
	return edges;
}

/* The nodes by depth, and from left to right. */
static uint32 *
level_order(const CallTree *tree, uint32 nlevels)
{
	uint32 *next = array_zeroed(uint32, nlevels + 1);
	uint32 *order = array_new(uint32, tree->nnodes);

	foreach_index(node, tree->nnodes)
		next[tree->depths[node] + 1]++;
	foreach_index(level, nlevels)
		next[level + 1] += next[level];
	foreach_index(node, tree->nnodes)
		order[next[tree->depths[node]]++] = node;
	return order;
}

FlameLevels
flame_levels(const FlameGraph *graph, int nsides)
{
	const CallTree *tree = &graph->tree;
	const Slice *names = node_names(tree, SLICE("total"));
	const int64 *edges[NSIDES] = {left_edges(graph, SIDE_BASE), left_edges(graph, SIDE_OTHER)};
	int64 reached[NSIDES] = {0};
	FlameLevels levels = {.values = array_new(int64, (size_t) tree->nnodes * (3 * nsides + 1))};
	size_t count = 0;
	const uint32 *order;
	StringPool pool;

	foreach_index(node, tree->nnodes)
		levels.nlevels = Max(levels.nlevels, tree->depths[node] + 1);
	levels.starts = array_zeroed(size_t, levels.nlevels + 1);
	order = level_order(tree, levels.nlevels);
	string_pool_init(&pool);
	foreach_index(i, tree->nnodes)
	{
		uint32 node = order[i];
		bool is_first = i == 0 || tree->depths[order[i - 1]] != tree->depths[node];

		for (int side = 0; side < Min(nsides, NSIDES); side++)
		{
			levels.values[count++] = edges[side][node] - (is_first ? 0 : reached[side]);
			levels.values[count++] = graph->totals[side][node];
			levels.values[count++] = graph->self[side][node];
			reached[side] = edges[side][node] + graph->totals[side][node];
			levels.max_self = Max(levels.max_self, graph->self[side][node]);
		}
		levels.values[count++] = string_pool_add(&pool, names[node]);
		levels.starts[tree->depths[node] + 1] = count;
	}
	levels.names = pool.strings;
	return levels;
}

Slice
flame_tree_bytes(const FlameGraph *graph)
{
	const CallTree *tree = &graph->tree;
	const Slice *names = node_names(tree, SLICE(""));
	uint32 *children = array_zeroed(uint32, tree->nnodes);
	StringInfo bytes = makeStringInfo();

	if (tree->nnodes == 1)
		return SLICE("");
	foreach_index(node, tree->nnodes)
		children[tree->nodes[node].parent] += node != ROOT_NODE;
	foreach_index(node, tree->nnodes)
	{
		put_string(bytes, text_stored(names[node]));
		put_varint(bytes, graph->self[SIDE_BASE][node]);
		put_varint(bytes, children[node]);
	}
	return buffer_contents(bytes);
}
