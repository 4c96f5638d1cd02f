/*
 * text.c
 *	  Names and amounts as a flame graph writes them.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "format/svg/text.h"
#include "mb/pg_wchar.h"

/* The length of the character that "text" starts with, or 0 if it is not one that can be seen. */
static int
visible_character(Slice text, pg_wchar *code)
{
	const unsigned char *bytes = (const unsigned char *) text.data;
	int length = pg_utf_mblen(bytes);

	if ((size_t) length > text.len || !pg_utf8_islegal(bytes, length))
		return 0;
	*code = utf8_to_unicode(bytes);
	if (*code < ' ' || (*code >= 0x7f && *code < 0xa0) || *code == 0xfffe || *code == 0xffff)
		return 0;
	return length;
}

void
svg_append_text(StringInfo out, Slice text, int max_chars)
{
	for (int chars = 0; text.len > 0 && chars < max_chars; chars++)
	{
		pg_wchar code;
		int length = visible_character(text, &code);

		if (length == 0)
		{
			appendStringInfo(out, "\\x%02x", (unsigned char) text.data[0]);
			length = 1;
		}
		else if (code == '<')
			appendStringInfoString(out, "&lt;");
		else if (code == '>')
			appendStringInfoString(out, "&gt;");
		else if (code == '&')
			appendStringInfoString(out, "&amp;");
		else if (length > 1)
			appendStringInfo(out, "&#%u;", code);
		else
			appendStringInfoCharMacro(out, (char) code);
		text = (Slice){text.data + length, text.len - length};
	}
	if (text.len > 0)
		appendStringInfoString(out, "&#8230;");
}

/* Three digits, in the unit that suits. */
static void
append_scaled(StringInfo out, double value, const Unit *unit)
{
	unit = unit_to_show(unit, &value);
	appendStringInfo(out, value < 100 ? "%.3g %s" : "%.0f %s", value,
					 strcmp(unit->symbol, "us") == 0 ? "&#181;s" : unit->symbol);
}

void
svg_append_amount(StringInfo out, int64 value, const ValueType *type)
{
	const Unit *unit = unit_find(type->unit);
	char digits[24];
	int ndigits;

	if (unit != NULL)
	{
		append_scaled(out, (double) value, unit);
		return;
	}

	ndigits = snprintf(digits, sizeof(digits), "%lld", (long long) value);
	for (int i = 0; i < ndigits; i++)
	{
		if (i > 0 && (ndigits - i) % 3 == 0)
			appendStringInfoChar(out, ',');
		appendStringInfoChar(out, digits[i]);
	}
	appendStringInfoChar(out, ' ');
	svg_append_text(out, unit_is_count(type->unit) ? type->name : type->unit, 40);
}

/* The position of the first byte from "start" on that is in "stops", or the length. */
static size_t
find_any(Slice text, size_t start, const char *stops)
{
	while (start < text.len && strchr(stops, text.data[start]) == NULL)
		start++;
	return start;
}

/* Where the last directory ends.  Go's "/v2" is none, nor is a slash among arguments. */
static size_t
skip_directories(Slice name)
{
	size_t end = find_any(name, 0, "([< ");
	size_t start = 0;

	for (size_t i = 0; i + 2 < end; i++)
	{
		if (name.data[i] == '/' &&
			!(name.data[i + 1] == 'v' && isdigit((unsigned char) name.data[i + 2])))
			start = i + 1;
	}
	return start;
}

Slice
svg_short_name(Slice name)
{
	size_t start = skip_directories(name);

	return (Slice){name.data + start, name.len - start};
}

Slice
svg_package(Slice name)
{
	size_t end = find_any(name, skip_directories(name), ".:([< ");

	return end > 0 ? (Slice){name.data, end} : name;
}
