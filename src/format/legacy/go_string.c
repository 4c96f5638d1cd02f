/*
 * go_string.c
 *	  Strings as Go's %q writes them.
 */
#include "postgres.h"

#include "format/legacy/go_string.h"
#include "format/text/numbers.h"
#include "mb/pg_wchar.h"

static bool
take_hex_digits(Slice *text, size_t count, uint64 *value)
{
	if (text->len < count || !parse_hex((Slice){text->data, count}, value))
		return false;
	*text = slice_from(*text, text->data + count);
	return true;
}

/* What follows a backslash. */
static bool
take_escape(Slice *text, StringInfo bytes)
{
	static const char letters[] = "abfnrtv\\\"";
	static const char meanings[] = "\a\b\f\n\r\t\v\\\"";
	unsigned char utf8[MAX_MULTIBYTE_CHAR_LEN];
	size_t digits;
	uint64 code;

	for (size_t i = 0; letters[i] != '\0'; i++)
		if (slice_skip(text, (Slice){&letters[i], 1}))
		{
			appendStringInfoChar(bytes, meanings[i]);
			return true;
		}
	if (slice_skip(text, SLICE("x")))
	{
		if (!take_hex_digits(text, 2, &code))
			return false;
		appendStringInfoChar(bytes, (char) code);
		return true;
	}
	digits = slice_skip(text, SLICE("u")) ? 4 : slice_skip(text, SLICE("U")) ? 8 : 0;
	if (!take_hex_digits(text, digits, &code) || !is_valid_unicode_codepoint(code))
		return false;
	unicode_to_utf8(code, utf8);
	appendBinaryStringInfo(bytes, (char *) utf8, pg_utf_mblen(utf8));
	return true;
}

bool
take_go_string(Slice *text, StringInfo bytes)
{
	resetStringInfo(bytes);
	if (!slice_skip(text, SLICE("\"")))
		return false;
	while (text->len > 0)
	{
		char c = text->data[0];

		*text = slice_from(*text, text->data + 1);
		if (c == '"')
			return true;
		if (c != '\\')
			appendStringInfoCharMacro(bytes, c);
		else if (!take_escape(text, bytes))
			return false;
	}
	return false;
}
