/*
 * pattern_syntax.c
 *	  Rewriting a regular expression from Go's syntax to PCRE2's.
 *
 * The two look alike, but differ in many corners, and PCRE2 has verbs that
 * change its own limits.  So nothing is passed on unread: this is a parser of
 * Go's grammar, which writes each piece in a form that has only one meaning.
 *
 * It also takes what PostgreSQL's syntax has and Go's refuses: backreferences,
 * lookarounds, comments and a few escapes.
 */
#include "postgres.h"

#include "ops/regex/pattern_class.h"

#define MAX_PATTERN_BYTES 65536
#define MAX_GROUPS 1000
#define MAX_DEPTH 1000
#define MAX_REPEAT 1000

/* PCRE2 compiles a counted group by copying it. */
#define MAX_COPIED_BYTES (1 << 21)

#define UNBOUNDED (-1)
#define UNBALANCED "parentheses () not balanced"

typedef struct Repeat
{
	int min;
	int max;
} Repeat;

typedef struct Spelling
{
	const char *source;
	const char *translation;
} Spelling;

static const Spelling assertions[] = {
	{"^", "^"},
	{"$", "$"},
	{"\\A", "\\A"},
	{"\\z", "\\z"},
	{"\\b", "\\b"},
	{"\\B", "\\B"},
	/* PostgreSQL's */
	{"\\Z", "\\z"},
	{"\\y", "\\b"},
	{"\\Y", "\\B"},
	{"\\m", "\\b(?=\\w)"},
	{"\\M", "\\b(?!\\w)"},
	{"[[:<:]]", "\\b(?=\\w)"},
	{"[[:>:]]", "\\b(?!\\w)"},
	{NULL},
};

static const Spelling lookarounds[] = {
	{"?=", "(?="}, {"?!", "(?!"}, {"?<=", "(?<="}, {"?<!", "(?<!"}, {NULL},
};

static bool parse_alternatives(PatternParser *parser);

static void
emit_at(PatternParser *parser, int start, const char *text)
{
	int moved = parser->out.len - start;

	emit(parser, text);
	memmove(parser->out.data + start + strlen(text), parser->out.data + start, moved);
	memcpy(parser->out.data + start, text, parser->out.len - start - moved);
}

static bool
translate_one_of(PatternParser *parser, const Spelling *spellings)
{
	for (; spellings->source != NULL; spellings++)
		if (skip(parser, spellings->source))
		{
			emit(parser, spellings->translation);
			return true;
		}
	return false;
}

/* A way through a lookaround may have succeeded, so coming there again proves nothing. */
#define callout(parser, string) ((parser)->in_lookaround ? "(?C)" : "(?C'" string "')")

static void
add_group_name(PatternParser *parser, Slice name)
{
	StringTable *names = &parser->result.group_names;

	if (names->count > MAX_GROUPS)
		refuse(parser, psprintf("it has more than %d capturing groups", MAX_GROUPS));
	array_reserve(CurrentMemoryContext, names->items, parser->group_capacity, names->count + 1);
	names->items[names->count++] = slice_copy(name);
}

/* As in PostgreSQL, a group within a lookaround has no number. */
static void
open_capture(PatternParser *parser, Slice name)
{
	emit(parser, parser->in_lookaround ? "(?:" : "(");
	if (!parser->in_lookaround)
		add_group_name(parser, name);
}

/* The "i-s:" of a group, for which it returns true, or the "i-s)" that sets flags from there on. */
static bool
parse_flags(PatternParser *parser)
{
	Slice on = take_span(&parser->rest, "imsU", SIZE_MAX);
	Slice off = skip(parser, "-") ? take_span(&parser->rest, "imsU", SIZE_MAX) : SLICE("");
	bool opens_group = skip(parser, ":");

	if (!opens_group && !skip(parser, ")"))
		refuse(parser, "the flags are i, m, s and U");
	parser->folds_case |= slice_find(on, SLICE("i")) != NULL;
	parser->folds_case &= slice_find(off, SLICE("i")) == NULL;
	appendStringInfo(&parser->out, "(?%.*s-%.*s%c", (int) on.len, on.data, (int) off.len, off.data,
					 opens_group ? ':' : ')');
	return opens_group;
}

/* What follows an opening parenthesis.  False if that was all, and opens no group. */
static bool
parse_group_head(PatternParser *parser)
{
	if (translate_one_of(parser, lookarounds))
		parser->in_lookaround = parser->result.has_lookaround = true;
	else if (skip(parser, "?P<") || skip(parser, "?<"))
	{
		Slice name = take_name(&parser->rest);

		if (name.len == 0 || !skip(parser, ">"))
			refuse(parser, "a group's name is malformed");
		open_capture(parser, name);
	}
	else if (skip(parser, "?#"))
	{
		while (parser->rest.len > 0 && !skip(parser, ")"))
			parse_literal(parser);
		return false;
	}
	else if (skip(parser, "?"))
		return parse_flags(parser);
	else
		open_capture(parser, SLICE(""));
	return true;
}

/* NOLINTBEGIN(misc-no-recursion): groups nest, up to MAX_DEPTH */

static Atom
parse_group(PatternParser *parser)
{
	bool folded_case = parser->folds_case;
	bool was_in_lookaround = parser->in_lookaround;
	bool has_choice;

	parser->may_be_empty = true;
	if (!parse_group_head(parser))
		return ATOM_NONE;
	check_stack_depth();
	if (++parser->depth > MAX_DEPTH)
		refuse(parser, "it is nested too deeply");
	has_choice = parse_alternatives(parser);
	if (!skip(parser, ")"))
		refuse(parser, UNBALANCED);
	parser->depth--;
	parser->may_be_empty |= parser->in_lookaround;
	parser->folds_case = folded_case;
	parser->in_lookaround = was_in_lookaround;
	emit(parser, ")");
	if (has_choice)
		emit(parser, callout(parser, CALLOUT_JOIN));
	return ATOM_OTHER;
}

/* -1 if there is none.  With a leading zero it is no number to Go. */
static int
take_count(Slice *text)
{
	Slice digits = take_span(text, "0123456789", SIZE_MAX);
	int count = 0;

	if (digits.len == 0 || (digits.len > 1 && digits.data[0] == '0'))
		return -1;
	for (size_t i = 0; i < digits.len && count <= MAX_REPEAT; i++)
		count = count * 10 + (digits.data[i] - '0');
	return count;
}

/* A brace that does not start {n}, {n,} or {n,m} is a character. */
static bool
parse_counts(PatternParser *parser, Repeat *repeat)
{
	Slice rest = parser->rest;

	if (!slice_skip(&rest, SLICE("{")))
		return false;
	repeat->min = repeat->max = take_count(&rest);
	if (slice_starts_with(rest, SLICE(",}")) && slice_skip(&rest, SLICE(",")))
		repeat->max = UNBOUNDED;
	else if (slice_skip(&rest, SLICE(",")) && (repeat->max = take_count(&rest)) < 0)
		return false;
	if (repeat->min < 0 || !slice_skip(&rest, SLICE("}")))
		return false;
	if (Max(repeat->min, repeat->max) > MAX_REPEAT ||
		(repeat->max != UNBOUNDED && repeat->max < repeat->min))
		refuse(parser, psprintf("counts must be in order, and at most %d", MAX_REPEAT));
	parser->rest = rest;
	return true;
}

static bool
parse_repeat(PatternParser *parser, Repeat *repeat)
{
	if (skip(parser, "*"))
		*repeat = (Repeat){0, UNBOUNDED};
	else if (skip(parser, "+"))
		*repeat = (Repeat){1, UNBOUNDED};
	else if (skip(parser, "?"))
		*repeat = (Repeat){0, 1};
	else
		return parse_counts(parser, repeat);
	return true;
}

static Atom
parse_atom(PatternParser *parser)
{
	Repeat repeat;

	if (parser->in_quote)
		emit_character(parser, parse_literal(parser));
	else if (parse_repeat(parser, &repeat))
		refuse(parser, "a quantifier has nothing to repeat");
	else if (translate_one_of(parser, assertions))
	{
		parser->may_be_empty = true;
		return ATOM_OTHER;
	}
	else if (skip(parser, "("))
		return parse_group(parser);
	else if (skip(parser, "["))
		return parse_brackets(parser);
	else if (skip(parser, "."))
		emit(parser, ".");
	else if (sees(parser, 1, "123456789") && !sees_octal(parser, 1) && skip(parser, "\\"))
	{
		appendStringInfo(&parser->out, "\\g{%c}", (char) parse_literal(parser));
		parser->result.has_backreference = true;
		return ATOM_OTHER;
	}
	else
		parse_single(parser);
	return ATOM_CHARACTER;
}

/* Passes any \Q and \E, and tells whether what comes next is quoted. */
static bool
is_quoted(PatternParser *parser)
{
	while (skip(parser, parser->in_quote ? "\\E" : "\\Q"))
		parser->in_quote = !parser->in_quote;
	return parser->in_quote;
}

/*
 * PCRE2 runs through a repeated character in no memory, and a callout in the
 * loop would spoil that.  x{2,} becomes x{2}x*.
 */
static void
prepare_run(PatternParser *parser, int start, Repeat *repeat)
{
	char *character = pstrdup(parser->out.data + start);

	appendStringInfo(&parser->out, "{%d}%s%s", repeat->min, callout(parser, CALLOUT_ENTER),
					 character);
	repeat->min = 0;
}

/* "copied_before" is what copied_bytes was at the start of the atom. */
static void
prepare_loop(PatternParser *parser, int start, Repeat repeat, size_t copied_before)
{
	size_t copies = Max(1, Max(repeat.min, repeat.max));

	emit_at(parser, start, psprintf("(?:%s", callout(parser, CALLOUT_JOIN)));
	emit(parser, ")");
	parser->copied_bytes +=
		(copies - 1) * (parser->out.len - start + parser->copied_bytes - copied_before);
	if (parser->copied_bytes > MAX_COPIED_BYTES)
		refuse(parser, "its counts make it too large");
}

/* An atom, and its quantifier if it has one. */
static void
parse_piece(PatternParser *parser)
{
	int start = parser->out.len;
	size_t copied_before = parser->copied_bytes;
	Atom atom;
	Repeat repeat;
	bool is_star;

	parser->may_be_empty = false;
	atom = parse_atom(parser);
	if (atom == ATOM_NONE || is_quoted(parser) || !parse_repeat(parser, &repeat))
		return;

	is_star = repeat.max == UNBOUNDED &&
			  (atom == ATOM_CHARACTER || (repeat.min == 0 && !parser->may_be_empty));
	parser->may_be_empty |= repeat.min == 0;
	if (atom == ATOM_OTHER)
		prepare_loop(parser, start, repeat, copied_before);
	if (atom == ATOM_OTHER && is_star)
		emit_at(parser, start, callout(parser, CALLOUT_ENTER));
	else if (is_star)
		prepare_run(parser, start, &repeat);

	appendStringInfo(&parser->out, "{%d,", repeat.min);
	if (repeat.max != UNBOUNDED)
		appendStringInfo(&parser->out, "%d", repeat.max);
	emit(parser, skip(parser, "?") ? "}?" : "}");
	emit(parser, is_star ? callout(parser, CALLOUT_LEAVE) : callout(parser, CALLOUT_JOIN));
}

/* Up to a closing parenthesis or the end.  True if there are several. */
static bool
parse_alternatives(PatternParser *parser)
{
	bool several = false;
	bool earlier_may_be_empty = false;
	bool this_may_be_empty = true;

	while ((is_quoted(parser) || !sees(parser, 0, ")")) && parser->rest.len > 0)
	{
		CHECK_FOR_INTERRUPTS();
		if (!parser->in_quote && skip(parser, "|"))
		{
			emit(parser, "|");
			earlier_may_be_empty |= this_may_be_empty;
			several = this_may_be_empty = true;
		}
		else
		{
			parse_piece(parser);
			this_may_be_empty &= parser->may_be_empty;
		}
	}
	parser->may_be_empty = earlier_may_be_empty || this_may_be_empty;
	return several;
}

/* NOLINTEND(misc-no-recursion) */

Translation
pattern_translate(Slice source, PatternAnchoring anchoring, const char *place)
{
	PatternParser parser = {.source = source, .place = place, .rest = source};

	if (source.len > MAX_PATTERN_BYTES)
		refuse(&parser, psprintf("it is longer than %d bytes", MAX_PATTERN_BYTES));
	if (sees(&parser, 0, "*+?"))
		refuse(&parser, "it starts with a quantifier");
	initStringInfo(&parser.out);
	add_group_name(&parser, SLICE(""));

	/* In Prometheus a dot matches a newline, and elsewhere in Go it does not. */
	emit(&parser, anchoring == PATTERN_WHOLE ? "\\A(?s:" : "(?C)(?:");
	parse_alternatives(&parser);
	if (parser.rest.len > 0)
		refuse(&parser, UNBALANCED);
	emit(&parser, anchoring == PATTERN_WHOLE ? ")\\z" : ")");
	parser.result.text = buffer_contents(&parser.out);
	return parser.result;
}
