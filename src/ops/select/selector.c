/*
 * selector.c
 *	  Parsing Prometheus's selectors.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/text.h"
#include "core/varint.h"
#include "mb/pg_wchar.h"
#include "ops/select/selector.h"

#define MAX_MATCHERS 1000

typedef struct Parser
{
	Slice text;
	size_t next;
	Selector selector;
	uint32 capacity;
} Parser;

static void report_syntax(const Parser *parser, const char *expected) __attribute__((noreturn));

static void
report_syntax(const Parser *parser, const char *expected)
{
	ereport(
		ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
		errmsg("invalid selector at character %d: expected %s",
			   pg_mbstrlen_with_len(parser->text.data, parser->next) + 1, expected),
		errdetail("The selector is \"%s\".", text_for_message(text_stored(parser->text))),
		errhint("A selector looks like process_cpu{service_name=\"api\", endpoint=~\"/v1/.*\"}."));
}

/* NUL at the end. */
static char
peek(const Parser *parser)
{
	return parser->next < parser->text.len ? parser->text.data[parser->next] : '\0';
}

static bool
is_one_of(char c, const char *set)
{
	return c != '\0' && strchr(set, c) != NULL;
}

static void
skip_spaces(Parser *parser)
{
	while (is_one_of(peek(parser), " \t\r\n"))
		parser->next++;
}

static bool
accept_token(Parser *parser, const char *token)
{
	skip_spaces(parser);
	if (!slice_starts_with(
			(Slice){parser->text.data + parser->next, parser->text.len - parser->next},
			slice_from_cstring(token)))
		return false;
	parser->next += strlen(token);
	return true;
}

static bool
at_string(Parser *parser)
{
	skip_spaces(parser);
	return is_one_of(peek(parser), "\"'`");
}

/* Empty if there is none. */
static Slice
parse_bare_name(Parser *parser)
{
	Slice name;

	skip_spaces(parser);
	name = (Slice){parser->text.data + parser->next, 0};
	for (char c = peek(parser); ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_one_of(c, "_:") ||
								(name.len > 0 && is_one_of(c, "0123456789."));
		 c = peek(parser))
	{
		name.len++;
		parser->next++;
	}
	return name;
}

static uint32
parse_code(Parser *parser, int digits, int base)
{
	static const char symbols[] = "0123456789abcdef";
	uint32 code = 0;

	for (; digits > 0; digits--, parser->next++)
	{
		const char *symbol = memchr(symbols, pg_ascii_tolower(peek(parser)), base);

		if (symbol == NULL)
			report_syntax(parser, "a digit of an escape");
		code = code * base + (symbol - symbols);
	}
	return code;
}

/* Go's escapes, as the bytes of a stored string. */
static void
parse_escape(Parser *parser, StringInfo stored)
{
	static const char letters[] = "abfnrtv\\\"'/";
	char letter = peek(parser);

	if (!is_one_of(letter, letters) && !is_one_of(letter, "xuU0123"))
		report_syntax(parser,
					  "an escape such as \\\\ or \\n; a pattern's backslash is written twice");
	parser->next += !is_one_of(letter, "0123");
	if (is_one_of(letter, letters))
		appendStringInfoChar(stored, "\a\b\f\n\r\t\v\\\"'/"[strchr(letters, letter) - letters]);
	else if (is_one_of(letter, "uU"))
	{
		pg_wchar code = parse_code(parser, letter == 'u' ? 4 : 8, 16);
		unsigned char encoded[MAX_MULTIBYTE_CHAR_LEN];

		if (code != 0 && !is_valid_unicode_codepoint(code))
			report_syntax(parser, "a Unicode code point");
		unicode_to_utf8(code, encoded);
		appendBinaryStringInfo(stored, (char *) encoded, pg_utf_mblen(encoded));
	}
	else
		appendStringInfoChar(
			stored, (char) (letter == 'x' ? parse_code(parser, 2, 16) : parse_code(parser, 3, 8)));
}

static Slice
parse_string(Parser *parser)
{
	StringInfo stored = makeStringInfo();
	char quote;

	if (!at_string(parser))
		report_syntax(parser, "a quoted string");
	quote = parser->text.data[parser->next++];
	for (;;)
	{
		Slice run = {parser->text.data + parser->next, 0};

		CHECK_FOR_INTERRUPTS();
		for (; peek(parser) != quote && (peek(parser) != '\\' || quote == '`');
			 parser->next++, run.len++)
			if (peek(parser) == '\0')
				report_syntax(parser, "a closing quote");
		put_bytes(stored, text_stored(run));
		if (parser->text.data[parser->next++] == quote)
			return text_shown(buffer_contents(stored));
		parse_escape(parser, stored);
	}
}

static void
add_matcher(Parser *parser, Matcher matcher)
{
	Selector *selector = &parser->selector;

	if (selector->count == MAX_MATCHERS)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("selector has more than %d matchers", MAX_MATCHERS));
	if (slice_equal(matcher.name, SLICE("__name__")))
		matcher.synonym = kind_synonym(matcher.value);
	array_reserve(CurrentMemoryContext, selector->matchers, parser->capacity, selector->count + 1);
	selector->matchers[selector->count++] = matcher;
}

static void
parse_matcher(Parser *parser)
{
	bool quoted = at_string(parser);
	Matcher matcher = {.name = quoted ? parse_string(parser) : parse_bare_name(parser)};
	bool is_pattern;

	if (matcher.name.len == 0)
		report_syntax(parser, "a label's name or \"}\"");
	skip_spaces(parser);
	if (quoted && is_one_of(peek(parser), ",}"))
	{
		add_matcher(parser, (Matcher){.name = SLICE("__name__"), .value = matcher.name});
		return;
	}

	matcher.negated = peek(parser) == '!';
	is_pattern = accept_token(parser, "=~") || accept_token(parser, "!~");
	if (!is_pattern && !accept_token(parser, "=") && !accept_token(parser, "!="))
		report_syntax(parser, "=, !=, =~ or !~");
	matcher.value = parse_string(parser);
	if (is_pattern)
		matcher.pattern = pattern_compile(
			matcher.value, PATTERN_WHOLE,
			psprintf("the selector's \"%s\"", text_for_message(text_stored(matcher.name))));
	add_matcher(parser, matcher);
}

Selector
selector_parse(Slice text)
{
	Parser parser = {.text = text};
	Slice type = parse_bare_name(&parser);

	if (type.len > 0)
		add_matcher(&parser, (Matcher){.name = SLICE("__name__"), .value = type});
	if (accept_token(&parser, "{"))
	{
		while (!accept_token(&parser, "}"))
		{
			parse_matcher(&parser);
			if (!accept_token(&parser, ",") && peek(&parser) != '}')
				report_syntax(&parser, "\",\" or \"}\"");
		}
	}
	else if (type.len == 0)
		report_syntax(&parser, "a type's name or \"{\"");
	skip_spaces(&parser);
	if (parser.next < text.len)
		report_syntax(&parser, "the end");
	return parser.selector;
}
