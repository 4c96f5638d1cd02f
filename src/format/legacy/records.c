/*
 * records.c
 *	  Reading the records of legacy text, with Go's comments on them.
 */
#include "postgres.h"

#include "format/legacy/go_string.h"
#include "format/legacy/records.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

static bool
starts_memory_map(Slice line)
{
	line = slice_trim(line);
	return slice_equal(line, SLICE("MAPPED_LIBRARIES:")) ||
		   slice_equal(line, SLICE("--- Memory map: ---"));
}

RecordReader *
records_begin(Slice text, const char *format)
{
	RecordReader *reader = palloc(sizeof(RecordReader));
	LineReader map_lines = lines_over(text, format);

	while (lines_next(&map_lines) && !starts_memory_map(map_lines.line))
		continue;
	reader->lines = lines_over(text, format);
	reader->builder = builder_create(BUILDER_SUM_SAMPLES);
	reader->map = memory_map_read(map_lines, reader->builder);
	reader->addresses = array_new(uint64, MAX_STACK_DEPTH);
	reader->locations = array_new(uint32, MAX_STACK_DEPTH);
	reader->labels = array_new(Label, MAX_SAMPLE_LABELS);
	if (!records_next(reader))
		report_bad_line(&reader->lines, "there is no header");
	return reader;
}

bool
records_next(RecordReader *reader)
{
	while (lines_next(&reader->lines))
	{
		reader->lines.line = slice_trim(reader->lines.line);
		if (reader->lines.line.data[0] != '#')
			return !starts_memory_map(reader->lines.line);
	}
	return false;
}

bool
take_pattern(Slice *text, const char *pattern, int64 *numbers)
{
	Slice rest = *text;

	for (; *pattern != '\0'; pattern++)
	{
		if (*pattern == ' ')
			rest = slice_trim(rest);
		else if (*pattern == '#')
		{
			if (!parse_signed(slice_take_digits(&rest), numbers++))
				return false;
		}
		else if (!slice_skip(&rest, (Slice){pattern, 1}))
			return false;
	}
	*text = rest;
	return true;
}

static bool
parse_address(Slice word, uint64 *address)
{
	return slice_starts_with(word, SLICE("0x")) && parse_hex(word, address);
}

/* Old releases of Go pad a stack with zeros. */
static uint32
read_addresses(RecordReader *reader, Slice text)
{
	uint32 depth = 0;

	for (Slice word; (word = slice_take_word(&text)).len > 0;)
	{
		uint64 address;

		if (!parse_address(word, &address))
			report_bad_line(&reader->lines, "an address is not a hexadecimal number of 64 bits");
		if (address == 0)
			continue;
		check_limit(depth + 1, MAX_STACK_DEPTH, "frames in one stack");
		reader->addresses[depth++] = address;
	}
	return depth;
}

/* "main.park+0x24  /src/main.go:45", where both the name and the file may have spaces. */
static Line
read_symbol(RecordReader *reader, Slice text)
{
	const char *plus = slice_find(text, SLICE("+0x"));
	Slice place = plus != NULL ? slice_from(text, plus) : SLICE("");
	const char *colon;
	Function function = {0};
	Line line = {0};

	slice_take_word(&place);
	colon = slice_find_last(place, SLICE(":"));
	if (colon == NULL || !parse_signed(slice_from(place, colon + 1), &line.line))
		report_bad_line(&reader->lines, "a frame is not of the form name+0x1f file:12");
	function.name = builder_name(reader->builder, slice_before(text, plus));
	function.system_name = function.name;
	function.file = builder_file(reader->builder, slice_before(place, colon));
	line.function = builder_function(reader->builder, &function);
	return line;
}

static uint32
read_frame(RecordReader *reader, uint64 address, Slice symbol)
{
	Line line;

	if (symbol.len == 0)
		return memory_map_location(&reader->map, address, NULL);
	line = read_symbol(reader, symbol);
	return memory_map_location(&reader->map, address, &line);
}

static uint32
read_label_string(RecordReader *reader, Slice *text, StringInfo buffer)
{
	if (!take_go_string(text, buffer))
		report_bad_line(&reader->lines, "a label is not a string as Go quotes it");
	return builder_label_string(reader->builder, (Slice){buffer->data, buffer->len});
}

/* What follows the brace of {"key":"text", "key":"text"}. */
static void
read_labels(RecordReader *reader, Slice text, RecordStack *stack)
{
	StringInfoData buffer;

	initStringInfo(&buffer);
	for (bool first = true; !slice_equal(text, SLICE("}")); first = false)
	{
		Label label = {0};

		if (!first && !take_pattern(&text, " , ", NULL))
			report_bad_line(&reader->lines, "a label is not followed by a comma or a brace");
		label.key = read_label_string(reader, &text, &buffer);
		if (!take_pattern(&text, " : ", NULL))
			report_bad_line(&reader->lines, "a label's key is not followed by a colon");
		label.text = read_label_string(reader, &text, &buffer);
		records_add_label(reader, stack, label);
	}
	pfree(buffer.data);
}

/* Moves to the next line if it is a comment, and gives what follows the "#". */
static bool
next_comment(RecordReader *reader, Slice *comment)
{
	LineReader ahead = reader->lines;

	if (!lines_next(&ahead))
		return false;
	*comment = ahead.line;
	if (!take_pattern(comment, " ", NULL) || !slice_skip(comment, SLICE("#")))
		return false;
	reader->lines = ahead;
	return true;
}

/*
 * Where Go lists the frames, they are the stack.  It leaves out runtime.goexit
 * and the allocator, as it does in protobuf, and its addresses are adjusted.
 */
RecordStack
records_read_stack(RecordReader *reader, Slice addresses)
{
	LineReader record = reader->lines;
	uint32 naddresses = read_addresses(reader, addresses);
	RecordStack stack = {.node = ROOT_NODE};
	uint32 depth = 0;

	for (Slice comment; next_comment(reader, &comment);)
	{
		uint64 address;

		if (take_pattern(&comment, " labels: {", NULL))
			read_labels(reader, comment, &stack);
		else if (parse_address(slice_take_word(&comment), &address) && address != 0)
		{
			check_limit(depth + 1, MAX_STACK_DEPTH, "frames in one stack");
			reader->locations[depth++] = read_frame(reader, address, comment);
		}
	}

	/* A return address is just past its call, perhaps on another line. */
	if (depth == 0)
		for (; depth < naddresses; depth++)
			reader->locations[depth] =
				memory_map_location(&reader->map, reader->addresses[depth] - 1, NULL);
	foreach_index_reverse(i, depth)
		stack.node = builder_push(reader->builder, stack.node, reader->locations[i]);

	/* Later errors are about the record's own line. */
	reader->lines = record;
	return stack;
}

void
records_add_label(RecordReader *reader, RecordStack *stack, Label label)
{
	check_limit(stack->nlabels + 1, MAX_SAMPLE_LABELS, "labels on one sample");
	reader->labels[stack->nlabels++] = label;
}

void
records_add_sample(RecordReader *reader, RecordStack stack, const int64 *values)
{
	builder_sample(reader->builder, stack.node,
				   builder_label_set(reader->builder, reader->labels, stack.nlabels), values);
}

int64
records_whole_number(const RecordReader *reader, double estimate)
{
	if (!FLOAT8_FITS_IN_INT64(estimate))
		report_bad_line(&reader->lines, "a value is out of range once it is unsampled");
	return (int64) estimate;
}

void
records_check_total(const RecordReader *reader, double found, int64 stated)
{
	if (found < (double) stated)
		ereport(
			WARNING, errmsg("%s seems to be cut short", reader->lines.format),
			errdetail("Its header counts %lld, and its records %.0f.", (long long) stated, found));
}
