/*
 * symbols.c
 *	  Reading the Locations and Mappings sections of raw text.
 *
 *		     1: 0x4a21f0 M=1 [F] name file:line:column s=start(system name)
 *		             the function that it was inlined into, likewise
 *		1: 0xstart/0xlimit/0xoffset file build_id [FN][FL][LN][IN]
 */
#include "postgres.h"

#include "format/raw/symbols.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

typedef struct SymbolReader
{
	ProfileBuilder *builder;
	IdMap mappings;
	IdMap *locations;
	bool has_location;
	uint64 id;
	Location location;
	Line *lines; /* innermost first */
	uint32 line_capacity;
} SymbolReader;

/* Removes "12: " from before an address. */
static bool
take_id(Slice *text, uint64 *id)
{
	Slice rest = *text;
	Slice word = slice_take_word(&rest);

	if (!slice_chop(&word, SLICE(":")) || !parse_unsigned(word, id) ||
		!slice_starts_with(rest, SLICE("0x")))
		return false;
	*text = rest;
	return true;
}

/* Removes a hex number, and the one byte that ends it. */
static bool
take_hex(Slice *text, Slice terminator, uint64 *value)
{
	const char *end = slice_find(*text, terminator);
	Slice number = end != NULL ? slice_before(*text, end) : *text;

	*text = end != NULL ? slice_from(*text, end + 1) : SLICE("");
	return parse_hex(number, value);
}

static bool
looks_like_build_id(Slice word)
{
	for (size_t i = 0; i < word.len; i++)
		if (!isxdigit((unsigned char) word.data[i]) && word.data[i] != '-')
			return false;
	return true;
}

/* With no flags after them, nothing shows whether the last word is the file's or the build id. */
static void
split_file_and_build_id(Slice text, Mapping *mapping)
{
	const char *space = slice_find_last(text, SLICE(" "));

	mapping->file = text;
	if (space != NULL && (mapping->flags != 0 || space == text.data ||
						  looks_like_build_id(slice_from(text, space + 1))))
	{
		mapping->file = slice_before(text, space);
		mapping->build_id = slice_from(text, space + 1);
	}
}

static void
read_mapping(SymbolReader *reader, const LineReader *lines)
{
	Slice text = lines->line;
	Mapping mapping = {0};
	uint64 id;

	if (!take_id(&text, &id) || !take_hex(&text, SLICE("/"), &mapping.start) ||
		!take_hex(&text, SLICE("/"), &mapping.limit) ||
		!take_hex(&text, SLICE(" "), &mapping.offset))
		report_bad_line(lines, "it is not a mapping");
	for (int bit = RAW_MAPPING_FLAGS; bit-- > 0;)
		mapping.flags |= slice_chop(&text, slice_from_cstring(raw_mapping_flag(bit))) << bit;
	slice_chop(&text, SLICE(" "));
	split_file_and_build_id(text, &mapping);
	if (!id_map_add(&reader->mappings, id, builder_add_mapping(reader->builder, &mapping)))
		report_bad_line(lines, psprintf("the mapping id " UINT64_FORMAT " is used twice", id));
}

/* Removes ":12" from the end. */
static bool
take_position(Slice *text, int64 *position)
{
	size_t start = text->len;

	while (start > 0 && (is_digit(text->data[start - 1]) || text->data[start - 1] == '-'))
		start--;
	if (start == 0 || text->data[start - 1] != ':' ||
		!parse_signed(slice_from(*text, text->data + start), position))
		return false;
	text->len = start - 1;
	return true;
}

static bool
starts_like_path(Slice text)
{
	if (text.len > 2 && text.data[1] == ':')
		return text.data[2] == '\\' || text.data[2] == '/';
	if (text.len > 1 && text.data[0] == '/')
		return strchr(" (=", text.data[1]) == NULL; /* not C++'s operator / */
	return slice_starts_with(text, SLICE("./")) || slice_starts_with(text, SLICE("../")) ||
		   slice_starts_with(text, SLICE("\\\\"));
}

static int
bracket_step(char c)
{
	return c == '(' || c == '[' || c == '<' || c == '{'	  ? 1
		   : c == ')' || c == ']' || c == '>' || c == '}' ? -1
														  : 0;
}

/*
 * Both the name and the file may hold spaces.  The one between them is the
 * first before something like a full path, else the last outside brackets.
 */
static const char *
find_name_end(Slice text)
{
	int depth = 0;

	if (slice_ends_with(text, SLICE(" ")))
		return text.data + text.len - 1;
	for (size_t i = 0; i < text.len; i++)
		if (text.data[i] == ' ' && starts_like_path(slice_from(text, text.data + i + 1)))
			return text.data + i;
	for (size_t i = text.len; i-- > 0; depth -= bracket_step(text.data[i]))
		if (text.data[i] == ' ' && depth <= 0)
			return text.data + i;
	return slice_find_last(text, SLICE(" "));
}

/* Parses "28" or "28(system name)". */
static bool
parse_function_end(Slice text, int64 *start_line, Slice *system_name)
{
	Slice number = {text.data, 0};

	while (number.len < text.len &&
		   (is_digit(text.data[number.len]) || text.data[number.len] == '-'))
		number.len++;
	text = slice_from(text, text.data + number.len);
	if (!parse_signed(number, start_line))
		return false;
	if (text.len == 0)
		return true;
	if (!slice_skip(&text, SLICE("(")) || !slice_chop(&text, SLICE(")")))
		return false;
	*system_name = text;
	return true;
}

static bool
parse_frame(ProfileBuilder *builder, Slice text, Function *function, Line *line)
{
	const Slice marker = SLICE(" s=");

	for (const char *at = slice_find(text, marker); at != NULL;
		 at = slice_find(slice_from(text, at + 1), marker))
	{
		Slice head = slice_before(text, at);
		Slice system_name = {0};
		const char *name_end;

		CHECK_FOR_INTERRUPTS();
		if (!parse_function_end(slice_from(text, at + marker.len), &function->start_line,
								&system_name) ||
			!take_position(&head, &line->column))
			continue;
		if (!take_position(&head, &line->line))
			*line = (Line){.line = line->column}; /* old versions print no column */

		name_end = find_name_end(head);
		function->name = name_end != NULL ? builder_name(builder, slice_before(head, name_end)) : 0;
		function->file =
			builder_file(builder, name_end != NULL ? slice_from(head, name_end + 1) : head);
		function->system_name =
			system_name.data != NULL ? builder_name(builder, system_name) : function->name;
		return true;
	}
	return false;
}

static void
read_frame(SymbolReader *reader, const LineReader *lines, Slice text)
{
	Function function = {0};
	Line line = {0};

	if (!reader->has_location ||
		(!slice_equal(text, SLICE("??")) && !parse_frame(reader->builder, text, &function, &line)))
		report_bad_line(lines, "it is not a location");
	line.function = builder_function(reader->builder, &function);
	check_limit(reader->location.nlines + 1, MAX_STACK_DEPTH, "frames in one stack");
	array_reserve(CurrentMemoryContext, reader->lines, reader->line_capacity,
				  reader->location.nlines + 1);
	reader->lines[reader->location.nlines++] = line;
}

static void
finish_location(SymbolReader *reader)
{
	uint32 nlines = reader->location.nlines;

	if (!reader->has_location)
		return;
	for (uint32 i = 0; i < nlines / 2; i++)
	{
		Line inner = reader->lines[i];

		reader->lines[i] = reader->lines[nlines - 1 - i];
		reader->lines[nlines - 1 - i] = inner;
	}
	id_map_add(reader->locations, reader->id,
			   builder_location(reader->builder, &reader->location, reader->lines));
}

static void
begin_location(SymbolReader *reader, const LineReader *lines, uint64 id, Slice text)
{
	uint64 mapping;

	finish_location(reader);
	if (id_map_find(reader->locations, id) != NO_INDEX)
		report_bad_line(lines, psprintf("the location id " UINT64_FORMAT " is used twice", id));
	check_limit(reader->locations->large_index.count + 1, MAX_LOCATIONS, "locations");
	reader->has_location = true;
	reader->id = id;
	reader->location = (Location){.mapping = NO_INDEX};
	if (!parse_hex(slice_take_word(&text), &reader->location.address))
		report_bad_line(lines, "its address is malformed");
	if (slice_skip(&text, SLICE("M=")))
	{
		if (!parse_unsigned(slice_take_word(&text), &mapping))
			report_bad_line(lines, "its mapping id is malformed");
		reader->location.mapping = id_map_find(&reader->mappings, mapping);
	}
	reader->location.is_folded =
		slice_equal(text, SLICE("[F]")) || slice_starts_with(text, SLICE("[F] "));
	if (reader->location.is_folded)
		slice_take_word(&text);
	if (text.len > 0)
		read_frame(reader, lines, text);
}

static bool
next_location_line(LineReader *lines)
{
	return lines_next(lines) && !slice_equal(slice_trim(lines->line), SLICE("Mappings"));
}

void
raw_read_symbols(LineReader lines, ProfileBuilder *builder, IdMap *locations)
{
	SymbolReader reader = {.builder = builder, .locations = locations};
	LineReader mappings = lines;
	uint64 nlines = 0;

	/* Locations refer to mappings, which come after them. */
	while (next_location_line(&mappings))
		nlines++;
	id_map_init(&reader.mappings, 0);
	while (lines_next(&mappings))
		read_mapping(&reader, &mappings);

	id_map_init(locations, Min(nlines, MAX_LOCATIONS));
	while (next_location_line(&lines))
	{
		Slice text = slice_trim(lines.line);
		uint64 id;

		if (take_id(&text, &id))
			begin_location(&reader, &lines, id, text);
		else
			read_frame(&reader, &lines, text);
	}
	finish_location(&reader);
}
