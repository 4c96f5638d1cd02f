/*
 * header.c
 *	  Reading the line that starts a sample of perf script.
 */
#include "postgres.h"

#include "format/perf/frame.h"
#include "format/perf/header.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

/* The kernel's limits. */
#define MAX_COMMAND_BYTES 15
#define MAX_COMMAND_WORDS 8
#define MAX_THREAD_ID (1 << 22)

/* What perf pads a field to, with the blank before it.  A frame has one blank more. */
#define PERIOD_WIDTH 11
#define ADDRESS_WIDTH (ADDRESS_COLUMNS + 1)

#define NANOSECOND_DIGITS 9

/* A word of a line. */
typedef struct Field
{
	Slice word;	  /* empty at the end */
	size_t width; /* from the end of the word before */
	Slice rest;
} Field;

static Field
next_field(Field field)
{
	Slice rest = field.rest;
	Slice word = slice_take_word(&rest);
	const char *end = word.data + word.len;

	return (Field){word, end - field.rest.data, slice_from(field.rest, end)};
}

static Field
first_field(Slice line)
{
	Field field = next_field((Field){.rest = line});

	field.width++;
	return field;
}

static Slice
text_from(Field field)
{
	return (Slice){field.word.data, field.word.len + field.rest.len};
}

static bool
is_made_of(Slice word, const char *characters)
{
	for (size_t i = 0; i < word.len; i++)
		if (word.data[i] == '\0' || strchr(characters, word.data[i]) == NULL)
			return false;
	return word.len > 0;
}

static bool
is_address(Slice word)
{
	return word.len <= ADDRESS_COLUMNS && is_made_of(word, "0123456789abcdef");
}

static bool
is_padded_address(Field field)
{
	return field.width >= ADDRESS_WIDTH && is_address(field.word);
}

static bool
is_cpu(Slice word)
{
	int64 cpu;

	return slice_skip(&word, SLICE("[")) && slice_chop(&word, SLICE("]")) &&
		   parse_signed(word, &cpu);
}

static bool
parse_time(Slice word, int64 *nanos)
{
	return slice_chop(&word, SLICE(":")) &&
		   parse_decimal(word, NANOSECOND_DIGITS, nanos) <= DECIMAL_CUT;
}

static bool
is_event(Slice word)
{
	int64 unused;

	return word.len > 1 && slice_ends_with(word, SLICE(":")) && !parse_time(word, &unused) &&
		   !perf_starts_trailer(word);
}

bool
perf_is_tracepoint(Slice event)
{
	const char *colon = slice_find_last(event, SLICE(":"));

	return colon != NULL && !is_made_of(slice_from(event, colon + 1), "ukhpPGHSDIWebR");
}

/* Skips the CPU, the privilege level and the time of day. */
static Field
skip_unused_fields(Field field, bool follows_command)
{
	if (is_cpu(field.word))
	{
		field = next_field(field);
		follows_command = false;
	}
	if (!follows_command && is_made_of(field.word, "KUHGg"))
		field = next_field(field);
	if (field.word.len == strlen("2000-01-01") && field.word.data[4] == '-' &&
		is_made_of(field.word, "0123456789-"))
		field = next_field(next_field(field));
	return field;
}

/* With no event after it, a number may be a frame's address instead. */
static bool
stands_as_period(Field field)
{
	Field next = next_field(field);
	Slice third = next_field(next).word;

	if (is_event(next.word))
		return true;
	if (field.width >= ADDRESS_WIDTH)
		return false;
	return next.word.len == 0 || field.width == PERIOD_WIDTH || is_padded_address(next) ||
		   (is_address(next.word) && third.len > 0 && third.data[0] != '(');
}

/* The frame is the last padded address: a data address, a weight or arguments may come first. */
static Slice
find_padded_frame(Field first)
{
	Slice frame = SLICE("");

	for (Field field = first; field.word.len > 0; field = next_field(field))
		if (is_padded_address(field) && !slice_starts_with(field.rest, SLICE(" |OP ")) &&
			(field.word.data != first.word.data || field.width > ADDRESS_WIDTH ||
			 field.rest.len > 0))
			frame = text_from(field);
	return frame;
}

static Slice
find_frame(Field field, Slice event)
{
	Slice frame = find_padded_frame(field);
	uint64 address;

	if (frame.len > 0)
		return perf_without_trailer(frame);

	/* Text that has lost its padding. */
	if (is_padded_address(field) || !parse_hex(field.word, &address))
		return SLICE("");
	frame = perf_without_trailer(text_from(field));
	if (perf_is_tracepoint(event))
		return is_address(field.word) && perf_is_whole_frame(frame) ? frame : SLICE("");
	return is_address(field.word) || field.rest.len > 0 ? frame : SLICE("");
}

static bool
parse_ids(Field field, PerfHeader *header)
{
	const char *slash = slice_find(field.word, SLICE("/"));
	int64 id;

	if (slash != NULL)
		header->pid = slice_before(field.word, slash);
	header->tid = slash != NULL ? slice_from(field.word, slash + 1) : field.word;
	return parse_signed(header->tid, &id) && (slash == NULL || parse_signed(header->pid, &id));
}

static bool
could_be_id(Field field)
{
	int64 id;

	return field.width < PERIOD_WIDTH && parse_signed(field.word, &id) && id <= MAX_THREAD_ID;
}

/* Parses what follows the command, which is in the header already. */
static bool
parse_fields(Field first, HeaderLayout layout, PerfHeader *header)
{
	Field after_ids = layout.has_id ? next_field(first) : first;
	Field field;
	bool is_bare; /* nothing sets the id apart from the period */

	if (layout.has_id && !parse_ids(first, header))
		return false;
	field = skip_unused_fields(after_ids, !layout.has_id && header->command.len > 0);
	if (parse_time(field.word, &header->time_nanos))
	{
		header->mark = MARK_TIME;
		field = next_field(field);
	}
	is_bare = field.word.data == after_ids.word.data && header->pid.len == 0;
	if (is_bare && layout.has_id && !could_be_id(first))
		return false;

	header->has_period = is_made_of(field.word, "0123456789") && stands_as_period(field);
	if (header->has_period)
	{
		if (!parse_signed(field.word, &header->period))
			header->period = -1;
		header->is_period_doubtful = is_bare && could_be_id(field);
		if (header->is_period_doubtful && layout.has_wide_periods)
			return false;
		field = next_field(field);
	}
	if (is_event(field.word))
	{
		header->mark = Max(header->mark, MARK_EVENT);
		header->event = (Slice){field.word.data, field.word.len - 1};
		field = next_field(field);
	}
	if (header->mark == MARK_PLACE && field.word.len > 0 && !is_padded_address(field))
		return false;
	header->frame = find_frame(field, header->event);
	return true;
}

/* Without a time, the form alone lets much else pass for a header. */
static bool
is_plausible(Slice line, const PerfHeader *header)
{
	bool has_command = header->command.len > 0;
	Field first = first_field(line);

	if (header->mark == MARK_TIME ||
		(header->mark == MARK_EVENT && has_command && header->tid.len > 0))
		return true;
	if (header->command.len > MAX_COMMAND_BYTES)
		return false;

	/* perf pads a command only where the frame shares its line. */
	if (header->frame.len == 0)
		return !perf_is_whole_frame(line) &&
			   (header->mark == MARK_EVENT ||
				(has_command ? !is_blank(line.data[0]) : first.width < ADDRESS_WIDTH));
	if (header->frame.data == first.word.data)
		return first.width == ADDRESS_WIDTH + 1;
	return !perf_is_whole_frame(line) || find_padded_frame(next_field(first)).len > 0;
}

static bool
parse_after_command(Slice line, Field field, HeaderLayout layout, PerfHeader *header)
{
	*header = (PerfHeader){.mark = MARK_PLACE,
						   .command = slice_trim(slice_before(line, field.word.data)),
						   .pid = SLICE(""),
						   .tid = SLICE(""),
						   .event = SLICE("samples")};
	return parse_fields(field, layout, header) && is_plausible(line, header);
}

/* Of the places where the command could end, the first with the surest mark wins. */
bool
perf_parse_header(Slice line, HeaderLayout layout, PerfHeader *header)
{
	Field first = first_field(line);
	Field field = first;
	PerfHeader other;
	int64 unused;

	header->mark = MARK_NONE;
	for (int words = 1; words <= MAX_COMMAND_WORDS && field.word.len > 0; words++)
	{
		if (slice_find(field.word, SLICE(".")) != NULL && parse_time(field.word, &unused))
			break;
		if (header->mark >= MARK_EVENT && field.rest.data - first.word.data > MAX_COMMAND_BYTES)
			break;
		field = next_field(field);
		if (parse_after_command(line, field, layout, &other) && other.mark > header->mark)
			*header = other;
		if (header->mark == MARK_TIME)
			break;
	}

	/* A number before an id is a command.  Otherwise, what can be a field is one. */
	if (!(layout.has_id && header->mark >= MARK_EVENT) &&
		parse_after_command(line, first, layout, &other) && other.mark >= header->mark)
		*header = other;
	return header->mark != MARK_NONE;
}
