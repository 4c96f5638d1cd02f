/*
 * tallies.c
 *	  Writing and reading the tallies of packed rows.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/meaning.h"
#include "core/profile_limits.h"
#include "mb/pg_wchar.h"
#include "ops/own/attribution.h"
#include "ops/report/tally.h"
#include "ops/symbols/naming.h"
#include "pack/rice.h"
#include "pack/tallies.h"
#include "utils/memutils.h"

/* The stacks that some rows use, as a tree of their own whose nodes are in depth-first order. */
typedef struct UsedTree
{
	StackNode *nodes;
	uint32 nnodes;
	uint32 *stack_nodes;
} UsedTree;

typedef struct TallyWriter
{
	UsedTree tree;
	StringTable names;
	StringTable paths;
	Frames frames;	   /* whose items are keys */
	uint32 *node_keys; /* instead, for charges */
} TallyWriter;

static UsedTree
used_tree(const NumberedTree *whole, PackedRow *const *rows, uint32 count)
{
	const StackNode *nodes = whole->tables.nodes;
	uint32 *sizes = array_zeroed(uint32, whole->tables.nnodes);
	uint32 *places = array_zeroed(uint32, whole->tables.nnodes);
	uint32 *next_places = sizes;
	bool *is_used = array_zeroed(bool, whole->tables.nnodes);
	UsedTree tree = {.stack_nodes = array_new(uint32, whole->nstacks)};

	foreach_index(i, count)
	{
		const uint32 *stacks = row_stacks(rows[i]);

		foreach_index(sample, rows[i]->profile.nsamples)
			is_used[whole->stack_nodes[stacks[sample]]] = true;
	}
	foreach_index_reverse(node, whole->tables.nnodes)
		if (node != ROOT_NODE && (is_used[node] || sizes[node] > 0))
			sizes[nodes[node].parent] += ++sizes[node];
	tree.nnodes = sizes[ROOT_NODE] + 1;
	tree.nodes = array_new(StackNode, tree.nnodes);
	tree.nodes[ROOT_NODE] = nodes[ROOT_NODE];
	next_places[ROOT_NODE] = 1;
	foreach_index(node, whole->tables.nnodes)
		if (node != ROOT_NODE && sizes[node] > 0)
		{
			places[node] = next_places[nodes[node].parent];
			next_places[nodes[node].parent] += sizes[node];
			next_places[node] = places[node] + 1;
			tree.nodes[places[node]] =
				(StackNode){.parent = places[nodes[node].parent], .item = nodes[node].item};
		}
	foreach_index(stack, whole->nstacks)
		tree.stack_nodes[stack] = places[whole->stack_nodes[stack]];
	return tree;
}

/* Only names that the rows use become keys, so that no other row's outlast that row. */
static void
choose_names(TallyWriter *writer, const Profile *tables, const Frames *frames)
{
	uint32 *keys = array_zeroed(uint32, frames->names.count);

	foreach_index(i, writer->tree.nnodes - 1)
	{
		uint32 location = writer->tree.nodes[i + 1].item;

		for (uint32 frame = frames->first[location]; frame < frames->first[location + 1]; frame++)
			keys[frames->items[frame]] = 1;
	}
	writer->names = (StringTable){array_new(Slice, frames->names.count + 1), 1};
	writer->names.items[NO_FRAME_KEY] = SLICE("");
	foreach_index(name, frames->names.count)
		if (keys[name] != 0)
		{
			keys[name] = writer->names.count;
			writer->names.items[writer->names.count++] = frames->names.items[name];
		}
	writer->frames = *frames;
	foreach_index(frame, frames->first[tables->nlocations])
		writer->frames.items[frame] = keys[frames->items[frame]];
}

static void
choose_charges(TallyWriter *writer, Profile *tables)
{
	const Origins *origins = origins_find(tables);
	Attribution *attribution = attribution_create(tables, origins, (OwnerRules){0});
	uint32 *keys = array_zeroed(uint32, origins->count);

	writer->names = (StringTable){array_new(Slice, origins->count + 1), 1};
	writer->paths = (StringTable){array_new(Slice, origins->count + 1), 1};
	writer->names.items[NO_FRAME_KEY] = writer->paths.items[NO_FRAME_KEY] = SLICE("");
	writer->node_keys = array_zeroed(uint32, tables->nnodes);
	foreach_index(node, tables->nnodes)
	{
		Charge charge = attribution_of_node(attribution, node);
		uint32 origin;

		if (charge.node == ROOT_NODE)
			continue;
		origin = origins->of_frame[charge.frame];
		if (keys[origin] == NO_FRAME_KEY)
		{
			keys[origin] = writer->names.count++;
			writer->names.items[keys[origin]] = tables->names.items[origins->items[origin].name];
			writer->paths.items[writer->paths.count++] =
				origins->paths.items[origins->items[origin].path];
		}
		writer->node_keys[node] = keys[origin];
	}
}

static void
put_columns(StringInfo bytes, const TallyWriter *writer, PackedRow *row, const int64 *quotients)
{
	const UsedTree *tree = &writer->tree;
	const uint32 *stacks = row_stacks(row);
	uint32 nkeys = writer->names.count;
	Tally tally;

	if (writer->node_keys != NULL)
	{
		tally = (Tally){array_zeroed(int64, nkeys), array_zeroed(int64, nkeys)};
		foreach_index(sample, row->profile.nsamples)
		{
			uint32 key = writer->node_keys[tree->stack_nodes[stacks[sample]]];

			tally.flat[key] += quotients[sample];
			tally.cum[key] = 1;
		}
	}
	else
	{
		int64 *self = array_zeroed(int64, tree->nnodes);
		int64 stackless;

		foreach_index(sample, row->profile.nsamples)
			self[tree->stack_nodes[stacks[sample]]] += quotients[sample];
		stackless = self[ROOT_NODE];
		tally = tally_tree(tree->nodes, tree->nnodes, self, &writer->frames, nkeys);
		foreach_index(key, nkeys)
			tally.cum[key] -= tally.flat[key];
		tally.flat[NO_FRAME_KEY] = stackless;
	}
	rice_put(bytes, (const uint64 *) tally.flat, nkeys);
	rice_put(bytes, (const uint64 *) tally.cum, nkeys);
}

/* Over the row's own divisor.  NULL if one is negative, or their sum is too large. */
static int64 *
quotients_of(PackedRow *row, int type, int64 *divisor)
{
	const int64 *values = row_values(row, type);
	int64 *quotients = array_new(int64, row->profile.nsamples);
	int64 sum = 0;

	*divisor = Max(row->columns[type].divisor, 1);
	foreach_index(sample, row->profile.nsamples)
	{
		if (values[sample] < 0 || pg_add_s64_overflow(sum, values[sample], &sum))
			return NULL;
		quotients[sample] = values[sample] / *divisor;
	}
	return quotients;
}

/* Empty if the row is left out. */
static Slice
row_bytes(const TallyWriter *writer, PackedRow *row)
{
	StringInfo bytes = makeStringInfo();
	const int64 *before = NULL;

	for (int type = 0; type < row->profile.header.ntypes; type++)
	{
		int64 divisor;
		const int64 *quotients = quotients_of(row, type, &divisor);
		bool is_new;

		if (quotients == NULL)
			return SLICE("");
		is_new =
			before == NULL || memcmp(before, quotients, sizeof(int64) * row->profile.nsamples) != 0;
		put_varint(bytes, divisor);
		put_varint(bytes, is_new);
		if (is_new)
			put_columns(bytes, writer, row, quotients);
		before = quotients;
	}
	return buffer_contents(bytes);
}

static bool
names_services(const Dictionary *dictionary)
{
	foreach_index(i, dictionary->labels.label_strings.count)
		if (slice_equal(dictionary->labels.label_strings.items[i], SERVICE_LABEL))
			return true;
	return false;
}

static void
put_strings(StringInfo bytes, StringTable strings)
{
	uint64 *lengths = array_new(uint64, strings.count);

	foreach_index(i, strings.count)
		lengths[i] = strings.items[i].len;
	rice_put(bytes, lengths, strings.count);
	foreach_index(i, strings.count)
		put_bytes(bytes, strings.items[i]);
}

Packed *
tally_write(TallyKind kind, Dictionary *dictionary, const int64 *series_ids, PackedRow *const *rows,
			uint32 count)
{
	const NumberedTree *whole = kind == TALLY_FUNCTIONS ? dictionary_by_names(dictionary)
														: dictionary_by_locations(dictionary);
	TallyWriter writer = {used_tree(whole, rows, count)};
	Profile tables = whole->tables;
	MemoryContext row_context =
		AllocSetContextCreate(CurrentMemoryContext, "pprof row", ALLOCSET_DEFAULT_SIZES);
	StringInfo bytes = makeStringInfo();

	tables.nodes = writer.tree.nodes;
	tables.nnodes = writer.tree.nnodes;
	if (kind == TALLY_CHARGES)
		choose_charges(&writer, &tables);
	else
		choose_names(&writer, &tables,
					 kind == TALLY_FUNCTIONS ? frames_shown(&tables) : packages_shown(&tables));

	put_varint(bytes, GetDatabaseEncoding());
	put_varint(bytes, tree_may_lack_names(&dictionary_by_names(dictionary)->tables));
	put_varint(bytes, names_services(dictionary));
	put_varint(bytes, writer.names.count);
	put_varint(bytes, count);
	put_strings(bytes, writer.names);
	put_strings(bytes, writer.paths);
	foreach_index(i, count)
	{
		MemoryContext caller = MemoryContextSwitchTo(row_context);
		PackedRow row = *rows[i]; /* so that what is decoded here goes with the context */

		put_signed(bytes, series_ids[i]);
		put_string(bytes, row_bytes(&writer, &row));
		MemoryContextSwitchTo(caller);
		MemoryContextReset(row_context);
	}
	appendStringInfoSpaces(bytes, RICE_SLACK);
	return envelope_seal(PACKED_TALLY, buffer_contents(bytes));
}

static StringTable
get_strings(Cursor *bytes, uint32 count, bool are_shown)
{
	const uint64 *lengths = rice_get(get_string(bytes), count);
	StringTable strings = {array_new(Slice, count), count};
	const char *start = (const char *) bytes->next;

	foreach_index(i, count)
		strings.items[i] = get_bytes(bytes, lengths[i]);
	if (are_shown && !pg_verifymbstr(start, (const char *) bytes->next - start, true))
		report_damage("A name in a tally is not text.");
	return strings;
}

PackedTally *
tally_open(Packed *value, TallyKind kind)
{
	Cursor bytes = envelope_open(value, PACKED_TALLY);
	PackedTally *tally = palloc(sizeof(PackedTally));
	uint32 nkeys;

	bytes = cursor_over(get_bytes(&bytes, cursor_remaining(&bytes) - RICE_SLACK));
	if (get_varint(&bytes) != (uint64) GetDatabaseEncoding())
		return NULL;
	tally->may_lack_names = get_count(&bytes, 1);
	tally->names_services = get_count(&bytes, 1);

	nkeys = get_count(&bytes, MAX_SAMPLES);
	checked_index(NO_FRAME_KEY, nkeys);
	tally->nrows = get_count(&bytes, cursor_remaining(&bytes));
	tally->names = get_strings(&bytes, nkeys, kind != TALLY_CHARGES);
	tally->paths = get_strings(&bytes, kind == TALLY_CHARGES ? nkeys : 0, false);
	tally->series_ids = array_new(int64, tally->nrows);
	tally->rows = array_new(Slice, tally->nrows);
	foreach_index(i, tally->nrows)
	{
		tally->series_ids[i] = get_signed(&bytes);
		tally->rows[i] = get_string(&bytes);
	}
	return tally;
}

bool
tally_read(const PackedTally *tally, int64 series_id, int type, TallyColumns *columns)
{
	Cursor bytes = {0};
	Slice flat = SLICE("");
	Slice more = SLICE("");

	foreach_index(i, tally->nrows)
		if (tally->series_ids[i] == series_id)
			bytes = cursor_over(tally->rows[i]);
	if (bytes.next == bytes.end)
		return false;
	for (int i = 0; i <= type; i++)
	{
		columns->scale = get_varint(&bytes);
		if (get_count(&bytes, 1) || i == 0)
		{
			flat = get_string(&bytes);
			more = get_string(&bytes);
		}
	}
	columns->flat = rice_get(flat, tally->names.count);
	columns->more = rice_get(more, tally->names.count);
	return true;
}
