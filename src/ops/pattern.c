/*
 * pattern.c
 *	  Regular expressions as Go users write them, on PostgreSQL's engine.
 */
#include "postgres.h"

#include "catalog/pg_collation.h"
#include "core/profile_limits.h"
#include "core/text.h"
#include "core/varint.h"
#include "mb/pg_wchar.h"
#include "ops/pattern.h"
#include "regex/regex.h"

#define MAX_PATTERN_BYTES 65536

struct Pattern
{
	regex_t compiled;
	StringTable group_names; /* of group 1 onward; empty where there is none */
	uint32 group_capacity;
	regmatch_t *groups;
	pg_wchar *subject;
	uint32 subject_capacity;
	MemoryContext context;
	MemoryContextCallback cleanup;
};

typedef struct Translation
{
	Slice source;
	size_t next;
	StringInfoData out;
	const char *place;
	Pattern *pattern;
} Translation;

static void report_bad_pattern(const Translation *t, const char *problem) __attribute__((noreturn));

static void
report_bad_pattern(const Translation *t, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("invalid regular expression in %s: %s", t->place, problem),
			errdetail("The pattern is \"%s\".", text_for_message(text_stored(t->source))));
}

/* The byte so far ahead, or NUL past the end. */
static char
peek(const Translation *t, size_t ahead)
{
	return t->next + ahead < t->source.len ? t->source.data[t->next + ahead] : '\0';
}

static bool
skip(Translation *t, const char *expected)
{
	Slice rest = {t->source.data + t->next, t->source.len - t->next};

	if (!slice_starts_with(rest, slice_from_cstring(expected)))
		return false;
	t->next += strlen(expected);
	return true;
}

static void
copy_byte(Translation *t)
{
	appendStringInfoChar(&t->out, t->source.data[t->next++]);
}

static bool
is_word_byte(char c)
{
	return c == '_' || (!IS_HIGHBIT_SET(c) && isalnum((unsigned char) c));
}

static void
translate_escape(Translation *t, bool in_brackets)
{
	char letter = peek(t, 1);

	if (letter == '\0')
		report_bad_pattern(t, "it ends in a backslash");
	if (strchr("pPQEC", letter) != NULL || (letter == 'x' && peek(t, 2) == '{'))
		report_bad_pattern(
			t, psprintf("Go's \\%c%s is not supported", letter, letter == 'x' ? "{...}" : ""));

	/* Go reads two hex digits, and PostgreSQL all that follow. */
	if (letter == 'x')
		appendStringInfoString(&t->out, "\\u00");
	else if (!in_brackets && strchr("bBz", letter) != NULL)
		appendStringInfoString(&t->out, letter == 'b' ? "\\y" : letter == 'B' ? "\\Y" : "\\Z");
	else
		appendStringInfo(&t->out, "\\%c", letter);
	t->next += 2;
}

static void
translate_brackets(Translation *t)
{
	copy_byte(t);
	if (peek(t, 0) == '^')
		copy_byte(t);
	if (peek(t, 0) == ']')
		copy_byte(t);
	while (peek(t, 0) != '\0' && peek(t, 0) != ']')
	{
		if (peek(t, 0) == '\\')
			translate_escape(t, true);
		else if (peek(t, 0) == '[' && peek(t, 1) == ':')
		{
			while (peek(t, 0) != '\0' && peek(t, 0) != ']')
				copy_byte(t);
			if (peek(t, 0) == ']')
				copy_byte(t);
		}
		else if (skip(t, "["))
			appendStringInfoString(&t->out, "\\["); /* Go has no [. .] or [= =] */
		else
			copy_byte(t);
	}
}

static void
translate_group(Translation *t)
{
	Pattern *pattern = t->pattern;
	Slice name = SLICE("");

	if (skip(t, "(?P<") || (is_word_byte(peek(t, 3)) && skip(t, "(?<")))
	{
		for (name.data = t->source.data + t->next; is_word_byte(peek(t, 0)); t->next++)
			name.len++;
		if (name.len == 0 || !skip(t, ">"))
			report_bad_pattern(t, "a group's name is malformed");
	}
	else if (peek(t, 1) == '?')
	{
		if (is_word_byte(peek(t, 2)) || peek(t, 2) == '-')
			report_bad_pattern(t, "Go's flags are not supported, except for a leading (?i)");
		copy_byte(t);
		return;
	}
	else
		t->next++;

	appendStringInfoChar(&t->out, '(');
	array_reserve(pattern->context, pattern->group_names.items, pattern->group_capacity,
				  pattern->group_names.count + 1);
	pattern->group_names.items[pattern->group_names.count++] = slice_copy(name);
}

/* In Prometheus a dot matches a newline, and elsewhere in Go it does not. */
static void
translate(Translation *t, PatternAnchoring anchoring)
{
	initStringInfo(&t->out);
	appendStringInfoString(&t->out, anchoring == PATTERN_WHOLE ? "^(?:" : "(?:)");
	while (t->next < t->source.len)
	{
		if (peek(t, 0) == '\\')
			translate_escape(t, false);
		else if (peek(t, 0) == '[')
			translate_brackets(t);
		else if (peek(t, 0) == '(')
			translate_group(t);
		else if (anchoring == PATTERN_ANYWHERE && skip(t, "."))
			appendStringInfoString(&t->out, "[^\\n]");
		else
			copy_byte(t);
	}
	if (anchoring == PATTERN_WHOLE)
		appendStringInfoString(&t->out, ")$");
}

/* Converts to the engine's characters, in a buffer that the pattern reuses. */
static int
widen(Pattern *pattern, Slice text)
{
	array_reserve(pattern->context, pattern->subject, pattern->subject_capacity, text.len + 1);
	return pg_mb2wchar_with_len(text.len > 0 ? text.data : "", pattern->subject, text.len);
}

/* The engine of PostgreSQL 15 returns when it sees a cancel, rather than raising it. */
static char *
engine_message(const Pattern *pattern, int status)
{
	char message[100];

	CHECK_FOR_INTERRUPTS();
	if (status == REG_ESPACE)
		report_out_of_memory("the regular expression engine");
	pg_regerror(status, &pattern->compiled, message, sizeof(message));
	return pstrdup(message);
}

/* That engine also uses malloc. */
static void
free_compiled(void *pattern)
{
#if PG_VERSION_NUM < 160000
	pg_regfree(&((Pattern *) pattern)->compiled);
#endif
}

Pattern *
pattern_compile(Slice source, PatternAnchoring anchoring, const char *place)
{
	Pattern *pattern = palloc0(sizeof(Pattern));
	Translation t = {.source = source, .place = place, .pattern = pattern};
	int flags = REG_ADVANCED | (skip(&t, "(?i)") ? REG_ICASE : 0);
	int length;
	int status;

	if (source.len > MAX_PATTERN_BYTES)
		report_bad_pattern(&t, psprintf("it is longer than %d bytes", MAX_PATTERN_BYTES));
	if (peek(&t, 0) != '\0' && strchr("*+?", peek(&t, 0)) != NULL)
		report_bad_pattern(&t, "it starts with a quantifier");
	pattern->context = CurrentMemoryContext;
	translate(&t, anchoring);
	length = widen(pattern, buffer_contents(&t.out));
	status = pg_regcomp(&pattern->compiled, pattern->subject, length, flags, C_COLLATION_OID);
	if (status != REG_OKAY)
		report_bad_pattern(&t, engine_message(pattern, status));

	pattern->cleanup = (MemoryContextCallback){.func = free_compiled, .arg = pattern};
	MemoryContextRegisterResetCallback(pattern->context, &pattern->cleanup);
	pattern->groups = array_new(regmatch_t, pattern->compiled.re_nsub + 1);
	return pattern;
}

static bool
execute(Pattern *pattern, Slice subject, size_t ngroups)
{
	int length = widen(pattern, subject);
	int status = pg_regexec(&pattern->compiled, pattern->subject, length, 0, NULL, ngroups,
							pattern->groups, 0);

	if (status != REG_OKAY && status != REG_NOMATCH)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("regular expression failed: %s", engine_message(pattern, status)));
	return status == REG_OKAY;
}

bool
pattern_matches(Pattern *pattern, Slice subject)
{
	return execute(pattern, subject, 0);
}

/* The group that "1" or "name" means.  As in Go, one that is not there is just empty. */
static size_t
find_group(const Pattern *pattern, Slice name)
{
	char number[sizeof("4294967295")];

	for (uint32 group = 0; group <= pattern->compiled.re_nsub; group++)
	{
		snprintf(number, sizeof(number), "%u", group);
		if (slice_equal(name, slice_from_cstring(number)) ||
			(group > 0 && group <= pattern->group_names.count &&
			 slice_equal(name, pattern->group_names.items[group - 1])))
			return group;
	}
	return SIZE_MAX;
}

static void
append_group(const Pattern *pattern, size_t group, StringInfo result)
{
	int length;

	if (group == SIZE_MAX || pattern->groups[group].rm_so < 0)
		return;
	length = pattern->groups[group].rm_eo - pattern->groups[group].rm_so;
	enlargeStringInfo(result, length * pg_database_encoding_max_length());
	result->len += pg_wchar2mb_with_len(pattern->subject + pattern->groups[group].rm_so,
										result->data + result->len, length);
}

/* Reads "name" or "{name}" after a dollar sign; it is empty if there is neither. */
static Slice
take_reference(Translation *t)
{
	size_t start = t->next;
	bool braced = skip(t, "{");
	Slice name = {t->source.data + t->next, 0};

	for (; is_word_byte(peek(t, 0)); t->next++)
		name.len++;
	if (name.len > 0 && (!braced || skip(t, "}")))
		return name;
	t->next = start;
	return SLICE("");
}

bool
pattern_capture(Pattern *pattern, Slice subject)
{
	return execute(pattern, subject, pattern->compiled.re_nsub + 1);
}

Slice
pattern_expand(const Pattern *pattern, Slice template)
{
	Translation t = {.source = template};

	initStringInfo(&t.out);
	while (t.next < template.len)
	{
		char c = template.data[t.next++];
		Slice name = c == '$' && !skip(&t, "$") ? take_reference(&t) : SLICE("");

		CHECK_FOR_INTERRUPTS();
		if (name.len > 0)
			append_group(pattern, find_group(pattern, name), &t.out);
		else
			appendStringInfoChar(&t.out, c);
		check_limit(t.out.len, MAX_STRING_BYTES, "bytes in one string");
	}
	return buffer_contents(&t.out);
}
