/*
 * name_sums.c
 *	  Adding up stacks by the names in them.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "ops/report/tally.h"
#include "store/query/name_sums.h"
#include "utils/memutils.h"

/* Some 60 MB, in all the dictionaries that are open. */
#define MAX_WAITING (1 << 20)

/* A stack in a cell.  It ends at a frame of its node's location, or at the last for NO_INDEX. */
typedef struct Waiting
{
	uint32 cell;
	uint32 node;
	uint32 last_frame;
	double value;
} Waiting;

/* One of an index's keys. */
typedef struct Key
{
	uint32 name; /* NO_INDEX if it is not wanted */
	bool is_known;
	uint32 sum;	 /* that of the cell in which it was last seen, or NO_INDEX */
	uint64 walk; /* the last that saw it, so that recursion counts once */
} Key;

/* Rows that follow each other seldom have more cells than this. */
#define MAX_TALLY_CELLS 4

typedef struct KeySum
{
	double flat;
	double more;
} KeySum;

typedef struct TallySums
{
	Key *keys;
	uint32 ncells;
	uint32 cells[MAX_TALLY_CELLS];
	KeySum *waiting[MAX_TALLY_CELLS]; /* by key */
} TallySums;

/* A pass over a tree costs about as much as walking one stack for so many of its nodes. */
#define NODES_PER_WALK 32

/* The samples that have come in a row for one cell, at one weight. */
typedef struct Run
{
	uint32 cell;
	double weight;
	uint64 length;
	int64 *self; /* by node; NULL while the run is short */
	uint64 magnitude;
} Run;

typedef struct IndexSums
{
	Top rows;
	Frames *frames; /* whose items are rows, and keys */
	Key *keys;
	uint64 walks;
	Run run;

	MemoryContext waiting_context;
	Waiting *waiting;
	uint32 count;
	uint32 capacity;
	HashIndex index;
} IndexSums;

/* A file has no other name. */
static Slice
picked_by(const NameSums *sums, TopRow row)
{
	return sums->granularity == GRANULARITY_FILES ? row.file : row.name;
}

static uint32
intern_name(NameSums *sums, TopRow row)
{
	uint32 known = sums->spellings.strings.count;
	uint32 name;

	resetStringInfo(&sums->spelling);
	put_string(&sums->spelling, row.name);
	put_string(&sums->spelling, row.file);
	put_signed(&sums->spelling, row.line);
	name = string_pool_add(&sums->spellings, buffer_contents(&sums->spelling));
	if (name == known)
	{
		Cursor kept = cursor_over(sums->spellings.strings.items[name]);

		cursor_string(&kept, &row.name);
		cursor_string(&kept, &row.file);
		array_reserve(sums->context, sums->names, sums->name_capacity, name + 1);
		array_reserve(sums->context, sums->is_wanted, sums->wanted_capacity, name + 1);
		sums->names[name] = row;
		sums->is_wanted[name] =
			sums->pattern == NULL || pattern_matches(sums->pattern, picked_by(sums, row));
	}
	return name;
}

NameSums *
name_sums_create(Granularity granularity, bool is_own, Pattern *pattern)
{
	NameSums *sums = palloc(sizeof(NameSums));

	*sums = (NameSums){.context = CurrentMemoryContext, granularity, is_own, pattern};
	hash_index_init(&sums->index);
	string_pool_init(&sums->spellings);
	initStringInfo(&sums->spelling);
	intern_name(sums, (TopRow){SLICE(""), SLICE("")});
	return sums;
}

static uint32
find_sum(NameSums *sums, uint32 cell, uint32 name)
{
	HashProbe probe =
		hash_index_probe(&sums->index, hash_mix(sums->index.seed, pack_pair(cell, name)));

	while (hash_probe_next(&sums->index, &probe))
		if (sums->items[probe.entry].cell == cell && sums->items[probe.entry].name == name)
			return probe.entry;
	if (sums->count == MAX_SAMPLES)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("the result would have more than %u rows", (uint32) MAX_SAMPLES),
				errhint("Take longer steps or fewer groups, or pick some names."));
	array_reserve(sums->context, sums->items, sums->capacity, sums->count + 1);
	sums->items[sums->count] = (NameSum){cell, name};
	hash_index_insert(&sums->index, &probe, sums->count);
	return sums->count++;
}

void
name_sums_add_whole(NameSums *sums, uint32 cell, double value)
{
	uint32 sum = find_sum(sums, cell, WHOLE_NAME);

	sums->items[sum].flat += value;
	sums->items[sum].cum += value;
}

/* Most names fail the quick test of a pattern, and those are not even interned. */
static void
name_key(NameSums *sums, Key *key, TopRow row)
{
	*key = (Key){NO_INDEX, true, NO_INDEX};
	if (sums->pattern == NULL || pattern_may_match(sums->pattern, picked_by(sums, row)))
	{
		uint32 name = intern_name(sums, row);

		key->name = sums->is_wanted[name] ? name : NO_INDEX;
	}
}

/* NULL if its name is not wanted. */
static inline NameSum *
sum_of_key(NameSums *sums, Key *key, uint32 cell)
{
	if (key->name == NO_INDEX)
		return NULL;
	if (key->sum == NO_INDEX || sums->items[key->sum].cell != cell)
		key->sum = find_sum(sums, cell, key->name);
	return &sums->items[key->sum];
}

static void
add_to_key(NameSums *sums, Key *key, TopRow row, uint32 cell, double flat, double cum)
{
	NameSum *sum;

	if (!key->is_known)
		name_key(sums, key, row);
	sum = sum_of_key(sums, key, cell);
	if (sum == NULL)
		return;
	sum->flat += flat;
	sum->cum += cum;
}

static void
walk_stack(NameSums *sums, IndexSums *own, const StackNode *nodes, const Waiting *stack)
{
	const Frames *frames = own->frames;
	bool is_leaf = true;

	own->walks++;
	for (uint32 node = stack->node; node != ROOT_NODE; node = nodes[node].parent)
	{
		uint32 first = frames->first[nodes[node].item];
		uint32 end = is_leaf && stack->last_frame != NO_INDEX ? stack->last_frame + 1
															  : frames->first[nodes[node].item + 1];

		for (; end > first; end--, is_leaf = false)
		{
			uint32 item = frames->items[end - 1];
			Key *key = &own->keys[item];
			NameSum *sum;

			if (unlikely(!key->is_known))
				name_key(sums, key, own->rows.rows[item]);
			sum = sum_of_key(sums, key, stack->cell);
			if (sum == NULL || key->walk == own->walks)
				continue;
			key->walk = own->walks;
			sum->cum += stack->value;
			sum->flat += is_leaf ? stack->value : 0;
		}
	}
}

static void
clear_waiting(IndexSums *own)
{
	MemoryContext caller = MemoryContextSwitchTo(own->waiting_context);

	MemoryContextReset(own->waiting_context);
	own->waiting = NULL;
	own->count = own->capacity = 0;
	hash_index_init(&own->index);
	MemoryContextSwitchTo(caller);
}

static void
end_run(NameSums *sums, const StackIndex *index)
{
	IndexSums *own = index->state;
	Run run = own->run;
	Tally tally;

	own->run = (Run){NO_INDEX};
	if (run.self == NULL)
		return;
	tally = tally_unordered_tree(index->tree.nodes, index->tree.nnodes, run.self, own->frames,
								 own->rows.count);
	foreach_index(item, own->rows.count)
		if (tally.cum[item] != 0)
			add_to_key(sums, &own->keys[item], own->rows.rows[item], run.cell,
					   run.weight * (double) tally.flat[item],
					   run.weight * (double) tally.cum[item]);
	pfree(run.self);
	pfree(tally.flat);
	pfree(tally.cum);
}

static void
walk_waiting(NameSums *sums, StackIndex *index)
{
	IndexSums *own = index->state;

	end_run(sums, index);
	foreach_index(i, own->count)
		walk_stack(sums, own, index->tree.nodes, &own->waiting[i]);
	sums->nwaiting -= own->count;
	clear_waiting(own);
}

NamedSamples
name_sums_begin_row(NameSums *sums, StoreRow *row)
{
	RowStacks stacks =
		row_stacks_in_index(row, sums->is_own || sums->granularity != GRANULARITY_FUNCTIONS);

	if (stacks.index->state == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(stacks.index->context);
		IndexSums *own = stacks.index->state = palloc0(sizeof(IndexSums));

		own->rows = top_keys(&stacks.index->tree, sums->granularity, &own->frames);
		own->keys = array_zeroed(Key, own->rows.count);
		own->waiting_context =
			AllocSetContextCreate(CurrentMemoryContext, "pprof stacks", ALLOCSET_DEFAULT_SIZES);
		clear_waiting(own);
		MemoryContextSwitchTo(caller);
	}
	return (NamedSamples){stacks, sums->is_own ? row_charges(row, stacks) : NULL,
						  row->contents->nsamples};
}

static void
add_waiting(NameSums *sums, IndexSums *own, Waiting stack)
{
	HashProbe probe =
		hash_index_probe(&own->index, hash_mix(own->index.seed, pack_pair(stack.cell, stack.node)));

	while (hash_probe_next(&own->index, &probe))
	{
		Waiting *known = &own->waiting[probe.entry];

		if (known->cell == stack.cell && known->node == stack.node &&
			known->last_frame == stack.last_frame)
		{
			known->value += stack.value;
			return;
		}
	}
	array_reserve(own->waiting_context, own->waiting, own->capacity, own->count + 1);
	own->waiting[own->count] = stack;
	hash_index_insert(&own->index, &probe, own->count++);
	sums->nwaiting++;
}

/* False unless the row is of one cell, has no negative value, and its run is long. */
static bool
add_to_run(NameSums *sums, const NamedSamples *samples, const uint32 *cells, const int64 *values,
		   double weight)
{
	const StackIndex *index = samples->stacks.index;
	Run *run = &((IndexSums *) index->state)->run;
	uint32 cell = NO_INDEX;
	uint32 count = 0;
	uint128 magnitude = 0;

	foreach_index(i, samples->count)
		if (cells[i] != NO_INDEX)
		{
			if (count++ > 0 && cells[i] != cell)
				return false;
			cell = cells[i];
			magnitude += (uint64) values[i];
		}
	if (count == 0 || magnitude > PG_INT64_MAX)
		return false;
	if (run->cell != cell || run->weight != weight || run->magnitude + magnitude > PG_INT64_MAX)
	{
		end_run(sums, index);
		*run = (Run){cell, weight};
	}
	run->length += count;
	if (run->length <= index->tree.nnodes / NODES_PER_WALK)
		return false;
	if (run->self == NULL)
		run->self = MemoryContextAllocExtended(index->context, sizeof(int64) * index->tree.nnodes,
											   MCXT_ALLOC_HUGE | MCXT_ALLOC_ZERO);
	run->magnitude += magnitude;
	foreach_index(i, samples->count)
		run->self[samples->stacks.nodes[i]] += cells[i] == cell ? values[i] : 0;
	return true;
}

void
name_sums_add(NameSums *sums, const NamedSamples *samples, const uint32 *cells, const int64 *values,
			  double weight)
{
	StackIndex *index = samples->stacks.index;

	if (samples->charges == NULL && add_to_run(sums, samples, cells, values, weight))
		return;
	foreach_index(i, samples->count)
	{
		Waiting stack = {cells[i], samples->stacks.nodes[i], NO_INDEX, weight * (double) values[i]};

		if (cells[i] == NO_INDEX || values[i] == 0)
			continue;
		if (samples->charges != NULL && samples->charges[i].node != ROOT_NODE)
		{
			stack.node = samples->charges[i].node;
			stack.last_frame = samples->charges[i].frame;
		}
		add_waiting(sums, index->state, stack);
	}
	if (sums->nwaiting > MAX_WAITING)
		walk_waiting(sums, index);
}

void
name_sums_end_row(NameSums *sums, const NamedSamples *samples)
{
	if (!samples->stacks.index->is_shared)
		walk_waiting(sums, samples->stacks.index);
}

void
name_sums_close_tally(NameSums *sums, OpenTally *open)
{
	StringTable names = open->packed->names;
	TallySums *own = open->state;

	foreach_index(i, own->ncells)
	{
		foreach_index(key, names.count)
		{
			KeySum waiting = own->waiting[i][key];

			if (waiting.flat + waiting.more == 0 || (key == NO_FRAME_KEY && sums->pattern != NULL))
				continue;
			add_to_key(sums, &own->keys[key], (TopRow){names.items[key], SLICE("")}, own->cells[i],
					   waiting.flat, waiting.flat + waiting.more);
		}
		pfree(own->waiting[i]);
	}
	own->ncells = 0;
}

static KeySum *
waiting_in_cell(NameSums *sums, OpenTally *open, uint32 cell)
{
	MemoryContext caller = MemoryContextSwitchTo(open->context);
	uint32 nkeys = open->packed->names.count;
	TallySums *own = open->state;
	uint32 i = 0;

	if (own == NULL)
	{
		own = open->state = palloc0(sizeof(TallySums));
		own->keys = array_zeroed(Key, nkeys);
	}
	while (i < own->ncells && own->cells[i] != cell)
		i++;
	if (i == MAX_TALLY_CELLS)
	{
		name_sums_close_tally(sums, open);
		i = 0;
	}
	if (i == own->ncells)
	{
		own->cells[own->ncells++] = cell;
		own->waiting[i] = array_zeroed(KeySum, nkeys);
	}
	MemoryContextSwitchTo(caller);
	return own->waiting[i];
}

void
name_sums_add_tally(NameSums *sums, const RowTally *tally, uint32 cell, double weight)
{
	KeySum *waiting = waiting_in_cell(sums, tally->open, cell);
	TallyColumns columns = tally->columns;

	weight *= (double) columns.scale;
	foreach_block(start, end, 0, tally->open->packed->names.count)
		for (uint32 key = start; key < end; key++)
		{
			waiting[key].flat += weight * (double) (int64) columns.flat[key];
			waiting[key].more += weight * (double) (int64) columns.more[key];
		}
}

void
name_sums_close(NameSums *sums, CachedDictionary *cached)
{
	for (size_t i = 0; i < lengthof(cached->indexes); i++)
		if (cached->indexes[i] != NULL && cached->indexes[i]->state != NULL)
			walk_waiting(sums, cached->indexes[i]);
}
