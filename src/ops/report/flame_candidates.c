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

#define SAMPLED_HEAVY_NODES 2048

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
	uint32 *names; /* the candidates', for each item */
	int64 *totals;
} WeighedTree;

struct FlameCandidates
{
	uint32 max_nodes;
	StringPool names;
	StackTree stacks;
	bool is_in_doubt; /* whatever the weights say */
	int64 totals[NSIDES];
	int64 most_left_out[NSIDES];

	MemoryContext kept_context; /* NULL once it has grown too large */
	List *kept;

	/* By node, from the first weighing on.  The rest is that of the children left out. */
	int64 *self[NSIDES];
	int64 *rest[NSIDES];

	/* The nodes that were last added as bytes, in their order there */
	uint32 *added;
	uint32 nadded;
};

FlameCandidates *
flame_candidates_create(uint32 max_nodes, bool keeps_trees)
{
	FlameCandidates *candidates = palloc0(sizeof(FlameCandidates));

	candidates->max_nodes = max_nodes;
	string_pool_init(&candidates->names);
	string_pool_add(&candidates->names, OTHER_NAME);
	stack_tree_init(&candidates->stacks);
	if (keeps_trees)
		candidates->kept_context =
			AllocSetContextCreate(CurrentMemoryContext, "pprof trees", ALLOCSET_DEFAULT_SIZES);
	return candidates;
}

/* Its names and totals are allocated in "context". */
static WeighedTree
weighed_tree(FlameCandidates *candidates, Side side, Column column, MemoryContext context)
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
		candidates->is_in_doubt |= text_shown(name).data != name.data;
		tree.names[item] = string_pool_add(&candidates->names, name);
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

/* A weight that about so many nodes reach; at least 1.  Any would be right, so a sample will do. */
static int64
weight_reached_by(const WeighedTree *tree, uint64 count)
{
	uint32 stride = tree->nnodes / 8 > count ? count / SAMPLED_HEAVY_NODES | 1 : 1;
	uint32 bins[NBINS] = {0};
	uint64 reached = 0;
	int bin = NBINS;

	foreach_index(i, tree->nnodes / stride)
		bins[bin_of(tree->totals[i * stride])] += stride;
	while (bin > 1 && reached < count)
		reached += bins[--bin];
	return least_in_bin(bin);
}

static void
keep_tree(FlameCandidates *candidates, WeighedTree tree)
{
	MemoryContext caller = MemoryContextSwitchTo(candidates->kept_context);

	tree.nodes = array_copy(StackNode, tree.nodes, tree.nnodes);
	candidates->kept = lappend(candidates->kept, array_copy(WeighedTree, &tree, 1));
	MemoryContextSwitchTo(caller);
	if (MemoryContextMemAllocated(candidates->kept_context, false) > MAX_KEPT_BYTES)
	{
		MemoryContextDelete(candidates->kept_context);
		candidates->kept_context = NULL;
	}
}

void
flame_candidates_collect(FlameCandidates *candidates, Side side, Column column)
{
	WeighedTree tree = weighed_tree(candidates, side, column,
									candidates->kept_context != NULL ? candidates->kept_context
																	 : CurrentMemoryContext);
	int64 least = weight_reached_by(&tree, (uint64) candidates->max_nodes * MARGIN);
	uint32 *places = array_new(uint32, tree.nnodes);
	int64 most_left_out = 0;

	places[ROOT_NODE] = ROOT_NODE;
	foreach_index(node, tree.nnodes)
	{
		if (likely(tree.totals[node] < least))
			most_left_out = Max(most_left_out, tree.totals[node]);
		else if (node != ROOT_NODE)
			places[node] = stack_tree_push(&candidates->stacks, places[tree.nodes[node].parent],
										   tree.names[tree.nodes[node].item]);
	}
	pfree(places);
	candidates->totals[side] += tree.totals[ROOT_NODE];
	candidates->most_left_out[side] += most_left_out;
	if (candidates->kept_context != NULL)
		keep_tree(candidates, tree);
}

/* Few nodes are candidates, and a bit for each tells them quicker than their places would. */
static void
weigh(FlameCandidates *candidates, const WeighedTree *tree)
{
	StackTree *stacks = &candidates->stacks;
	uint32 *places = array_new(uint32, tree->nnodes);
	uint64 *is_placed = array_zeroed(uint64, tree->nnodes / 64 + 1);
	int64 *self = candidates->self[tree->side];

	places[ROOT_NODE] = ROOT_NODE;
	is_placed[0] = 1;
	self[ROOT_NODE] += tree->totals[ROOT_NODE];
	foreach_index(i, tree->nnodes - 1)
	{
		uint32 node = i + 1;
		uint32 parent = tree->nodes[node].parent;

		if (likely((is_placed[parent / 64] >> parent % 64 & 1) == 0) || tree->totals[node] == 0)
			continue;
		parent = places[parent];
		places[node] = stack_tree_find(stacks, parent, tree->names[tree->nodes[node].item]);
		is_placed[node / 64] |= (uint64) (places[node] != NO_INDEX) << node % 64;
		self[parent] -= tree->totals[node];
		if (places[node] != NO_INDEX)
			self[places[node]] += tree->totals[node];
		else
			candidates->rest[tree->side][parent] += tree->totals[node];

		/* What is cut beside such a node would add to its weight. */
		candidates->is_in_doubt |= stacks->nodes[parent].item == OTHER;
	}
	pfree(is_placed);
	pfree(places);
}

bool
flame_candidates_start_weighing(FlameCandidates *candidates)
{
	ListCell *cell;

	for (int side = 0; side < NSIDES; side++)
	{
		candidates->self[side] = array_zeroed(int64, candidates->stacks.count);
		candidates->rest[side] = array_zeroed(int64, candidates->stacks.count);
	}
	if (candidates->kept_context == NULL)
		return false;
	foreach(cell, candidates->kept)
		weigh(candidates, lfirst(cell));
	MemoryContextDelete(candidates->kept_context);
	return true;
}

void
flame_candidates_weigh(FlameCandidates *candidates, Side side, Column column)
{
	WeighedTree tree = weighed_tree(candidates, side, column, CurrentMemoryContext);

	weigh(candidates, &tree);
}

/* By shares, as the cut goes.  It never chooses an (other), which joins what is cut. */
static bool
has_enough_heavy_nodes(const FlameCandidates *candidates)
{
	const StackTree *stacks = &candidates->stacks;
	double *weights = array_zeroed(double, stacks->count);
	int64 *own = array_new(int64, stacks->count);
	double most_left_out = 0;
	uint32 count = 0;

	for (int side = 0; side < NSIDES; side++)
	{
		if (candidates->totals[side] == 0)
			continue;
		foreach_index(node, stacks->count)
			own[node] = candidates->self[side][node] + candidates->rest[side][node];
		tree_add_shares(stacks, own, weights);
		most_left_out +=
			(double) candidates->most_left_out[side] / (double) candidates->totals[side];
	}
	foreach_index(node, stacks->count)
		count += weights[node] > most_left_out && stacks->nodes[node].item != OTHER;
	return most_left_out == 0 || count > candidates->max_nodes;
}

/* With a sample type for each side.  A profile may have more nodes than samples. */
static Profile *
candidates_as_profile(const FlameCandidates *candidates)
{
	ProfileBuilder *builder = builder_create(BUILDER_KEEP_SAMPLES);
	uint32 no_labels = builder_label_set(builder, NULL, 0);
	uint32 other = builder_named_location(builder, OTHER_NAME);
	const StackNode *nodes = candidates->stacks.nodes;
	uint32 *places = array_zeroed(uint32, candidates->stacks.count);

	for (int side = 0; side < NSIDES; side++)
		builder_add_sample_type(builder, (ValueType){SLICE(""), SLICE("")});
	foreach_index(node, candidates->stacks.count)
	{
		int64 self[] = {candidates->self[SIDE_BASE][node], candidates->self[SIDE_OTHER][node]};
		int64 rest[] = {candidates->rest[SIDE_BASE][node], candidates->rest[SIDE_OTHER][node]};

		if (node != ROOT_NODE)
			places[node] = builder_push(
				builder, places[nodes[node].parent],
				builder_named_location(builder, candidates->names.strings.items[nodes[node].item]));
		if (self[SIDE_BASE] > 0 || self[SIDE_OTHER] > 0)
			builder_sample(builder, places[node], no_labels, self);
		if (rest[SIDE_BASE] > 0 || rest[SIDE_OTHER] > 0)
			builder_sample(builder, builder_push(builder, places[node], other), no_labels, rest);
	}
	return builder_result(builder);
}

bool
flame_candidates_finish(FlameCandidates *candidates, Column *sides)
{
	Profile *profile;

	if (candidates->is_in_doubt || !has_enough_heavy_nodes(candidates))
		return false;
	profile = candidates_as_profile(candidates);
	for (int side = 0; side < NSIDES; side++)
		sides[side] = candidates->totals[side] > 0 ? (Column){profile, side} : (Column){NULL, -1};
	return true;
}

void
flame_candidates_write_nodes(const FlameCandidates *candidates, StringInfo bytes)
{
	put_varint(bytes, candidates->is_in_doubt);
	for (int side = 0; side < NSIDES; side++)
	{
		put_varint(bytes, candidates->totals[side]);
		put_varint(bytes, candidates->most_left_out[side]);
	}
	put_varint(bytes, candidates->names.strings.count);
	foreach_index(name, candidates->names.strings.count)
		put_string(bytes, candidates->names.strings.items[name]);
	put_varint(bytes, candidates->stacks.count);
	foreach_index(i, candidates->stacks.count - 1)
	{
		put_varint(bytes, candidates->stacks.nodes[i + 1].parent);
		put_varint(bytes, candidates->stacks.nodes[i + 1].item);
	}
}

bool
flame_candidates_add_nodes(FlameCandidates *candidates, Cursor *bytes)
{
	bool fits = true;
	uint32 *names;
	uint32 nnames;

	candidates->is_in_doubt |= get_varint(bytes);
	for (int side = 0; side < NSIDES; side++)
	{
		fits &= !pg_add_s64_overflow(candidates->totals[side], get_varint(bytes),
									 &candidates->totals[side]);
		candidates->most_left_out[side] += get_varint(bytes);
	}
	nnames = get_count(bytes, cursor_remaining(bytes));
	names = array_new(uint32, nnames);
	foreach_index(name, nnames)
		names[name] = string_pool_add(&candidates->names, get_string(bytes));
	candidates->nadded = get_count(bytes, cursor_remaining(bytes));
	candidates->added = array_zeroed(uint32, candidates->nadded);
	for (uint32 node = 1; node < candidates->nadded && continue_unless_interrupted(); node++)
	{
		uint32 parent = candidates->added[get_index(bytes, node)];

		candidates->added[node] =
			stack_tree_push(&candidates->stacks, parent, names[get_index(bytes, nnames)]);
	}
	return fits;
}

void
flame_candidates_write_weights(const FlameCandidates *candidates, Side side, StringInfo bytes)
{
	put_varint(bytes, candidates->is_in_doubt);
	foreach_index(i, candidates->nadded)
	{
		put_varint(bytes, candidates->self[side][candidates->added[i]]);
		put_varint(bytes, candidates->rest[side][candidates->added[i]]);
	}
}

void
flame_candidates_add_weights(FlameCandidates *candidates, Side side, Cursor *bytes)
{
	candidates->is_in_doubt |= get_varint(bytes);
	foreach_index(node, candidates->stacks.count)
	{
		candidates->self[side][node] += get_varint(bytes);
		candidates->rest[side][node] += get_varint(bytes);
	}
}
