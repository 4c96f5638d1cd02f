/*
 * lines.c
 *	  Reading a text format line by line.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/profile_limits.h"
#include "core/text.h"
#include "format/text/lines.h"
#include "format/text/words.h"

/* Nothing within a line checks for interrupts, so this bounds the delay. */
#define MAX_LINE_BYTES (1U << 24)

LineReader
lines_over(Slice text, const char *format)
{
	bool has_newline = text.len > 0 && memchr(text.data, '\n', text.len) != NULL;

	return (LineReader){
		.rest = slice_without_bom(text),
		.line = SLICE(""),
		.terminator = has_newline ? '\n' : '\r',
		.format = format,
	};
}

bool
lines_next(LineReader *reader)
{
	for (int64 number = reader->number + 1; reader->rest.len > 0; number++)
	{
		Slice line = reader->rest;
		const char *end = memchr(line.data, reader->terminator, line.len);

		CHECK_FOR_INTERRUPTS();
		reader->rest = end != NULL ? slice_from(line, end + 1) : SLICE("");
		if (end != NULL)
			line = slice_before(line, end);

		/* A reader with no format only looks, so it must not fail. */
		if (reader->format == NULL)
			line.len = Min(line.len, MAX_LINE_BYTES);
		check_limit(line.len, MAX_LINE_BYTES, "bytes in one line");

		/* Files that were joined have a mark each. */
		line = slice_trim_end(slice_without_bom(line));
		if (line.len > 0)
		{
			reader->line = line;
			reader->number = number;
			return true;
		}
	}
	return false;
}

void
report_bad_line(const LineReader *reader, const char *problem)
{
	if (reader->number == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
				errmsg("invalid %s: the text is empty", reader->format));
	ereport(
		ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
		errmsg("invalid %s at line %lld: %s", reader->format, (long long) reader->number, problem),
		errdetail("The line is \"%s\".", text_for_message(reader->line)));
}
