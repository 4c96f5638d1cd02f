/*
 * flame_candidates.c
 *	  The heavy part of a sum of call trees.
 */
#include "postgres.h"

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

/* Shares are whole numbers out of this, and are off by less than the second. */
#define WHOLE_SHARE 0x1p60
#define SHARE_ERROR 1024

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
	double most_dropped; /* as a share: the most that a dropped candidate can weigh */

	MemoryContext kept_context; /* NULL once there is no room for it */
	List *kept;
	size_t kept_bytes;

	/* While collecting.  The stacks live in this context too. */
	MemoryContext collection;
	int64 (*excess)[NSIDES];
	uint32 nexcess;
	uint32 capacity;

	/* By node, from the first weighing on.  The rest is that of the children left out. */
	int64 *self[NSIDES];
	int64 *rest[NSIDES];
};

/* Of all candidates in this process, which has one for each member that it serves. */
static size_t all_kept_bytes;

static void
forget_kept_trees(void *argument)
{
	FlameCandidates *candidates = argument;

	all_kept_bytes -= candidates->kept_bytes;
	candidates->kept_context = NULL;
}

FlameCandidates *
flame_candidates_create(uint32 max_nodes, bool keeps_trees)
{
	FlameCandidates *candidates = palloc0(sizeof(FlameCandidates));
	MemoryContext caller = CurrentMemoryContext;

	candidates->max_nodes = max_nodes;
	string_pool_init(&candidates->names);
	string_pool_add(&candidates->names, OTHER_NAME);
	if (keeps_trees)
	{
		MemoryContextCallback *callback = palloc(sizeof(MemoryContextCallback));

		*callback = (MemoryContextCallback){forget_kept_trees, candidates};
		candidates->kept_context =
			AllocSetContextCreate(caller, "pprof trees", ALLOCSET_DEFAULT_SIZES);
		MemoryContextRegisterResetCallback(candidates->kept_context, callback);
	}
	candidates->collection =
		AllocSetContextCreate(caller, "pprof candidates", ALLOCSET_DEFAULT_SIZES);
	MemoryContextSwitchTo(candidates->collection);
	stack_tree_init(&candidates->stacks);
	MemoryContextSwitchTo(caller);
	return candidates;
}

/* Gives each node that is new an excess of 0. */
static void
extend_excess(FlameCandidates *candidates)
{
	uint32 count = candidates->stacks.count;

	array_reserve(candidates->collection, candidates->excess, candidates->capacity, count);
	memset(candidates->excess + candidates->nexcess, 0,
		   sizeof(*candidates->excess) * (count - candidates->nexcess));
	candidates->nexcess = count;
}

static void
end_collecting(FlameCandidates *candidates)
{
	if (candidates->collection != NULL)
		MemoryContextDelete(candidates->collection);
	candidates->collection = NULL;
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
weight_reached_by(const int64 *weights, uint32 nnodes, uint64 count)
{
	uint32 stride = nnodes / 8 > count ? count / SAMPLED_HEAVY_NODES | 1 : 1;
	uint32 bins[NBINS] = {0};
	uint64 reached = 0;
	int bin = NBINS;

	foreach_index(i, nnodes / stride)
		bins[bin_of(weights[i * stride])] += stride;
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
	all_kept_bytes -= candidates->kept_bytes;
	candidates->kept_bytes = MemoryContextMemAllocated(candidates->kept_context, false);
	all_kept_bytes += candidates->kept_bytes;
	if (all_kept_bytes > MAX_KEPT_BYTES)
		MemoryContextDelete(candidates->kept_context);
}

void
flame_candidates_collect(FlameCandidates *candidates, Side side, Column column)
{
	WeighedTree tree = weighed_tree(candidates, side, column,
									candidates->kept_context != NULL ? candidates->kept_context
																	 : CurrentMemoryContext);
	int64 least =
		weight_reached_by(tree.totals, tree.nnodes, (uint64) candidates->max_nodes * MARGIN);
	uint32 *places = array_new(uint32, tree.nnodes);
	uint32 *heavy = array_new(uint32, tree.nnodes);
	uint32 nheavy = 0;
	int64 most_left_out = 0;

	foreach_index(node, tree.nnodes)
	{
		if (likely(tree.totals[node] < least))
			most_left_out = Max(most_left_out, tree.totals[node]);
		else
		{
			places[node] = node == ROOT_NODE ? ROOT_NODE
											 : stack_tree_push(&candidates->stacks,
															   places[tree.nodes[node].parent],
															   tree.names[tree.nodes[node].item]);
			heavy[nheavy++] = node;
		}
	}
	extend_excess(candidates);
	foreach_index(i, nheavy)
		candidates->excess[places[heavy[i]]][side] += tree.totals[heavy[i]] - most_left_out;
	pfree(heavy);
	pfree(places);
	candidates->totals[side] += tree.totals[ROOT_NODE];
	candidates->most_left_out[side] += most_left_out;
	if (candidates->kept_context != NULL)
		keep_tree(candidates, tree);
}

/* Both sides' shares added up, as the cut goes. */
static double
share_of(const FlameCandidates *candidates, const int64 *weights)
{
	double share = 0;

	for (int side = 0; side < NSIDES; side++)
		if (candidates->totals[side] > 0)
			share += (double) weights[side] / (double) candidates->totals[side];
	return share;
}

void
flame_candidates_narrow(FlameCandidates *candidates)
{
	const StackTree all = candidates->stacks;
	int64 *shares = array_new(int64, all.count);
	uint32 *places = array_of_no_index(all.count);
	double left_out = share_of(candidates, candidates->most_left_out);
	double least;

	extend_excess(candidates);
	foreach_index(node, all.count)
		shares[node] = all.nodes[node].item == OTHER
						   ? 0
						   : (int64) (share_of(candidates, candidates->excess[node]) * WHOLE_SHARE);

	/* The eighth allows for the sample's error. */
	least =
		(double) weight_reached_by(shares, all.count, (uint64) candidates->max_nodes * 9 / 8 + 1) /
		WHOLE_SHARE;
	stack_tree_init(&candidates->stacks);
	places[ROOT_NODE] = ROOT_NODE;
	for (uint32 node = 1; node < all.count && continue_unless_interrupted(); node++)
	{
		uint32 parent = places[all.nodes[node].parent];
		double most;

		if (parent == NO_INDEX)
			continue;
		most =
			share_of(candidates, candidates->excess[node]) + left_out + SHARE_ERROR / WHOLE_SHARE;
		if (most + SHARE_ERROR / WHOLE_SHARE < least)
			candidates->most_dropped = Max(candidates->most_dropped, most);
		else
			places[node] = stack_tree_push(&candidates->stacks, parent, all.nodes[node].item);
	}
	pfree(places);
	pfree(shares);
	end_collecting(candidates);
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

/* A member that has moved since the collecting may have weighed other rows. */
static bool
weights_add_up(const FlameCandidates *candidates, Side side)
{
	uint128 total = 0;

	foreach_index(node, candidates->stacks.count)
		total +=
			(uint128) (uint64) candidates->self[side][node] + (uint64) candidates->rest[side][node];
	return total == (uint64) candidates->totals[side];
}

/* By shares, as the cut goes.  It never chooses an (other), which joins what is cut. */
static bool
has_enough_heavy_nodes(const FlameCandidates *candidates)
{
	const StackTree *stacks = &candidates->stacks;
	double *weights = array_zeroed(double, stacks->count);
	int64 *own = array_new(int64, stacks->count);
	double most_left_out =
		Max(share_of(candidates, candidates->most_left_out), candidates->most_dropped);
	uint32 count = 0;

	for (int side = 0; side < NSIDES; side++)
	{
		if (candidates->totals[side] == 0)
			continue;
		foreach_index(node, stacks->count)
			own[node] = candidates->self[side][node] + candidates->rest[side][node];
		tree_add_shares(stacks, own, weights);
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

	if (candidates->is_in_doubt || !weights_add_up(candidates, SIDE_BASE) ||
		!weights_add_up(candidates, SIDE_OTHER) || !has_enough_heavy_nodes(candidates))
		return false;
	profile = candidates_as_profile(candidates);
	for (int side = 0; side < NSIDES; side++)
		sides[side] = candidates->totals[side] > 0 ? (Column){profile, side} : (Column){NULL, -1};
	return true;
}

/* Some nodes after the root, each with its parent among them, and only the names that they have. */
static void
put_nodes(const FlameCandidates *candidates, const uint32 *nodes, uint32 count, StringInfo bytes)
{
	uint32 *places = array_zeroed(uint32, candidates->stacks.count);
	uint32 *names = array_of_no_index(candidates->names.strings.count);
	uint32 nnames = 0;
	StringInfo columns = makeStringInfo();
	StringInfo strings = makeStringInfo();

	foreach_index(i, count)
	{
		StackNode node = candidates->stacks.nodes[nodes[i]];

		if (names[node.item] == NO_INDEX)
		{
			names[node.item] = nnames++;
			put_string(strings, candidates->names.strings.items[node.item]);
		}
		places[nodes[i]] = i + 1;
		put_varint(columns, i - places[node.parent]);
		put_varint(columns, names[node.item]);
	}
	put_varint(bytes, nnames);
	put_bytes(bytes, buffer_contents(strings));
	put_varint(bytes, count);
	put_bytes(bytes, buffer_contents(columns));
}

/* Adds those to the stacks, and gives their places there, after that of the root. */
static uint32 *
get_nodes(FlameCandidates *candidates, Cursor *bytes, uint32 *count)
{
	uint32 nnames = get_count(bytes, cursor_remaining(bytes));
	uint32 *names = array_new(uint32, nnames);
	uint32 *places;

	foreach_index(name, nnames)
		names[name] = string_pool_add(&candidates->names, get_string(bytes));
	*count = get_count(bytes, cursor_remaining(bytes));
	places = array_zeroed(uint32, *count + 1);
	foreach_index(i, *count)
	{
		uint32 parent = places[i - get_count(bytes, i)];

		places[i + 1] = stack_tree_push(&candidates->stacks, parent,
										names[checked_index(get_mixed_varint(bytes), nnames)]);
	}
	pfree(names);
	return places;
}

/* Leaving out more takes as much off every excess.  So what is sent follows max_nodes alone. */
void
flame_candidates_write_nodes(FlameCandidates *candidates, Side side, StringInfo bytes)
{
	uint32 nnodes = candidates->stacks.count;
	int64 *excess = array_new(int64, nnodes);
	uint32 *heavy = array_new(uint32, nnodes);
	uint32 nheavy = 0;
	int64 most_left_out = 0;
	int64 least;

	extend_excess(candidates);
	foreach_index(node, nnodes)
		excess[node] = candidates->excess[node][side];
	least = weight_reached_by(excess, nnodes, (uint64) candidates->max_nodes * MARGIN);
	foreach_index(node, nnodes)
	{
		if (excess[node] < least)
			most_left_out = Max(most_left_out, excess[node]);
		else if (node != ROOT_NODE)
			heavy[nheavy++] = node;
	}
	put_varint(bytes, candidates->is_in_doubt);
	put_varint(bytes, candidates->totals[side]);
	put_varint(bytes, candidates->most_left_out[side] + most_left_out);
	put_nodes(candidates, heavy, nheavy, bytes);
	foreach_index(i, nheavy)
		put_varint(bytes, excess[heavy[i]] - most_left_out);
	end_collecting(candidates);
}

/* No weight is more than the total, so none can overflow. */
static void
add_within(int64 *sum, uint64 more, int64 total)
{
	if (*sum > total || more > (uint64) (total - *sum))
		report_damage("A part weighs more than the whole.");
	*sum += (int64) more;
}

bool
flame_candidates_add_nodes(FlameCandidates *candidates, Side side, Cursor *bytes)
{
	uint64 total;
	uint32 *places;
	uint32 count;

	candidates->is_in_doubt |= get_varint(bytes);
	total = get_varint(bytes);
	if (total > (uint64) (PG_INT64_MAX - candidates->totals[side]))
		return false;
	candidates->totals[side] += (int64) total;
	add_within(&candidates->most_left_out[side], get_varint(bytes), candidates->totals[side]);
	places = get_nodes(candidates, bytes, &count);
	extend_excess(candidates);
	foreach_index(i, count)
		add_within(&candidates->excess[places[i + 1]][side], get_varint(bytes),
				   candidates->totals[side]);
	pfree(places);
	return true;
}

void
flame_candidates_write_choice(const FlameCandidates *candidates, StringInfo bytes)
{
	uint32 count = candidates->stacks.count - 1;
	uint32 *nodes = array_new(uint32, count);

	foreach_index(i, count)
		nodes[i] = i + 1;
	put_nodes(candidates, nodes, count, bytes);
}

void
flame_candidates_take_choice(FlameCandidates *candidates, Cursor *bytes)
{
	uint32 count;

	end_collecting(candidates);
	stack_tree_init(&candidates->stacks);
	pfree(get_nodes(candidates, bytes, &count));
	if (candidates->stacks.count != count + 1)
		report_damage("A candidate is listed twice.");
}

void
flame_candidates_write_weights(const FlameCandidates *candidates, Side side, StringInfo bytes)
{
	put_varint(bytes, candidates->is_in_doubt);
	foreach_index(node, candidates->stacks.count)
	{
		put_varint(bytes, candidates->self[side][node]);
		put_varint(bytes, candidates->rest[side][node]);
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
