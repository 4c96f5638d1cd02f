/*
 * tree_part.c
 *	  What one part of a dictionary adds to a tree of stacks and its symbols.
 */
#include "postgres.h"

#include "pack/envelope.h"
#include "pack/tree_part.h"
#include "utils/memutils.h"

/*
 * Within a chain, a location is mostly followed by the one that followed it the
 * last time.  That is written as 0, and any other as its index plus one.
 */
#define AS_LAST_TIME 0

TreeSizes
tree_sizes(const NumberedTree *tree)
{
	const Profile *tables = &tree->tables;

	return (TreeSizes){tables->names.count, tables->files.count, tables->nmappings,
					   tables->nfunctions,	tables->nlocations,	 tables->nlines,
					   tables->nnodes,		tree->nstacks};
}

static void
put_sizes(StringInfo part, TreeSizes sizes)
{
	const uint32 counts[] = {sizes.names,	  sizes.files, sizes.mappings, sizes.functions,
							 sizes.locations, sizes.lines, sizes.nodes,	   sizes.stacks};

	for (size_t i = 0; i < lengthof(counts); i++)
		put_varint(part, counts[i]);
}

static uint32
get_size(Cursor *part, uint32 least, uint32 most)
{
	return least + checked_index(get_varint(part) - least, (uint64) most - least + 1);
}

/* Tables only grow, up to what the last part says. */
static TreeSizes
get_sizes(Cursor *part, TreeSizes least, TreeSizes most)
{
	TreeSizes sizes;

	sizes.names = get_size(part, least.names, most.names);
	sizes.files = get_size(part, least.files, most.files);
	sizes.mappings = get_size(part, least.mappings, most.mappings);
	sizes.functions = get_size(part, least.functions, most.functions);
	sizes.locations = get_size(part, least.locations, most.locations);
	sizes.lines = get_size(part, least.lines, most.lines);
	sizes.nodes = get_size(part, least.nodes, most.nodes);
	sizes.stacks = get_size(part, least.stacks, most.stacks);
	return sizes;
}

void
put_new_strings(StringInfo part, StringTable strings, uint32 first)
{
	foreach_index(i, strings.count - first)
		put_string(part, strings.items[first + i]);
}

void
get_new_strings(Cursor *part, StringTable *strings, uint32 count)
{
	for (; strings->count < count && continue_unless_interrupted(); strings->count++)
		strings->items[strings->count] = get_bytes(part, get_count(part, MAX_STRING_BYTES));
}

static void
put_symbols(StringInfo part, const Profile *tables, TreeSizes before)
{
	uint64 address = 0;

	put_new_strings(part, tables->names, before.names);
	put_new_strings(part, tables->files, before.files);
	foreach_index(i, tables->nmappings - before.mappings)
	{
		const Mapping *mapping = &tables->mappings[before.mappings + i];

		put_varint(part, mapping->start);
		put_varint(part, mapping->limit - mapping->start);
		put_varint(part, mapping->offset);
		put_string(part, mapping->file);
		put_string(part, mapping->build_id);
	}
	foreach_index(i, tables->nfunctions - before.functions)
	{
		const Function *function = &tables->functions[before.functions + i];

		put_varint(part, function->name);
		put_varint(part, function->system_name);
		put_varint(part, function->file);
		put_signed(part, function->start_line);
	}
	foreach_index(i, tables->nlocations - before.locations)
	{
		const Location *location = &tables->locations[before.locations + i];
		const Line *lines = location_lines(tables, location);

		put_varint(part, (uint32) (location->mapping + 1) << 1 | location->is_folded);
		put_signed(part, location->address - address);
		address = location->address;
		put_varint(part, location->nlines);
		for (uint32 j = 0; j < location->nlines; j++)
		{
			put_varint(part, lines[j].function);
			put_signed(part, lines[j].line);
			put_signed(part, lines[j].column);
		}
	}
}

static void
get_locations(Cursor *part, Profile *tables, TreeSizes after)
{
	uint64 address = 0;

	while (tables->nlocations < after.locations && continue_unless_interrupted())
	{
		uint32 mapping = get_index(part, ((uint64) tables->nmappings + 1) * 2);
		uint32 nlines;

		address += get_signed(part);
		nlines = get_count(part, Min(after.lines - tables->nlines, MAX_STACK_DEPTH));
		tables->locations[tables->nlocations++] =
			(Location){address, (mapping >> 1) - 1, tables->nlines, nlines, mapping & 1};
		for (; nlines > 0; nlines--)
		{
			Line *line = &tables->lines[tables->nlines++];

			line->function = get_index(part, tables->nfunctions);
			line->line = get_signed(part);
			line->column = get_signed(part);
		}
	}
}

static void
get_symbols(Cursor *part, Profile *tables, TreeSizes after)
{
	get_new_strings(part, &tables->names, after.names);
	get_new_strings(part, &tables->files, after.files);
	while (tables->nmappings < after.mappings)
	{
		Mapping *mapping = &tables->mappings[tables->nmappings++];

		*mapping = (Mapping){.start = get_varint(part)};
		mapping->limit = mapping->start + get_varint(part);
		mapping->offset = get_varint(part);
		mapping->file = get_string(part);
		mapping->build_id = get_string(part);
	}
	while (tables->nfunctions < after.functions && continue_unless_interrupted())
	{
		Function *function = &tables->functions[tables->nfunctions++];

		function->name = get_index(part, tables->names.count);
		function->system_name = get_index(part, tables->names.count);
		function->file = get_index(part, tables->files.count);
		function->start_line = get_signed(part);
	}
	get_locations(part, tables, after);
}

static void
put_nodes(StringInfo part, const Profile *tables, uint32 first)
{
	const StackNode *nodes = tables->nodes;
	uint32 *followers = array_zeroed(uint32, tables->nlocations);
	StringInfoData columns[4];
	enum
	{
		PARENTS,
		LENGTHS,
		HEADS,
		TAILS
	};

	for (size_t i = 0; i < lengthof(columns); i++)
		initStringInfo(&columns[i]);
	for (uint32 end; first < tables->nnodes && continue_unless_interrupted(); first = end)
	{
		for (end = first + 1; end < tables->nnodes && nodes[end].parent == end - 1; end++)
		{
			uint32 *follower = &followers[nodes[end - 1].item];

			put_varint(&columns[TAILS],
					   nodes[end].item == *follower ? AS_LAST_TIME : nodes[end].item + 1);
			*follower = nodes[end].item;
		}
		put_varint(&columns[PARENTS], nodes[first].parent);
		put_varint(&columns[LENGTHS], end - first - 1);
		put_varint(&columns[HEADS], nodes[first].item);
	}
	for (size_t i = 0; i < lengthof(columns); i++)
	{
		put_string(part, buffer_contents(&columns[i]));
		pfree(columns[i].data);
	}
	pfree(followers);
}

static void
get_nodes(Cursor *part, Profile *tables, uint32 count)
{
	Cursor parents = get_column(part);
	Cursor lengths = get_column(part);
	Cursor heads = get_column(part);
	Cursor tails = get_column(part);
	uint32 nlocations = tables->nlocations;
	uint32 *followers = array_zeroed(uint32, nlocations);
	StackNode *nodes = tables->nodes;
	uint32 node = tables->nnodes;

	while (node < count && continue_unless_interrupted())
	{
		uint32 end = node + 1 + get_index(&lengths, count - node);
		uint32 item = checked_index(get_mixed_varint(&heads), nlocations);

		nodes[node] = (StackNode){checked_index(get_mixed_varint(&parents), node), item};
		for (node++; node < end; node++)
		{
			uint32 code = checked_index(get_mixed_varint(&tails), nlocations + 1);

			followers[item] = code == AS_LAST_TIME ? followers[item] : code - 1;
			item = followers[item];
			nodes[node] = (StackNode){node - 1, item};
		}
	}
	tables->nnodes = node;
	pfree(followers);
}

/* A new stack mostly ends in a new node, a little after the last that did. */
static void
put_stacks(StringInfo part, const NumberedTree *tree, TreeSizes before)
{
	uint32 newest = before.nodes - 1;

	foreach_index(i, tree->nstacks - before.stacks)
	{
		uint32 node = tree->stack_nodes[before.stacks + i];

		put_varint(part, node > newest ? (node - newest) << 1 | 1 : node << 1);
		newest = Max(newest, node);
	}
}

static void
get_stacks(Cursor *part, NumberedTree *tree, uint32 newest, uint32 count)
{
	while (tree->nstacks < count && continue_unless_interrupted())
	{
		uint64 code = get_mixed_varint(part);
		uint32 node = checked_index((code >> 1) + (code & 1) * newest, tree->tables.nnodes);

		tree->stack_nodes[tree->nstacks++] = node;
		newest = Max(newest, node);
	}
}

void
tree_part_write(StringInfo part, const NumberedTree *tree, TreeSizes before)
{
	put_sizes(part, tree_sizes(tree));
	put_sizes(part, before);
	put_symbols(part, &tree->tables, before);
	put_nodes(part, &tree->tables, before.nodes);
	put_stacks(part, tree, before);
}

NumberedTree *
tree_create(void)
{
	NumberedTree *tree = palloc0(sizeof(NumberedTree));
	Profile *tables = &tree->tables;

	tables->names = (StringTable){array_copy(Slice, &SLICE(""), 1), 1};
	tables->files = (StringTable){array_copy(Slice, &SLICE(""), 1), 1};
	tables->mappings = array_new(Mapping, 0);
	tables->functions = array_new(Function, 0);
	tables->locations = array_new(Location, 0);
	tables->lines = array_new(Line, 0);
	tables->nodes = array_new(StackNode, 1);
	tables->nodes[tables->nnodes++] = (StackNode){ROOT_NODE, NO_INDEX};
	tree->stack_nodes = array_new(uint32, 0);
	return tree;
}

#define resize(array, count) ((array) = repalloc_huge((array), sizeof(*(array)) * (size_t) (count)))

static void
make_room(NumberedTree *tree, TreeSizes room)
{
	Profile *tables = &tree->tables;

	resize(tables->names.items, room.names);
	resize(tables->files.items, room.files);
	resize(tables->mappings, room.mappings);
	resize(tables->functions, room.functions);
	resize(tables->locations, room.locations);
	resize(tables->lines, room.lines);
	resize(tables->nodes, room.nodes);
	resize(tree->stack_nodes, room.stacks);
}

/* So that the parts, which are mostly nodes, need not be kept. */
static void
copy_new_strings(NumberedTree *tree, TreeSizes before)
{
	MemoryContext caller = MemoryContextSwitchTo(GetMemoryChunkContext(tree));
	Profile *tables = &tree->tables;

	for (uint32 i = before.names; i < tables->names.count && continue_unless_interrupted(); i++)
		tables->names.items[i] = slice_copy(tables->names.items[i]);
	for (uint32 i = before.files; i < tables->files.count && continue_unless_interrupted(); i++)
		tables->files.items[i] = slice_copy(tables->files.items[i]);
	for (uint32 i = before.mappings; i < tables->nmappings; i++)
	{
		tables->mappings[i].file = slice_copy(tables->mappings[i].file);
		tables->mappings[i].build_id = slice_copy(tables->mappings[i].build_id);
	}
	MemoryContextSwitchTo(caller);
}

void
tree_parts_read(NumberedTree *tree, Cursor *parts, uint32 count)
{
	const TreeSizes limits = {MAX_STRINGS,	 MAX_STRINGS, MAX_MAPPINGS,	   MAX_FUNCTIONS,
							  MAX_LOCATIONS, MAX_LINES,	  MAX_STACK_NODES, MAX_STACK_NODES};
	Cursor last = count > 0 ? parts[count - 1] : (Cursor){0};
	TreeSizes room = count > 0 ? get_sizes(&last, tree_sizes(tree), limits) : tree_sizes(tree);

	make_room(tree, room);
	foreach_index(i, count)
	{
		TreeSizes before = tree_sizes(tree);
		TreeSizes after = get_sizes(&parts[i], before, room);

		get_sizes(&parts[i], before, before);
		get_symbols(&parts[i], &tree->tables, after);
		get_nodes(&parts[i], &tree->tables, after.nodes);
		get_stacks(&parts[i], tree, before.nodes - 1, after.stacks);
		copy_new_strings(tree, before);
	}
}

NumberedTree *
tree_copy_symbols(const NumberedTree *tree)
{
	NumberedTree *copy = array_copy(NumberedTree, tree, 1);
	Profile *tables = &copy->tables;

	tables->names.items = array_copy(Slice, tables->names.items, tables->names.count);
	tables->files.items = array_copy(Slice, tables->files.items, tables->files.count);
	tables->mappings = array_copy(Mapping, tables->mappings, tables->nmappings);
	tables->functions = array_copy(Function, tables->functions, tables->nfunctions);
	tables->locations = array_copy(Location, tables->locations, tables->nlocations);
	tables->lines = array_copy(Line, tables->lines, tables->nlines);
	return copy;
}
