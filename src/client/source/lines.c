/*
 * lines.c
 *	  Some of a file's lines, as JSON.
 */
#include "postgres_fe.h"

#include <unistd.h>

#include "client/source/parts.h"
#include "client/text.h"
#include "client/text_lines.h"
#include "mb/pg_wchar.h"

#define MAX_FILE_BYTES (16 << 20)
#define MAX_LINES 5000
#define MAX_LINE_BYTES 1000
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

static json_t *
line_as_json(const char *line, int size)
{
	StringInfoData text;
	json_t *json;
	int at = 0;

	initStringInfo(&text);
	while (at < Min(size, MAX_LINE_BYTES))
	{
		int length = pg_encoding_mblen(PG_UTF8, line + at);
		bool is_valid =
			length <= size - at && pg_encoding_verifymbstr(PG_UTF8, line + at, length) == length;

		if (is_valid)
			appendBinaryStringInfo(&text, line + at, length);
		else
			appendStringInfoString(&text, REPLACEMENT_CHARACTER);
		at += is_valid ? length : 1;
	}
	if (at < size)
		appendStringInfoString(&text, "...");
	json = json_string(text.data);
	pfree(text.data);
	return json;
}

static json_t *
split_lines(const char *text, int first, int last)
{
	/* Among newlines, a lone carriage return ends no line. */
	const char *line_end = strchr(text, '\n') != NULL ? "\n" : "\r";
	json_t *lines = json_array();

	skip_prefix(&text, BYTE_ORDER_MARK);
	for (int number = 1; *text != '\0' && number <= last && number - first < MAX_LINES; number++)
	{
		int size = (int) strcspn(text, line_end);

		if (number >= first)
			json_array_append_new(lines,
								  line_as_json(text, size - (size > 0 && text[size - 1] == '\r')));
		text += size + (text[size] != '\0');
	}
	return lines;
}

json_t *
read_lines(int descriptor, int first, int last)
{
	StringInfoData text;
	char block[8192];
	ssize_t size;
	json_t *lines = NULL;

	initStringInfo(&text);
	while ((size = read(descriptor, block, sizeof(block))) > 0 && text.len < MAX_FILE_BYTES)
		appendBinaryStringInfo(&text, block, (int) size);
	if (size == 0 && memchr(text.data, '\0', text.len) == NULL)
		lines = split_lines(text.data, first, last);
	pfree(text.data);
	return lines;
}
