/*
 * bpftrace.c
 *	  Reading the maps that bpftrace prints.  Of an entry's keys, each stack has lines of its own:
 *
 *		@name[
 *		    vfs_read+142
 *		    entry_SYSCALL_64+61
 *		,
 *		    read+20
 *		, app]: 7
 */
#include "postgres.h"

#include "format/bpf/bpf.h"
#include "format/bpf/stack.h"
#include "format/text/lines.h"
#include "format/text/numbers.h"
#include "format/text/words.h"
#include "lib/stringinfo.h"

#define MAX_MAPS 64

typedef struct Map
{
	Slice name;
	ProfileBuilder *builder;
	bool has_stacks; /* or it is only the script's own bookkeeping */
} Map;

typedef struct MapReader
{
	LineReader lines;
	Map maps[MAX_MAPS];
	uint32 nmaps;

	/* Of the current entry */
	PrintedStack stack;
	uint32 kernel_start;
	uint32 kernel_limit;
	StringInfo keys; /* those that are no stacks */
} MapReader;

/* Removes "@name[", and gives the name. */
static bool
take_map_name(Slice *line, Slice *name)
{
	const char *bracket = slice_find(*line, SLICE("["));

	if (!slice_starts_with(*line, SLICE("@")) || bracket == NULL)
		return false;
	*name = slice_from(slice_before(*line, bracket), line->data + 1);
	*line = slice_from(*line, bracket + 1);
	return slice_find(*name, SLICE(" ")) == NULL;
}

static bool
leads_to_stack(Slice keys)
{
	return keys.len == 0 || slice_ends_with(keys, SLICE(","));
}

static Map *
find_map(MapReader *reader, Slice name)
{
	Map *map;

	foreach_index(i, reader->nmaps)
		if (slice_equal(reader->maps[i].name, name))
			return &reader->maps[i];
	check_limit(reader->nmaps + 1, MAX_MAPS, "maps");
	map = &reader->maps[reader->nmaps++];
	*map = (Map){name, builder_create(BUILDER_SUM_SAMPLES)};
	builder_add_sample_type(map->builder, (ValueType){SLICE("samples"), SLICE("count")});
	return map;
}

static void
add_keys(MapReader *reader, Slice keys)
{
	while (keys.len > 0)
	{
		Slice key = slice_trim(slice_take_until(&keys, ','));

		if (key.len > 0 && reader->keys->len > 0)
			appendStringInfoString(reader->keys, ", ");
		appendBinaryStringInfo(reader->keys, key.data, (int) key.len);
		check_limit(reader->keys->len, MAX_STRING_BYTES, "bytes in one string");
	}
}

/* A script may have kstack before ustack or after it, so the kernel's is told by its root. */
static bool
enters_kernel(Slice frame)
{
	static const char *const entries[] = {
		"entry_SYS", "asm_exc_", "asm_sysvec_", "asm_common_interrupt", "el0t_", "el0_"};

	for (size_t i = 0; i < lengthof(entries); i++)
		if (slice_find(frame, slice_from_cstring(entries[i])) != NULL)
			return true;
	return false;
}

/* Gives the line that follows it. */
static Slice
read_stack(MapReader *reader)
{
	PrintedStack *stack = &reader->stack;
	uint32 start = stack->depth;

	while (lines_next(&reader->lines) && reader->lines.line.data[0] != '@')
	{
		Slice line = slice_trim(reader->lines.line);

		if (line.data[0] != ',' && line.data[0] != ']')
		{
			printed_stack_add(stack, line);
			continue;
		}
		if (stack->depth > start && enters_kernel(stack->lines[stack->depth - 1]))
		{
			reader->kernel_start = start;
			reader->kernel_limit = stack->depth;
		}
		return line;
	}
	report_bad_line(&reader->lines, "a stack does not end in \"]:\" and a number");
}

static void
add_sample(MapReader *reader, Map *map, int64 value)
{
	const PrintedStack *stack = &reader->stack;
	ProfileBuilder *builder = map->builder;
	Label keys =
		builder_text_label(builder, SLICE("key"), (Slice){reader->keys->data, reader->keys->len});
	uint32 node = printed_stack_push(stack, reader->kernel_limit, stack->depth, builder, ROOT_NODE);

	node = printed_stack_push(stack, 0, reader->kernel_start, builder, node);
	node = printed_stack_push(stack, reader->kernel_start, reader->kernel_limit, builder, node);
	builder_sample(builder, node, builder_label_set(builder, &keys, 1), &value);
	map->has_stacks |= stack->depth > 0;
}

static void
read_entry(MapReader *reader, Slice name, Slice rest)
{
	Slice number;
	int64 value;

	reader->stack.depth = reader->kernel_start = reader->kernel_limit = 0;
	resetStringInfo(reader->keys);
	for (; leads_to_stack(rest); rest = read_stack(reader))
		add_keys(reader, rest);
	number = slice_take_last_word(&rest);
	if (slice_chop(&rest, SLICE("]:")) && parse_signed(number, &value))
	{
		add_keys(reader, rest);
		add_sample(reader, find_map(reader, name), value);
	}
	else if (reader->stack.depth > 0)
		report_bad_line(&reader->lines,
						"a stack's value is not one number, as count() and sum() give");
}

static void
import_bpftrace(Slice file, Imported *imported)
{
	MapReader reader = {lines_over(file, "bpftrace output"), .keys = makeStringInfo()};

	while (lines_next(&reader.lines))
	{
		Slice line = reader.lines.line;
		Slice name;

		if (take_map_name(&line, &name))
			read_entry(&reader, name, line);
	}
	foreach_index(i, reader.nmaps)
		if (reader.maps[i].has_stacks)
			imported_add(imported, builder_finish(reader.maps[i].builder),
						 &(FileLabel){SLICE("map"), reader.maps[i].name}, 1);
	if (imported->count == 0)
		report_bad_line(&reader.lines, "no map has a stack in its keys");
}

/* Other maps, and what the script prints, may come first at any length. */
static bool
is_bpftrace(const Glimpse *glimpse)
{
	LineReader lines = lines_over(glimpse->is_text ? glimpse->file : SLICE(""), NULL);
	bool has_greeting = slice_starts_with(glimpse->first_line, SLICE("Attach"));

	while ((has_greeting || lines.number < MAX_SNIFFED_LINES) && lines_next(&lines))
	{
		Slice line = lines.line;
		Slice name;

		if (take_map_name(&line, &name) && leads_to_stack(line))
			return true;
	}
	return false;
}

const Format bpftrace_format = {"bpftrace", is_bpftrace, import_bpftrace,
								"It looks like the output of bpftrace. Use pprof_import."};
