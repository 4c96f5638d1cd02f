/*
 * json_reader.c
 *	  Pulling values from JSON text, with PostgreSQL's lexer.
 */
#include "postgres.h"

#include "common/jsonapi.h"
#include "core/text.h"
#include "core/varint.h"
#include "format/text/json_reader.h"
#include "format/text/numbers.h"
#include "format/text/words.h"
#include "mb/pg_wchar.h"

#define CONTEXT_BYTES 40
#define MAX_NESTING 64
#define UNICODE_ESCAPE_BYTES 6

struct JsonReader
{
	JsonLexContext *lexer; /* at the first token that has not been read */
	Slice text;
	const char *format;
};

void
report_bad_json(const JsonReader *reader, const char *problem)
{
	const JsonLexContext *lexer = reader->lexer;
	const char *start = lexer->token_start != NULL ? lexer->token_start : lexer->token_terminator;
	Slice near = slice_from(reader->text, Max(start, lexer->line_start));

	if (near.len == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
				errmsg("invalid %s at line %d: the text ends early", reader->format,
					   lexer->line_number));
	near.len = Min(near.len, CONTEXT_BYTES);
	if (slice_find(near, SLICE("\n")) != NULL)
		near = slice_before(near, slice_find(near, SLICE("\n")));
	ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
			errmsg("invalid %s at line %d: %s", reader->format, lexer->line_number, problem),
			errdetail("The text there is \"%s\".", text_for_message(slice_trim(near))));
}

static void
advance(JsonReader *reader)
{
	CHECK_FOR_INTERRUPTS();
	if (json_lex(reader->lexer) != JSON_SUCCESS)
		report_bad_json(reader, "it is not JSON");
}

static bool
accept_token(JsonReader *reader, JsonTokenType type)
{
	if (reader->lexer->token_type != type)
		return false;
	advance(reader);
	return true;
}

/* Returns the token's text. */
static Slice
expect_token(JsonReader *reader, JsonTokenType type, const char *what)
{
	const char *start = reader->lexer->token_start;
	const char *end = reader->lexer->token_terminator;

	if (!accept_token(reader, type))
		report_bad_json(reader, psprintf("expected %s", what));
	return (Slice){start, end - start};
}

JsonReader *
json_reader_begin(Slice text, const char *format)
{
	JsonReader *reader = palloc(sizeof(JsonReader));
	char *data;

	reader->text = slice_without_bom(text);
	reader->format = format;
	data = unconstify(char *, reader->text.data);

	/* As SQL_ASCII, a bad token never ends in a character that is cut short. */
#if PG_VERSION_NUM >= 170000
	reader->lexer = makeJsonLexContextCstringLen(NULL, data, reader->text.len, PG_SQL_ASCII, false);
#else
	reader->lexer = makeJsonLexContextCstringLen(data, reader->text.len, PG_SQL_ASCII, false);
#endif
	advance(reader);
	return reader;
}

void
json_reader_end(JsonReader *reader)
{
	if (reader->lexer->token_type != JSON_TOKEN_END)
		report_bad_json(reader, "expected the end of the text");
}

bool
json_next_key(JsonReader *reader, bool first, Slice *key)
{
	if (first)
		expect_token(reader, JSON_TOKEN_OBJECT_START, "an object");
	if (accept_token(reader, JSON_TOKEN_OBJECT_END))
		return false;
	if (!first)
		expect_token(reader, JSON_TOKEN_COMMA, "\",\" or \"}\"");
	*key = json_read_string(reader);
	expect_token(reader, JSON_TOKEN_COLON, "\":\"");
	return true;
}

bool
json_next_element(JsonReader *reader, bool first)
{
	if (first)
		expect_token(reader, JSON_TOKEN_ARRAY_START, "an array");
	if (accept_token(reader, JSON_TOKEN_ARRAY_END))
		return false;
	if (!first)
		expect_token(reader, JSON_TOKEN_COMMA, "\",\" or \"]\"");
	return true;
}

JsonPlace
json_put_off_value(JsonReader *reader)
{
	const JsonLexContext *lexer = reader->lexer;
	JsonPlace place = {lexer->token_start, lexer->line_start, lexer->line_number};

	json_skip_value(reader);
	return place;
}

void
json_go_to(JsonReader *reader, JsonPlace place)
{
	reader->lexer->token_terminator = unconstify(char *, place.start);
	reader->lexer->line_start = unconstify(char *, place.line_start);
	reader->lexer->line_number = place.line_number;
	advance(reader);
}

bool
json_skip_null(JsonReader *reader)
{
	return accept_token(reader, JSON_TOKEN_NULL);
}

Slice
json_read_numeral(JsonReader *reader)
{
	return expect_token(reader, JSON_TOKEN_NUMBER, "a number");
}

/* The lexer has checked that four hex digits follow any \u. */
static pg_wchar
peek_code_unit(Slice text)
{
	uint64 unit = 0;

	if (slice_starts_with(text, SLICE("\\u")))
		parse_hex((Slice){text.data + 2, UNICODE_ESCAPE_BYTES - 2}, &unit);
	return unit;
}

static size_t
append_unicode_escape(StringInfo string, Slice text)
{
	pg_wchar code = peek_code_unit(text);
	pg_wchar next = peek_code_unit(slice_from(text, text.data + UNICODE_ESCAPE_BYTES));
	bool is_pair = is_utf16_surrogate_first(code) && is_utf16_surrogate_second(next);
	unsigned char encoded[MAX_MULTIBYTE_CHAR_LEN];

	unicode_to_utf8(is_pair ? surrogate_pair_to_codepoint(code, next) : code, encoded);
	appendBinaryStringInfo(string, (char *) encoded, pg_utf_mblen(encoded));
	return is_pair ? 2 * UNICODE_ESCAPE_BYTES : UNICODE_ESCAPE_BYTES;
}

static Slice
unescape(Slice text)
{
	static const char letters[] = "bfnrt";
	StringInfoData string;

	initStringInfo(&string);
	for (size_t i = 0; i < text.len;)
	{
		CHECK_FOR_INTERRUPTS();
		if (text.data[i] != '\\')
			appendStringInfoChar(&string, text.data[i++]);
		else if (text.data[i + 1] == 'u')
			i += append_unicode_escape(&string, slice_from(text, text.data + i));
		else
		{
			const char *letter = strchr(letters, text.data[i + 1]);

			appendStringInfoChar(&string, letter != NULL ? "\b\f\n\r\t"[letter - letters]
														 : text.data[i + 1]);
			i += 2;
		}
	}
	text = slice_copy(buffer_contents(&string));
	pfree(string.data);
	return text;
}

Slice
json_read_string(JsonReader *reader)
{
	Slice token = expect_token(reader, JSON_TOKEN_STRING, "a string");
	Slice text = {token.data + 1, token.len - 2};

	return memchr(text.data, '\\', text.len) != NULL ? unescape(text) : text;
}

int64
json_read_number(JsonReader *reader, int scale)
{
	const JsonLexContext *lexer = reader->lexer;
	int64 value = 0;

	if (lexer->token_type == JSON_TOKEN_NUMBER &&
		parse_decimal((Slice){lexer->token_start, lexer->token_terminator - lexer->token_start},
					  scale, &value) > DECIMAL_CUT)
		report_bad_json(reader, "a number is out of range");
	expect_token(reader, JSON_TOKEN_NUMBER, "a number");
	return value;
}

char
json_peek(const JsonReader *reader)
{
	return reader->lexer->token_type == JSON_TOKEN_END ? '\0' : reader->lexer->token_start[0];
}

Slice
json_read_scalar(JsonReader *reader)
{
	return reader->lexer->token_type == JSON_TOKEN_STRING
			   ? json_read_string(reader)
			   : expect_token(reader, JSON_TOKEN_NUMBER, "a number");
}

void
json_skip_value(JsonReader *reader)
{
	bool in_object[MAX_NESTING];
	int depth = 0;

	do
	{
		JsonTokenType type = reader->lexer->token_type;
		bool first = type == JSON_TOKEN_OBJECT_START || type == JSON_TOKEN_ARRAY_START;
		Slice key;

		if (first && depth == MAX_NESTING)
			report_bad_json(reader, "it is nested too deeply");
		if (first)
			in_object[depth++] = type == JSON_TOKEN_OBJECT_START;
		else if (!accept_token(reader, JSON_TOKEN_STRING) &&
				 !accept_token(reader, JSON_TOKEN_NUMBER) &&
				 !accept_token(reader, JSON_TOKEN_TRUE) && !accept_token(reader, JSON_TOKEN_FALSE))
			expect_token(reader, JSON_TOKEN_NULL, "a value");
		while (depth > 0 && !(in_object[depth - 1] ? json_next_key(reader, first, &key)
												   : json_next_element(reader, first)))
		{
			depth--;
			first = false;
		}
	} while (depth > 0);
}
