/*
 * trunk.c
 *	  The heavy part of a sum of call trees.
 */
#include "postgres.h"

#include "core/copier.h"
#include "nodes/pg_list.h"
#include "ops/tree_cut.h"
#include "ops/trunk.h"
#include "port/pg_bitutils.h"
#include "utils/memutils.h"

/* Each tree names so many nodes for each that is shown. */
#define MARGIN 4

#define MAX_KEPT_BYTES ((size_t) 128 << 20)

/* Weights are counted in bins, eight to each power of two. */
#define BIN_BITS 3
#define NBINS (64 << BIN_BITS)

typedef struct WeighedTree
{
	Side side;
	const StackNode *nodes;
	uint32 nnodes;
	const uint32 *locations; /* the trunk's, for each item */
	int64 *totals;
} WeighedTree;

struct Trunk
{
	uint32 max_nodes;
	ProfileBuilder *builder; /* with a sample type for each side */
	uint32 other;			 /* the location of that name */
	int64 totals[NSIDES];
	int64 most_left_out[NSIDES];

	MemoryContext kept_context; /* NULL once it has grown too large */
	List *kept;

	/* By node, from the first weighing on.  The rest is that of the children outside the trunk. */
	int64 *self[NSIDES];
	int64 *rest[NSIDES];
	bool has_calls_from_other;
};

Trunk *
trunk_create(uint32 max_nodes)
{
	Trunk *trunk = palloc0(sizeof(Trunk));

	trunk->max_nodes = max_nodes;
	trunk->builder = builder_create(BUILDER_KEEP_SAMPLES);
	for (int side = 0; side < NSIDES; side++)
		builder_add_sample_type(trunk->builder, (ValueType){SLICE(""), SLICE("")});
	trunk->other = builder_named_location(trunk->builder, OTHER_NAME);
	trunk->kept_context =
		AllocSetContextCreate(CurrentMemoryContext, "pprof trees", ALLOCSET_DEFAULT_SIZES);
	return trunk;
}

/* Its locations and totals are allocated in "context". */
static WeighedTree
weighed_tree(Trunk *trunk, Side side, Column column, MemoryContext context)
{
	const Profile *profile = column.profile;
	Frames *frames = frames_stored(column.profile);
	WeighedTree tree = {side, profile->nodes, profile->nnodes};
	MemoryContext caller;

	copy_frames_by_name(trunk->builder, profile, frames);
	caller = MemoryContextSwitchTo(context);
	tree.locations = array_copy(uint32, frames->items, profile->nlocations);
	tree.totals = column_self(column, NULL, tree.nnodes);
	MemoryContextSwitchTo(caller);
	stack_nodes_accumulate(tree.nodes, tree.nnodes, tree.totals);
	return tree;
}

static inline int
bin_of(int64 weight)
{
	int shift = pg_leftmost_one_pos64(weight | 1 << BIN_BITS) - BIN_BITS;

	return (shift << BIN_BITS) + (int) (weight >> shift);
}

static int64
least_in_bin(int bin)
{
	int shift = Max((bin >> BIN_BITS) - 1, 0);

	return (int64) (bin - (shift << BIN_BITS)) << shift;
}

/* A weight that so many nodes reach, and not many more; at least 1. */
static int64
weight_reached_by(const WeighedTree *tree, uint64 count)
{
	uint32 bins[NBINS] = {0};
	uint64 reached = 0;
	int bin = NBINS;

	foreach_index(node, tree->nnodes)
		bins[bin_of(tree->totals[node])]++;
	while (bin > 1 && reached < count)
		reached += bins[--bin];
	return least_in_bin(bin);
}

static void
keep_tree(Trunk *trunk, WeighedTree tree)
{
	MemoryContext caller = MemoryContextSwitchTo(trunk->kept_context);

	tree.nodes = array_copy(StackNode, tree.nodes, tree.nnodes);
	trunk->kept = lappend(trunk->kept, array_copy(WeighedTree, &tree, 1));
	MemoryContextSwitchTo(caller);
	if (MemoryContextMemAllocated(trunk->kept_context, false) > MAX_KEPT_BYTES)
	{
		MemoryContextDelete(trunk->kept_context);
		trunk->kept_context = NULL;
	}
}

void
trunk_widen(Trunk *trunk, Side side, Column column)
{
	WeighedTree tree =
		weighed_tree(trunk, side, column,
					 trunk->kept_context != NULL ? trunk->kept_context : CurrentMemoryContext);
	int64 least = weight_reached_by(&tree, (uint64) trunk->max_nodes * MARGIN);
	uint32 *places = array_new(uint32, tree.nnodes);
	int64 most_left_out = 0;

	places[ROOT_NODE] = ROOT_NODE;
	foreach_index(node, tree.nnodes)
	{
		if (likely(tree.totals[node] < least))
			most_left_out = Max(most_left_out, tree.totals[node]);
		else if (node != ROOT_NODE)
			places[node] = builder_push(trunk->builder, places[tree.nodes[node].parent],
										tree.locations[tree.nodes[node].item]);
	}
	pfree(places);
	trunk->totals[side] += tree.totals[ROOT_NODE];
	trunk->most_left_out[side] += most_left_out;
	if (trunk->kept_context != NULL)
		keep_tree(trunk, tree);
}

static void
weigh(Trunk *trunk, const WeighedTree *tree)
{
	StackTree *stacks = &trunk->builder->stacks;
	uint32 *places = array_new(uint32, tree->nnodes);
	int64 *self = trunk->self[tree->side];

	places[ROOT_NODE] = ROOT_NODE;
	self[ROOT_NODE] += tree->totals[ROOT_NODE];
	foreach_index(i, tree->nnodes - 1)
	{
		uint32 node = i + 1;
		uint32 parent = places[tree->nodes[node].parent];

		places[node] = NO_INDEX;
		if (parent == NO_INDEX || tree->totals[node] == 0)
			continue;
		places[node] = stack_tree_find(stacks, parent, tree->locations[tree->nodes[node].item]);
		self[parent] -= tree->totals[node];
		if (places[node] != NO_INDEX)
			self[places[node]] += tree->totals[node];
		else
			trunk->rest[tree->side][parent] += tree->totals[node];
		trunk->has_calls_from_other |= stacks->nodes[parent].item == trunk->other;
	}
	pfree(places);
}

bool
trunk_weigh_kept_trees(Trunk *trunk)
{
	ListCell *cell;

	for (int side = 0; side < NSIDES; side++)
	{
		trunk->self[side] = array_zeroed(int64, trunk->builder->stacks.count);
		trunk->rest[side] = array_zeroed(int64, trunk->builder->stacks.count);
	}
	if (trunk->kept_context == NULL)
		return false;
	foreach(cell, trunk->kept)
		weigh(trunk, lfirst(cell));
	MemoryContextDelete(trunk->kept_context);
	return true;
}

void
trunk_weigh(Trunk *trunk, Side side, Column column)
{
	WeighedTree tree = weighed_tree(trunk, side, column, CurrentMemoryContext);

	weigh(trunk, &tree);
}

/* By shares, as the cut goes.  It never chooses an (other), which joins what is cut. */
static bool
has_enough_heavy_nodes(const Trunk *trunk, const Column *sides)
{
	const StackTree *stacks = &trunk->builder->stacks;
	double *weights = array_zeroed(double, stacks->count);
	double most_left_out = 0;
	uint32 count = 0;

	for (int side = 0; side < NSIDES; side++)
	{
		if (trunk->totals[side] == 0)
			continue;
		tree_add_shares(stacks, column_self(sides[side], NULL, stacks->count), weights);
		most_left_out += (double) trunk->most_left_out[side] / (double) trunk->totals[side];
	}
	foreach_index(node, stacks->count)
		count += weights[node] > most_left_out && stacks->nodes[node].item != trunk->other;
	return most_left_out == 0 || count > trunk->max_nodes;
}

/* A flame graph makes one node of such names, and two light nodes may make a heavy one. */
static bool
has_names_that_show_alike(Profile *profile)
{
	return frames_shown(profile)->names.count != profile->nlocations;
}

bool
trunk_finish(Trunk *trunk, Column *sides)
{
	ProfileBuilder *builder = trunk->builder;
	uint32 no_labels = builder_label_set(builder, NULL, 0);
	uint32 count = builder->stacks.count;
	Profile *profile;

	foreach_index(node, count)
	{
		int64 self[] = {trunk->self[SIDE_BASE][node], trunk->self[SIDE_OTHER][node]};
		int64 rest[] = {trunk->rest[SIDE_BASE][node], trunk->rest[SIDE_OTHER][node]};

		builder_sample(builder, node, no_labels, self);
		if (rest[SIDE_BASE] > 0 || rest[SIDE_OTHER] > 0)
			builder_sample(builder, builder_push(builder, node, trunk->other), no_labels, rest);
	}
	profile = builder_result(builder);
	for (int side = 0; side < NSIDES; side++)
		sides[side] = trunk->totals[side] > 0 ? (Column){profile, side} : (Column){NULL, -1};
	return !trunk->has_calls_from_other && !has_names_that_show_alike(profile) &&
		   has_enough_heavy_nodes(trunk, sides);
}
