/*
 * flame_candidates.c
 *	  The heavy part of a sum of call trees.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/builder.h"
#include "core/damage.h"
#include "core/text.h"
#include "nodes/pg_list.h"
#include "ops/report/flame_candidates.h"
#include "ops/report/tree_cut.h"
#include "port/pg_bitutils.h"
#include "utils/memutils.h"

/* Each tree names so many nodes for each that is shown. */
#define MARGIN 4

/* The first of the names. */
#define OTHER 0

#define MAX_KEPT_BYTES ((size_t) 128 << 20)

/* Weights are counted in bins, eight to each power of two. */
#define BIN_BITS 3
#define NBINS ((64 - BIN_BITS) << BIN_BITS)

typedef struct WeighedTree
{
	Side side;
	const StackNode *nodes;
	uint32 nnodes;
	uint32 *names; /* the trunk's, for each item */
	int64 *totals;
} WeighedTree;

struct Trunk
{
	uint32 max_nodes;
	StringPool names;
	StackTree stacks;
	bool is_in_doubt; /* whatever the weights say */
	int64 totals[NSIDES];
	int64 most_left_out[NSIDES];

	MemoryContext kept_context; /* NULL once it has grown too large */
	List *kept;

	/* By node, from the first weighing on.  The rest is that of the children outside the trunk. */
	int64 *self[NSIDES];
	int64 *rest[NSIDES];
};

Trunk *
trunk_create(uint32 max_nodes, bool keeps_trees)
{
	Trunk *trunk = palloc0(sizeof(Trunk));

	trunk->max_nodes = max_nodes;
	string_pool_init(&trunk->names);
	string_pool_add(&trunk->names, OTHER_NAME);
	stack_tree_init(&trunk->stacks);
	if (keeps_trees)
		trunk->kept_context =
			AllocSetContextCreate(CurrentMemoryContext, "pprof trees", ALLOCSET_DEFAULT_SIZES);
	return trunk;
}

/* Its names and totals are allocated in "context". */
static WeighedTree
weighed_tree(Trunk *trunk, Side side, Column column, MemoryContext context)
{
	const Profile *profile = column.profile;
	const Frames *frames = frames_stored(column.profile);
	MemoryContext caller = MemoryContextSwitchTo(context);
	WeighedTree tree = {side, profile->nodes, profile->nnodes,
						array_new(uint32, profile->nlocations),
						column_self(column, NULL, profile->nnodes)};

	MemoryContextSwitchTo(caller);
	stack_nodes_accumulate(tree.nodes, tree.nnodes, tree.totals);
	foreach_index(item, profile->nlocations)
	{
		Slice name = frames->names.items[frames->items[frames->first[item]]];

		/* It may show as another does, and two light nodes would then make a heavy one. */
		trunk->is_in_doubt |= text_shown(name).data != name.data;
		tree.names[item] = string_pool_add(&trunk->names, name);
	}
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
			places[node] = stack_tree_push(&trunk->stacks, places[tree.nodes[node].parent],
										   tree.names[tree.nodes[node].item]);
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
	StackTree *stacks = &trunk->stacks;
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
		places[node] = stack_tree_find(stacks, parent, tree->names[tree->nodes[node].item]);
		self[parent] -= tree->totals[node];
		if (places[node] != NO_INDEX)
			self[places[node]] += tree->totals[node];
		else
			trunk->rest[tree->side][parent] += tree->totals[node];

		/* What is cut beside such a node would add to its weight. */
		trunk->is_in_doubt |= stacks->nodes[parent].item == OTHER;
	}
	pfree(places);
}

bool
trunk_start_weighing(Trunk *trunk)
{
	ListCell *cell;

	for (int side = 0; side < NSIDES; side++)
	{
		trunk->self[side] = array_zeroed(int64, trunk->stacks.count);
		trunk->rest[side] = array_zeroed(int64, trunk->stacks.count);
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
has_enough_heavy_nodes(const Trunk *trunk)
{
	const StackTree *stacks = &trunk->stacks;
	double *weights = array_zeroed(double, stacks->count);
	int64 *own = array_new(int64, stacks->count);
	double most_left_out = 0;
	uint32 count = 0;

	for (int side = 0; side < NSIDES; side++)
	{
		if (trunk->totals[side] == 0)
			continue;
		foreach_index(node, stacks->count)
			own[node] = trunk->self[side][node] + trunk->rest[side][node];
		tree_add_shares(stacks, own, weights);
		most_left_out += (double) trunk->most_left_out[side] / (double) trunk->totals[side];
	}
	foreach_index(node, stacks->count)
		count += weights[node] > most_left_out && stacks->nodes[node].item != OTHER;
	return most_left_out == 0 || count > trunk->max_nodes;
}

/* With a sample type for each side.  A profile may have more nodes than samples. */
static Profile *
trunk_as_profile(const Trunk *trunk)
{
	ProfileBuilder *builder = builder_create(BUILDER_KEEP_SAMPLES);
	uint32 no_labels = builder_label_set(builder, NULL, 0);
	uint32 other = builder_named_location(builder, OTHER_NAME);
	const StackNode *nodes = trunk->stacks.nodes;
	uint32 *places = array_zeroed(uint32, trunk->stacks.count);

	for (int side = 0; side < NSIDES; side++)
		builder_add_sample_type(builder, (ValueType){SLICE(""), SLICE("")});
	foreach_index(node, trunk->stacks.count)
	{
		int64 self[] = {trunk->self[SIDE_BASE][node], trunk->self[SIDE_OTHER][node]};
		int64 rest[] = {trunk->rest[SIDE_BASE][node], trunk->rest[SIDE_OTHER][node]};

		if (node != ROOT_NODE)
			places[node] = builder_push(
				builder, places[nodes[node].parent],
				builder_named_location(builder, trunk->names.strings.items[nodes[node].item]));
		if (self[SIDE_BASE] > 0 || self[SIDE_OTHER] > 0)
			builder_sample(builder, places[node], no_labels, self);
		if (rest[SIDE_BASE] > 0 || rest[SIDE_OTHER] > 0)
			builder_sample(builder, builder_push(builder, places[node], other), no_labels, rest);
	}
	return builder_result(builder);
}

bool
trunk_finish(Trunk *trunk, Column *sides)
{
	Profile *profile;

	if (trunk->is_in_doubt || !has_enough_heavy_nodes(trunk))
		return false;
	profile = trunk_as_profile(trunk);
	for (int side = 0; side < NSIDES; side++)
		sides[side] = trunk->totals[side] > 0 ? (Column){profile, side} : (Column){NULL, -1};
	return true;
}

void
trunk_write_nodes(const Trunk *trunk, StringInfo bytes)
{
	put_varint(bytes, trunk->is_in_doubt);
	for (int side = 0; side < NSIDES; side++)
	{
		put_varint(bytes, trunk->totals[side]);
		put_varint(bytes, trunk->most_left_out[side]);
	}
	put_varint(bytes, trunk->names.strings.count);
	foreach_index(name, trunk->names.strings.count)
		put_string(bytes, trunk->names.strings.items[name]);
	put_varint(bytes, trunk->stacks.count);
	foreach_index(i, trunk->stacks.count - 1)
	{
		put_varint(bytes, trunk->stacks.nodes[i + 1].parent);
		put_varint(bytes, trunk->stacks.nodes[i + 1].item);
	}
}

bool
trunk_add_nodes(Trunk *trunk, Cursor *bytes)
{
	uint32 *names;
	uint32 *places;
	uint32 count;

	trunk->is_in_doubt |= get_varint(bytes);
	for (int side = 0; side < NSIDES; side++)
	{
		if (pg_add_s64_overflow(trunk->totals[side], get_varint(bytes), &trunk->totals[side]))
			return false;
		trunk->most_left_out[side] += get_varint(bytes);
	}
	count = get_varint(bytes);
	names = array_new(uint32, count);
	foreach_index(name, count)
		names[name] = string_pool_add(&trunk->names, get_string(bytes));
	count = get_varint(bytes);
	places = array_zeroed(uint32, count);
	foreach_index(i, count - 1)
	{
		uint32 parent = places[get_varint(bytes)];

		places[i + 1] = stack_tree_push(&trunk->stacks, parent, names[get_varint(bytes)]);
	}
	return true;
}

void
trunk_write_weights(const Trunk *trunk, Side side, StringInfo bytes)
{
	put_varint(bytes, trunk->is_in_doubt);
	foreach_index(node, trunk->stacks.count)
	{
		put_varint(bytes, trunk->self[side][node]);
		put_varint(bytes, trunk->rest[side][node]);
	}
}

void
trunk_add_weights(Trunk *trunk, Side side, Cursor *bytes)
{
	trunk->is_in_doubt |= get_varint(bytes);
	foreach_index(node, trunk->stacks.count)
	{
		trunk->self[side][node] += get_varint(bytes);
		trunk->rest[side][node] += get_varint(bytes);
	}
}
