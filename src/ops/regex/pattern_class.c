/*
 * pattern_class.c
 *	  Translating the parts of a pattern that match one character.
 */
#include "postgres.h"

#include "core/text.h"
#include "ops/regex/pattern_class.h"

#define MAX_CODE 0x10FFFF

/* PCRE2 folds the case of a range code by code, and nothing can interrupt that. */
#define MAX_FOLDED_CODES (1 << 23)

/* It has a bitmap for a class's ASCII, and goes through a list for the rest. */
#define MAX_QUICK_LIST 4

/* These are spelled out, because PCRE2 goes wrong where a negated one shares brackets. */
static const struct
{
	const char *name;
	const char *negated_name;
	const char *ranges; /* first and last, in pairs */
} ascii_classes[] = {
	{"\\d", "\\D", "09"},
	{"\\s", "\\S", "\t\n\f\r  "},
	{"\\w", "\\W", "09AZ__az"},
	{"[:alnum:]", "[:^alnum:]", "09AZaz"},
	{"[:alpha:]", "[:^alpha:]", "AZaz"},
	{"[:ascii:]", "[:^ascii:]", "\001\177"},
	{"[:blank:]", "[:^blank:]", "\t\t  "},
	{"[:cntrl:]", "[:^cntrl:]", "\001\037\177\177"},
	{"[:digit:]", "[:^digit:]", "09"},
	{"[:graph:]", "[:^graph:]", "!~"},
	{"[:lower:]", "[:^lower:]", "az"},
	{"[:print:]", "[:^print:]", " ~"},
	{"[:punct:]", "[:^punct:]", "!/:@[`{~"},
	{"[:space:]", "[:^space:]", "\t\r  "},
	{"[:upper:]", "[:^upper:]", "AZ"},
	{"[:word:]", "[:^word:]", "09AZ__az"},
	{"[:xdigit:]", "[:^xdigit:]", "09AFaf"},
};

void
emit_character(PatternParser *parser, uint32 code)
{
	if (code < 0x80 && isalnum((int) code))
		appendStringInfoChar(&parser->out, (char) code);
	else
		appendStringInfo(&parser->out, "\\x{%x}", code);
}

uint32
parse_literal(PatternParser *parser)
{
	uint32 code;

	if (!text_take_character(&parser->rest, &code))
		refuse(parser, "it is not valid UTF-8");
	return code;
}

static uint32
parse_code(PatternParser *parser, int base, size_t min_digits, size_t max_digits)
{
	Slice digits =
		take_span(&parser->rest, base == 8 ? "01234567" : "0123456789abcdefABCDEF", max_digits);
	unsigned long code = strtoul(pnstrdup(digits.data, digits.len), NULL, base);

	if (digits.len < min_digits || code > MAX_CODE)
		refuse(parser, "a character's code is malformed");
	return code;
}

bool
sees_octal(const PatternParser *parser, size_t ahead)
{
	return sees(parser, ahead, "0") ||
		   (sees(parser, ahead, "1234567") && sees(parser, ahead + 1, "01234567"));
}

/* A character as itself, or as an escape. */
static uint32
parse_character(PatternParser *parser)
{
	/* From "b" on these are PostgreSQL's, as are \u, \U and \c. */
	static const char letters[] = "afnrtvbBe";
	uint32 code;

	if (!skip(parser, "\\"))
		return parse_literal(parser);
	if (parser->rest.len == 0)
		refuse(parser, "it ends in a backslash");
	if (sees_octal(parser, 0))
		return parse_code(parser, 8, 1, 3);
	if (skip(parser, "x{"))
	{
		code = parse_code(parser, 16, 1, SIZE_MAX);
		if (!skip(parser, "}"))
			refuse(parser, "a character's code is malformed");
		return code;
	}

	code = parse_literal(parser);
	if (code >= 0x80 || !isalnum((int) code))
		return code;
	if (strchr(letters, (int) code) != NULL)
		return "\a\f\n\r\t\v\b\\\033"[strchr(letters, (int) code) - letters];
	if (code == 'x' || code == 'u' || code == 'U')
	{
		size_t digits = code == 'x' ? 2 : code == 'u' ? 4 : 8;

		return parse_code(parser, 16, digits, digits);
	}
	if (code == 'c' && parser->rest.len > 0)
		return parse_literal(parser) & 0x1f;
	refuse(parser, psprintf("\\%c is not an escape", (char) code));
}

/* \pL, \p{Greek}, \p{^Greek}, and the same with \P.  PCRE2 judges the name. */
static bool
parse_unicode_class(PatternParser *parser)
{
	bool negated = skip(parser, "\\P");
	Slice name;
	const char *prefix = "";

	if (!negated && !skip(parser, "\\p"))
		return false;
	if (skip(parser, "{"))
	{
		negated ^= skip(parser, "^");
		name = take_name(&parser->rest);
		if (!skip(parser, "}"))
			name.len = 0;
	}
	else
		name = take_span(&parser->rest, "CLMNPSZclmnpsz", 1);
	if (name.len == 0)
		refuse(parser, "a Unicode class is malformed");

	/* By itself, a script's name would take in the punctuation that it shares with others. */
	if (name.len > 2 && !slice_equal(name, SLICE("Any")) && !slice_equal(name, SLICE("ASCII")))
		prefix = "sc:";
	if (parser->folds_case && (slice_equal(name, SLICE("Lu")) || slice_equal(name, SLICE("Ll"))))
		name = SLICE("L&");
	appendStringInfo(&parser->out, "\\%c{%s%.*s}", negated ? 'P' : 'p', prefix, (int) name.len,
					 name.data);
	return true;
}

static void
emit_range(PatternParser *parser, uint32 first, uint32 last)
{
	emit_character(parser, first);
	emit(parser, "-");
	emit_character(parser, last);
}

static bool
in_ranges(const char *ranges, uint8 code)
{
	for (; *ranges != '\0'; ranges += 2)
		if (code >= ranges[0] && code <= ranges[1])
			return true;
	return false;
}

/* Go folds a class's case before it negates it.  No shown text has a NUL. */
static void
emit_ascii_class(PatternParser *parser, const char *ranges, bool negated)
{
	uint32 first = 1;

	for (uint32 code = 1; code <= 0x80; code++)
	{
		bool listed = parser->folds_case ? in_ranges(ranges, pg_ascii_tolower(code)) ||
											   in_ranges(ranges, pg_ascii_toupper(code))
										 : in_ranges(ranges, code);

		if (code < 0x80 && listed != negated)
			continue;
		if (first < code)
			emit_range(parser, first, code - 1);
		first = code + 1;
	}
	if (negated)
		emit(parser, "\\P{ASCII}");
}

/* \d, \D, [:alpha:], [:^alpha:] and their like, for use within brackets. */
static bool
parse_ascii_class(PatternParser *parser, bool *negated)
{
	Slice rest = parser->rest;

	for (size_t i = 0; i < lengthof(ascii_classes); i++)
	{
		*negated = skip(parser, ascii_classes[i].negated_name);
		if (*negated || skip(parser, ascii_classes[i].name))
		{
			emit_ascii_class(parser, ascii_classes[i].ranges, *negated);
			return true;
		}
	}
	if ((slice_skip(&rest, SLICE("[:^")) || slice_skip(&rest, SLICE("[:"))) &&
		take_name(&rest).len > 0 && slice_starts_with(rest, SLICE(":]")))
		refuse(parser, "a class in [: :] is unknown");
	return false;
}

/* One character, or a range.  A dash that cannot make one is a character.  Returns the last. */
static uint32
parse_range(PatternParser *parser)
{
	uint32 first = parse_character(parser);
	uint32 last = first;

	if (parser->rest.len > 1 && !sees(parser, 1, "]") && skip(parser, "-"))
		last = parse_character(parser);
	if (last < first)
		refuse(parser, "a range of characters runs backwards");
	if (parser->folds_case && (parser->folded_codes += last - first) > MAX_FOLDED_CODES)
		refuse(parser, "its ranges are too wide to ignore case");
	emit_range(parser, first, last);
	return last;
}

Atom
parse_brackets(PatternParser *parser)
{
	int listed = 0;

	emit(parser, skip(parser, "^") ? "[^" : "[");
	do
	{
		bool negated;

		CHECK_FOR_INTERRUPTS();
		if (parser->rest.len == 0)
			refuse(parser, "brackets [] not balanced");
		if (parse_ascii_class(parser, &negated))
			listed += negated;
		else
			listed += parse_unicode_class(parser) || parse_range(parser) >= 0x80;
	} while (!skip(parser, "]"));
	emit(parser, "]");
	return listed <= MAX_QUICK_LIST ? ATOM_CHARACTER : ATOM_OTHER;
}

void
parse_single(PatternParser *parser)
{
	bool negated;

	if (sees(parser, 0, "\\") && sees(parser, 1, "dDsSwW"))
	{
		emit(parser, "[");
		parse_ascii_class(parser, &negated);
		emit(parser, "]");
	}
	else if (!parse_unicode_class(parser))
		emit_character(parser, parse_character(parser));
}
