/*
 * memory_map.c
 *	  Reading a memory map.
 *
 * A line is one of these, and any other is passed over, as the tools do:
 *
 *		00400000-00452000 r-xp 00001000 08:02 173521   /bin/app
 *		00400000-00452000: $build/app (@1000) 9f3c
 *		build=/bin
 */
#include "postgres.h"

#include "format/legacy/memory_map.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

#define MAX_PATH_BYTES 4096
#define MAX_VARIABLES 64

typedef struct Variables
{
	Slice names[MAX_VARIABLES];
	Slice values[MAX_VARIABLES];
	int count;
} Variables;

static bool
take_range(Slice *line, Mapping *mapping)
{
	Slice range = slice_take_word(line);
	const char *dash;

	slice_chop(&range, SLICE(":"));
	dash = slice_find(range, SLICE("-"));
	return dash != NULL && parse_hex(slice_before(range, dash), &mapping->start) &&
		   parse_hex(slice_from(range, dash + 1), &mapping->limit);
}

/* Removes "r-xp" or the like, if it is there.  A mapping that does not say is executable. */
static bool
take_permission_to_execute(Slice *line)
{
	Slice rest = *line;
	Slice word = slice_take_word(&rest);

	if (word.len != 4 || (word.data[0] != 'r' && word.data[0] != '-') ||
		(word.data[1] != 'w' && word.data[1] != '-'))
		return true;
	*line = rest;
	return word.data[2] == 'x';
}

/* The offset, device, inode and path of /proc/PID/maps. */
static bool
read_linux_fields(Slice fields, Mapping *mapping)
{
	uint64 offset;
	uint64 inode;

	if (!parse_hex(slice_take_word(&fields), &offset) ||
		slice_find(slice_take_word(&fields), SLICE(":")) == NULL ||
		!parse_unsigned(slice_take_word(&fields), &inode))
		return false;
	slice_chop(&fields, SLICE(" (deleted)"));
	mapping->offset = offset;
	mapping->file = fields;
	return true;
}

static bool
is_hex(Slice word)
{
	for (size_t i = 0; i < word.len; i++)
		if (!isxdigit((uint8) word.data[i]))
			return false;
	return true;
}

static void
read_brief_fields(Slice fields, Mapping *mapping)
{
	Slice word;
	uint64 offset;

	mapping->file = slice_take_word(&fields);
	word = slice_take_word(&fields);
	if (slice_skip(&word, SLICE("(@")) && slice_chop(&word, SLICE(")")) && parse_hex(word, &offset))
	{
		mapping->offset = offset;
		word = slice_take_word(&fields);
	}
	if (is_hex(word))
		mapping->build_id = word;
}

static void
define_variable(Variables *variables, Slice line)
{
	const char *equals = slice_find(line, SLICE("="));

	if (equals == NULL)
		return;
	check_limit(variables->count + 1, MAX_VARIABLES, "variables in its memory map");
	variables->names[variables->count] = slice_trim(slice_before(line, equals));
	variables->values[variables->count++] = slice_trim(slice_from(line, equals + 1));
}

/* Replaces a "$name" that is the path's first part.  The result is in "buffer". */
static Slice
expand_path(const Variables *variables, Slice path, char buffer[MAX_PATH_BYTES])
{
	const char *slash = slice_find(path, SLICE("/"));
	Slice name = slash != NULL ? slice_before(path, slash) : path;
	Slice value = SLICE("");

	if (slice_skip(&name, SLICE("$")))
		for (int i = variables->count - 1; i >= 0; i--)
			if (slice_equal(name, variables->names[i]))
			{
				value = variables->values[i];
				path = slice_from(path, name.data + name.len);
				break;
			}
	check_limit(value.len + path.len, MAX_PATH_BYTES, "bytes in the path of a mapping");
	memcpy(buffer, value.data, value.len);
	memcpy(buffer + value.len, path.data, path.len);
	return (Slice){buffer, value.len + path.len};
}

static bool
may_be_main_binary(Slice file)
{
	return file.len > 0 && file.data[0] != '[' && !slice_ends_with(file, SLICE(".so")) &&
		   slice_find(file, SLICE(".so.")) == NULL && slice_find(file, SLICE(".so_")) == NULL;
}

static void
put_main_binary_first(ProfileBuilder *builder)
{
	const Profile *profile = builder_profile(builder);

	foreach_index(i, profile->nmappings)
		if (may_be_main_binary(profile->mappings[i].file))
		{
			Mapping first = profile->mappings[0];
			Mapping binary = profile->mappings[i];

			/* Replacing a mapping frees its strings. */
			first.file = slice_copy(first.file);
			first.build_id = slice_copy(first.build_id);
			builder_replace_mapping(builder, 0, &binary);
			builder_replace_mapping(builder, i, &first);
			return;
		}
}

MemoryMap
memory_map_read(LineReader lines, ProfileBuilder *builder)
{
	Variables variables = {.count = 0};
	char path[MAX_PATH_BYTES];
	const Profile *profile;
	SortItem *by_start;

	while (lines_next(&lines))
	{
		Slice fields = lines.line;
		Mapping mapping = {.build_id = SLICE("")};

		if (fields.data[0] == '\0' || slice_find(fields, SLICE("@ 0x")) != NULL)
			report_bad_line(&lines, "more samples follow the memory map, as if files were joined");
		if (!take_range(&fields, &mapping))
			define_variable(&variables, lines.line);
		else if (take_permission_to_execute(&fields))
		{
			if (!read_linux_fields(fields, &mapping))
				read_brief_fields(fields, &mapping);
			check_limit(mapping.build_id.len, MAX_STRING_BYTES, "bytes in one string");
			mapping.file = expand_path(&variables, mapping.file, path);
			builder_add_mapping(builder, &mapping);
		}
	}
	put_main_binary_first(builder);

	profile = builder_profile(builder);
	by_start = array_new(SortItem, profile->nmappings);
	foreach_index(i, profile->nmappings)
		by_start[i] = (SortItem){profile->mappings[i].start, i};
	sort_items(by_start, profile->nmappings, NULL, NULL);
	return (MemoryMap){builder, by_start};
}

uint32
memory_map_find(const MemoryMap *map, uint64 address)
{
	const Profile *profile = builder_profile(map->builder);
	uint32 low = 0;
	uint32 high = profile->nmappings;

	while (low < high)
	{
		uint32 middle = low + (high - low) / 2;

		if (map->by_start[middle].key <= address)
			low = middle + 1;
		else
			high = middle;
	}
	if (low == 0 || address >= profile->mappings[map->by_start[low - 1].index].limit)
		return NO_INDEX;
	return map->by_start[low - 1].index;
}

uint32
memory_map_location(const MemoryMap *map, uint64 address, const Line *line)
{
	Location location = {
		.address = address, .mapping = memory_map_find(map, address), .nlines = line != NULL};

	return builder_location(map->builder, &location, line);
}
