/*
 * target_line.c
 *	  A line of a targets file.
 *
 * People write labels as they do elsewhere, so commas and semicolons may stand
 * between them, and a value may be in either kind of quotes.
 */
#include "postgres_fe.h"

#include "client/scrape/target_line.h"
#include "client/text.h"
#include "client/text_lines.h"
#include "mb/pg_wchar.h"

#define BLANKS " \t"
#define SEPARATORS ",;"
#define NOT_IN_NAMES BLANKS SEPARATORS "={}[]\"'"

typedef struct Line
{
	char *rest;
	const char *problem;
} Line;

/* These would become part of a name or a value, and look right in every listing. */
static const struct
{
	const char *text;
	const char *problem;
} lookalikes[] = {
	{"\xc2\xa0", "it has a no-break space; use a plain one"},
	{"\xe2\x80\x98", "it has a curly quote; use a straight one"},
	{"\xe2\x80\x9c", "it has a curly quote; use a straight one"},
	{"\xe2\x80\x9e", "it has a curly quote; use a straight one"},
	{BYTE_ORDER_MARK, "it has a byte order mark, which belongs only at the file's start"},
};

static bool
starts_with_label(const char *text)
{
	size_t length = strcspn(text, NOT_IN_NAMES);

	return length > 0 && text[length] == '=';
}

/* A comma that has more of a value after it, as in zones=a,b, ends nothing. */
static bool
ends_word(const char *next, bool in_query)
{
	if (*next == '\0' || strchr(BLANKS, *next) != NULL)
		return true;
	if (strchr(SEPARATORS, *next) == NULL)
		return false;
	next += strspn(next, SEPARATORS);
	return *next == '\0' || strchr(BLANKS, *next) != NULL || (!in_query && starts_with_label(next));
}

static void
refuse_lookalike(Line *line, const char *next)
{
	for (size_t i = 0; i < lengthof(lookalikes); i++)
		if (starts_with(next, lookalikes[i].text))
			line->problem = lookalikes[i].problem;
}

/*
 * Ends the next word in place, without its quotes; NULL at a comment, the line's
 * end or a problem.  A single quote opens only a word or a value, and is
 * otherwise an apostrophe.
 */
static char *
take_word(Line *line, bool is_url)
{
	char *word = line->rest + strspn(line->rest, BLANKS SEPARATORS);
	const char *value = word + strcspn(word, "=") + 1;
	bool in_query = false;
	char quote = '\0';
	char *out = word;
	char *in = word;

	if (*word == '\0' || *word == '#' || line->problem != NULL)
		return NULL;
	for (; quote != '\0' ? *in != '\0' : !ends_word(in, in_query); in++)
	{
		if (quote == '\0')
			refuse_lookalike(line, in);
		in_query |= is_url && *in == '?';
		if (*in == quote)
			quote = '\0';
		else if (quote == '\0' && (*in == '"' || (*in == '\'' && (in == word || in == value))))
			quote = *in;
		else
			*out++ = *in;
	}
	line->rest = *in != '\0' ? in + 1 : in;
	*out = '\0';
	if (quote != '\0')
		line->problem = "a quote is not closed";
	else if (pg_encoding_verifymbstr(PG_UTF8, word, out - word) != out - word)
		line->problem = "it is not UTF-8 text";
	return line->problem == NULL ? word : NULL;
}

const char *
target_line_parse(char *text, const char **url, json_t *labels)
{
	Line line = {.rest = text};

	*url = take_word(&line, true);
	for (const char *pair; (pair = take_word(&line, false)) != NULL;)
		if (!starts_with_label(pair) || !labels_set_pair(labels, pair))
			line.problem = "expected NAME=VALUE after the URL";
	return line.problem;
}
