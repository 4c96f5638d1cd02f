/*
 * sql_text.c
 *	  Finding a statement's kind, and taking out its literals.
 *
 * pg_stat_statements cannot be trusted to have done that.  It keeps comments and the literals of
 * utility statements, and stores any statement as it was sent if its entry went away between
 * parsing and execution.  So the text is split into tokens here, by the rules of the server's
 * scan.l.  psql's lexer knows them too, but gives no tokens.  Every server encoding leaves ASCII's
 * bytes to ASCII, so the text's encoding does not matter.
 */
#include "postgres_fe.h"

#include "client/activity/sql_text.h"
#include "client/text.h"
#include "common/keywords.h"

#define SPACES " \t\n\r\f\v"
#define DIGITS "0123456789"
#define SEVERAL_STATEMENTS "(several statements)"

typedef enum TokenKind
{
	TOKEN_SPACE, /* or a comment */
	TOKEN_WORD,
	TOKEN_LITERAL,
	TOKEN_OTHER
} TokenKind;

typedef struct Token
{
	TokenKind kind;
	const char *start;
	const char *end; /* NULL if that cannot be told */
} Token;

typedef struct Reader
{
	SqlText found;
	Token previous[2]; /* the latest first, without spaces */
	int statements;
	int words; /* of the current statement */
	bool command_goes_on;
	bool has_utility;
} Reader;

static bool
is_letter(char c)
{
	return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || IS_HIGHBIT_SET(c);
}

static const char *
skip_letters(const char *next, const char *others)
{
	while (is_letter(*next) || (*next != '\0' && strchr(others, *next) != NULL))
		next++;
	return next;
}

static const char *
skip_block_comment(const char *next)
{
	for (int depth = 0; *next != '\0';)
	{
		int step = starts_with(next, "/*") ? 1 : starts_with(next, "*/") ? -1 : 0;

		next += step != 0 ? 2 : 1;
		depth += step;
		if (depth == 0)
			return next;
	}
	return NULL;
}

/* Whether \' ends a plain string depends on a setting of the session that sent it. */
static const char *
skip_string(const char *quote, bool has_escapes)
{
	for (const char *next = quote + 1; *next != '\0'; next++)
	{
		if (next[0] == '\\' && next[1] == '\'' && !has_escapes)
			break;
		if ((next[0] == '\\' && next[1] != '\0') || (next[0] == '\'' && next[1] == '\''))
			next++;
		else if (*next == '\'')
			return next + 1;
	}
	return NULL;
}

/* A parameter, or a string such as $tag$...$tag$. */
static Token
dollar_token(const char *start)
{
	const char *tag_end = is_letter(start[1]) ? skip_letters(start + 1, DIGITS) : start + 1;
	char *delimiter;
	const char *end;

	if (*tag_end != '$')
		return (Token){TOKEN_OTHER, start, tag_end + strspn(tag_end, DIGITS)};
	delimiter = pnstrdup(start, tag_end + 1 - start);
	end = strstr(tag_end + 1, delimiter);
	pfree(delimiter);
	return (Token){TOKEN_LITERAL, start, end != NULL ? end + (tag_end + 1 - start) : NULL};
}

static Token
token_at(const char *start)
{
	if (strchr(SPACES, *start) != NULL)
		return (Token){TOKEN_SPACE, start, start + strspn(start, SPACES)};
	if (starts_with(start, "--"))
		return (Token){TOKEN_SPACE, start, start + strcspn(start, "\n\r")};
	if (starts_with(start, "/*"))
		return (Token){TOKEN_SPACE, start, skip_block_comment(start)};
	if (*start == '\'')
		return (Token){TOKEN_LITERAL, start, skip_string(start, false)};
	if (start[1] == '\'' && strchr("bBeEnNxX", *start) != NULL)
		return (Token){TOKEN_LITERAL, start, skip_string(start + 1, strchr("eE", *start) != NULL)};
	if (*start == '$')
		return dollar_token(start);
	if (*start == '"')
	{
		const char *quote = strchr(start + 1, '"');

		return (Token){TOKEN_OTHER, start, quote != NULL ? quote + 1 : NULL};
	}
	if (strchr(DIGITS, *start) != NULL)
		return (Token){TOKEN_LITERAL, start, skip_letters(start, DIGITS ".")};
	if (is_letter(*start))
		return (Token){TOKEN_WORD, start, skip_letters(start, DIGITS "$")};
	return (Token){TOKEN_OTHER, start, start + 1};
}

/* The words have a space between them. */
static bool
is_one_of(Token token, const char *words)
{
	while (token.kind == TOKEN_WORD && *words != '\0')
	{
		size_t length = strcspn(words, " ");

		if (token.start + length == token.end && pg_strncasecmp(token.start, words, length) == 0)
			return true;
		words += length + (words[length] == ' ');
	}
	return false;
}

static void
add_to_command(Reader *reader, Token word)
{
	char *command = reader->found.command;
	char keyword[NAMEDATALEN] = {0};

	if (command[0] != '\0' &&
		is_one_of(word, "or replace unique global local temp temporary unlogged"))
		return;
	for (int i = 0; i < Min(word.end - word.start, NAMEDATALEN - 1); i++)
		keyword[i] = (char) pg_ascii_toupper(word.start[i]);
	reader->command_goes_on = is_one_of(word, "create alter drop foreign materialized");
	if (ScanKeywordLookup(keyword, &ScanKeywords) < 0)
		return;
	if (command[0] != '\0')
		strlcat(command, " ", sizeof(reader->found.command));
	strlcat(command, keyword, sizeof(reader->found.command));
}

/* SELECT INTO is CREATE TABLE AS by another name. */
static void
read_word(Reader *reader, Token word)
{
	if (reader->words++ == 0)
	{
		reader->command_goes_on = ++reader->statements == 1;
		reader->has_utility |=
			!is_one_of(word, "select insert update delete merge with values table");
	}
	else if (is_one_of(word, "into") && !is_one_of(reader->previous[0], "insert merge"))
		reader->has_utility = true;
	if (reader->command_goes_on)
		add_to_command(reader, word);
}

static bool
is_literal(const Reader *reader, Token token)
{
	bool follows_is = is_one_of(reader->previous[is_one_of(reader->previous[0], "not")], "is");

	return token.kind == TOKEN_LITERAL || (is_one_of(token, "true false null") && !follows_is);
}

static void
scrub(const Reader *reader, Token token, StringInfo scrubbed)
{
	if (scrubbed->len > MAX_STATEMENT_BYTES)
		return;
	if (scrubbed->len > 0 && reader->previous[0].end != token.start)
		appendStringInfoChar(scrubbed, ' ');
	if (is_literal(reader, token))
		appendStringInfoChar(scrubbed, '?');
	else
		append_printable(scrubbed, token.start, Min(token.end - token.start, MAX_STATEMENT_BYTES));
	if (scrubbed->len > MAX_STATEMENT_BYTES)
		appendStringInfoString(scrubbed, " ...");
}

/* pg_stat_statements has no entries for PREPARE itself: such a text is of what it prepared. */
static const char *
skip_preparation(const char *text)
{
	bool is_prepare = false;

	for (Token token = {.end = text}; *token.end != '\0';)
	{
		token = token_at(token.end);
		if (token.end == NULL)
			break;
		if (is_prepare && is_one_of(token, "as"))
			return token.end;
		is_prepare |= is_one_of(token, "prepare");
		if (!is_prepare && token.kind != TOKEN_SPACE)
			break;
	}
	return text;
}

SqlText
sql_text_read(const char *text, SqlSource source, StringInfo scrubbed)
{
	Reader reader = {0};
	Token token = {.end = source == SQL_STATISTICS ? skip_preparation(text) : text};
	SqlText *found = &reader.found;

	while (*token.end != '\0' && (token = token_at(token.end)).end != NULL)
	{
		if (token.kind == TOKEN_SPACE)
			continue;
		if (token.kind == TOKEN_WORD)
			read_word(&reader, token);
		else if (*token.start == ';')
			reader.words = 0;
		if (scrubbed != NULL)
			scrub(&reader, token, scrubbed);
		reader.previous[1] = reader.previous[0];
		reader.previous[0] = token;
	}

	/* EXECUTE may show the id of what it executes. */
	if (token.end == NULL || source == SQL_ACTIVITY_START || reader.statements == 0)
		found->kind = SQL_UNCERTAIN;
	else if (!reader.has_utility)
		found->kind = SQL_PLANNABLE;
	else
		found->kind = reader.statements == 1 && strcmp(found->command, "EXECUTE") != 0
						  ? SQL_UTILITY
						  : SQL_UNCERTAIN;
	if (reader.statements > 1 || found->command[0] == '\0')
		strlcpy(found->command, reader.statements > 1 ? SEVERAL_STATEMENTS : UNKNOWN_STATEMENT,
				sizeof(found->command));
	return *found;
}
