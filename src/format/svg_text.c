/*
 * svg_text.c
 *	  Names and amounts as a flame graph writes them.
 */
#include "postgres.h"

#include "format/svg_text.h"
#include "mb/pg_wchar.h"

typedef struct Unit
{
	const char *name; /* as profiles spell it */
	const char *symbol;
	double size;
} Unit;

/* Smallest first, and ending with a NULL name.  Sizes go by 1024, as in go tool pprof. */
static const Unit time_units[] = {
	{"nanoseconds", "ns", 1}, {"microseconds", "&#181;s", 1e3}, {"milliseconds", "ms", 1e6},
	{"seconds", "s", 1e9},	  {"minutes", "min", 60e9},			{"hours", "h", 3600e9},
	{NULL, NULL, 0},
};
static const Unit size_units[] = {
	{"bytes", "B", 1},
	{"kilobytes", "kB", 0x1p10},
	{"megabytes", "MB", 0x1p20},
	{"gigabytes", "GB", 0x1p30},
	{"terabytes", "TB", 0x1p40},
	{"petabytes", "PB", 0x1p50},
	{NULL, NULL, 0},
};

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

/* Appends three digits in the unit that suits, if "unit_name" is one of "units". */
static bool
append_scaled(StringInfo out, double value, Slice unit_name, const Unit *units)
{
	const Unit *unit = units;

	while (!slice_equal(unit_name, slice_from_cstring(unit->name)))
	{
		if ((++unit)->name == NULL)
			return false;
	}
	while (unit[1].name != NULL && value >= unit[1].size / unit->size)
	{
		value /= unit[1].size / unit->size;
		unit++;
	}
	appendStringInfo(out, value < 100 ? "%.3g %s" : "%.0f %s", value, unit->symbol);
	return true;
}

void
svg_append_amount(StringInfo out, int64 value, const ValueType *type)
{
	bool is_count = type->unit.len == 0 || slice_equal(type->unit, SLICE("count"));
	char digits[24];
	int ndigits;

	if (append_scaled(out, (double) value, type->unit, time_units) ||
		append_scaled(out, (double) value, type->unit, size_units))
		return;

	ndigits = snprintf(digits, sizeof(digits), "%lld", (long long) value);
	for (int i = 0; i < ndigits; i++)
	{
		if (i > 0 && (ndigits - i) % 3 == 0)
			appendStringInfoChar(out, ',');
		appendStringInfoChar(out, digits[i]);
	}
	appendStringInfoChar(out, ' ');
	svg_append_text(out, is_count ? type->name : type->unit, 40);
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
