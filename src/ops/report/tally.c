/*
 * tally.c
 *	  Flat and cumulative sums over a tree of stacks.
 *
 * A key is credited with a whole subtree where it first appears on the path
 * from the root, so the work follows the nodes, not samples times depth.
 */
#include "postgres.h"

#include "core/reader.h"
#include "ops/report/tally.h"

/* A node in depth-first order. */
typedef struct Subtree
{
	uint32 item;
	uint32 end; /* the place after its last descendant */
	int64 total;
} Subtree;

static Tally
tally_flat(const StackNode *nodes, uint32 nnodes, const int64 *self, const Frames *keys,
		   uint32 nkeys)
{
	Tally tally = {array_zeroed(int64, nkeys), array_zeroed(int64, nkeys)};

	foreach_index(node, nnodes)
	{
		if (node != ROOT_NODE)
			tally.flat[keys->items[keys->first[nodes[node].item + 1] - 1]] += self[node];
	}
	return tally;
}

static inline void
credit(int64 *cum, uint32 *credited_until, const Frames *keys, uint32 place, Subtree subtree)
{
	for (uint32 frame = keys->first[subtree.item]; frame < keys->first[subtree.item + 1]; frame++)
	{
		uint32 key = keys->items[frame];

		if (place >= credited_until[key])
		{
			cum[key] += subtree.total;
			credited_until[key] = subtree.end;
		}
	}
}

Tally
tally_tree(const StackNode *nodes, uint32 nnodes, int64 *self, const Frames *keys, uint32 nkeys)
{
	Tally tally = tally_flat(nodes, nnodes, self, keys, nkeys);
	uint32 *subtree_ends = array_zeroed(uint32, nnodes);
	uint32 *credited_until = array_zeroed(uint32, nkeys);
	int64 *totals = self;

	foreach_index_reverse(node, nnodes)
	{
		uint32 parent = nodes[node].parent;

		if (node == ROOT_NODE)
			break;
		subtree_ends[node] = Max(subtree_ends[node], node + 1);
		subtree_ends[parent] = Max(subtree_ends[parent], subtree_ends[node]);
		totals[parent] += totals[node];
	}
	foreach_index(node, nnodes)
	{
		if (node != ROOT_NODE)
			credit(tally.cum, credited_until, keys, node,
				   (Subtree){nodes[node].item, subtree_ends[node], totals[node]});
	}
	pfree(subtree_ends);
	pfree(credited_until);
	return tally;
}

/* Without the root, and without what has no value.  Siblings stay as they come, which saves a sort.
 */
static Subtree *
subtrees_depth_first(const StackNode *nodes, uint32 nnodes, int64 *totals, uint32 *count)
{
	uint32 *sizes = array_zeroed(uint32, nnodes);
	uint32 *next_places = sizes;
	Subtree *subtrees;

	foreach_index_reverse(node, nnodes)
	{
		if (node == ROOT_NODE)
			break;
		sizes[node] += (sizes[node] | totals[node]) != 0;
		sizes[nodes[node].parent] += sizes[node];
		totals[nodes[node].parent] += totals[node];
	}
	*count = sizes[ROOT_NODE];
	subtrees = array_new(Subtree, *count);
	next_places[ROOT_NODE] = 0;
	foreach_index(node, nnodes)
	{
		uint32 place = next_places[nodes[node].parent];
		uint32 end = place + sizes[node];

		if (node == ROOT_NODE || end == place)
			continue;
		subtrees[place] = (Subtree){nodes[node].item, end, totals[node]};
		next_places[nodes[node].parent] = end;
		next_places[node] = place + 1;
	}
	pfree(sizes);
	return subtrees;
}

Tally
tally_unordered_tree(const StackNode *nodes, uint32 nnodes, int64 *self, const Frames *keys,
					 uint32 nkeys)
{
	Tally tally = tally_flat(nodes, nnodes, self, keys, nkeys);
	uint32 *credited_until = array_zeroed(uint32, nkeys);
	uint32 count;
	Subtree *subtrees = subtrees_depth_first(nodes, nnodes, self, &count);

	foreach_index(place, count)
		credit(tally.cum, credited_until, keys, place, subtrees[place]);
	pfree(subtrees);
	pfree(credited_until);
	return tally;
}

Tally
tally_column(Column column, const Frames *keys, uint32 nkeys)
{
	Profile *profile = column.profile;
	int64 *self;

	profile_load(profile, PART_STACKS);
	self = column_self(column, NULL, profile->nnodes);
	if (profile->reader == NULL)
		return tally_unordered_tree(profile->nodes, profile->nnodes, self, keys, nkeys);
	return tally_tree(profile->nodes, profile->nnodes, self, keys, nkeys);
}
