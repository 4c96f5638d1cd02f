/*
 * tally.c
 *	  Flat and cumulative sums over a tree of stacks.
 *
 * A key is credited with a whole subtree where it first appears on the path
 * from the root, so the work follows the nodes, not samples times depth.
 */
#include "postgres.h"

#include "core/reader.h"
#include "ops/tally.h"

Tally
tally_tree(const StackNode *nodes, uint32 nnodes, int64 *self, const Frames *keys, uint32 nkeys)
{
	Tally tally = {array_zeroed(int64, nkeys), array_zeroed(int64, nkeys)};
	uint32 *subtree_ends = array_zeroed(uint32, nnodes);
	uint32 *credited_until = array_zeroed(uint32, nkeys);
	int64 *totals = self;

	foreach_index(node, nnodes)
	{
		if (node != ROOT_NODE)
			tally.flat[keys->items[keys->first[nodes[node].item + 1] - 1]] += self[node];
	}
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
		uint32 item = nodes[node].item;

		if (node == ROOT_NODE)
			continue;
		for (uint32 frame = keys->first[item]; frame < keys->first[item + 1]; frame++)
		{
			uint32 key = keys->items[frame];

			if (node >= credited_until[key])
			{
				tally.cum[key] += totals[node];
				credited_until[key] = subtree_ends[node];
			}
		}
	}
	pfree(subtree_ends);
	pfree(credited_until);
	return tally;
}

Tally
tally_column(Column column, const Frames *keys, uint32 nkeys)
{
	Profile *profile = column.profile;

	profile_load(profile, PART_STACKS);
	return tally_tree(profile->nodes, profile->nnodes, column_self(column, NULL, profile->nnodes),
					  keys, nkeys);
}
