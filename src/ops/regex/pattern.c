/*
 * pattern.c
 *	  Go's regular expressions, on PCRE2.
 *
 * PCRE2 tries the ways through a pattern in the order in which Go prefers them,
 * so it captures what Go does.  Left alone, it can take exponential time.  But
 * what happens after a point of the pattern depends only on the position in the
 * subject, so a way that comes to a pair of those for the second time can only
 * fail again.  Callouts note each pair and cut such ways short, as Go's own
 * backtracker does.  They also check for interrupts.
 *
 * All of PCRE2's memory is palloc'd, so an error may jump out of it.  We use the
 * library for 32-bit characters, since the others are usually built to refuse a
 * pattern of more than about 30 kB.
 */
#include "postgres.h"

#define PCRE2_CODE_UNIT_WIDTH 32
#include <pcre2.h>

#include "core/profile_limits.h"
#include "core/text.h"
#include "core/varint.h"
#include "ops/regex/pattern.h"
#include "ops/regex/pattern_parser.h"

/* For PCRE2's stack of choices, and again for the bitmap of a Search. */
#define MAX_SEARCH_BYTES (128U << 20)

/* From each start in the subject, for the patterns that callouts cannot bound. */
#define MAX_BACKTRACKING_STEPS 10000000

/*
 * Go's meanings of ^ and $.  Possessive repeats would skip the callouts that let
 * a later start see that its run of characters has been tried.
 */
#define COMPILE_OPTIONS \
	(PCRE2_UTF | PCRE2_ALT_CIRCUMFLEX | PCRE2_DOLLAR_ENDONLY | PCRE2_NO_AUTO_POSSESS)

typedef struct Callout
{
	/* In the code.  Nothing else tells apart the copies that PCRE2 makes of a counted group. */
	PCRE2_SPTR string;

	/* Until a CALLOUT_ENTER gets that of its CALLOUT_LEAVE, this is the one around it. */
	uint32 join;
} Callout;

struct Pattern
{
	Slice literal; /* every match holds it */
	pcre2_code *code;
	pcre2_match_context *settings;

	Callout *callouts; /* those with a string, in order */
	uint32 ncallouts;
	uint32 callout_capacity;
	uint32 open_star; /* the innermost CALLOUT_ENTER that has no join yet */
	uint32 njoins;

	StringTable group_names;
	Slice *groups; /* of the last capture, as stored strings; NULL data if unset */
};

/* A string as PCRE2 takes it. */
typedef struct WideText
{
	uint32 *codes;
	uint32 *offsets; /* of each character's bytes, and of the end */
	uint32 count;
} WideText;

typedef struct Search
{
	const Pattern *pattern;
	uint8 *visited; /* a bit for each join at each position */
} Search;

static void *
allocate(size_t size, void *unused)
{
	return palloc(size);
}

static void
release(void *pointer, void *unused)
{
	if (pointer != NULL)
		pfree(pointer);
}

static int
guard_stack(uint32 depth, void *unused)
{
	check_stack_depth();
	CHECK_FOR_INTERRUPTS();
	return 0;
}

static WideText
widen(Slice stored)
{
	WideText wide = {array_new(uint32, stored.len), array_new(uint32, stored.len + 1)};
	Slice rest = stored;

	for (; rest.len > 0; wide.count++)
	{
		CHECK_FOR_INTERRUPTS();
		wide.offsets[wide.count] = stored.len - rest.len;
		text_take_character(&rest, &wide.codes[wide.count]);
	}
	wide.offsets[wide.count] = stored.len;
	return wide;
}

static void
free_wide(WideText wide)
{
	pfree(wide.codes);
	pfree(wide.offsets);
}

static char *
engine_message(int status)
{
	PCRE2_UCHAR wide[256] = {0};
	char *message = palloc(lengthof(wide));

	pcre2_get_error_message(status, wide, lengthof(wide));
	for (size_t i = 0; i < lengthof(wide); i++)
		message[i] = (char) wide[i];
	return message;
}

static int
note_callout(pcre2_callout_enumerate_block *block, void *arg)
{
	Pattern *pattern = arg;
	Callout callout = {block->callout_string};

	if (callout.string == NULL)
		return 0;
	if (callout.string[0] == CALLOUT_ENTER[0])
	{
		callout.join = pattern->open_star;
		pattern->open_star = pattern->ncallouts;
	}
	else
		callout.join = pattern->njoins++;
	if (callout.string[0] == CALLOUT_LEAVE[0])
	{
		Callout *enter = &pattern->callouts[pattern->open_star];

		pattern->open_star = enter->join;
		enter->join = callout.join;
	}
	array_reserve(CurrentMemoryContext, pattern->callouts, pattern->callout_capacity,
				  pattern->ncallouts + 1);
	pattern->callouts[pattern->ncallouts++] = callout;
	return 0;
}

/* NULL, with a status, if PCRE2 refuses the translation. */
static pcre2_code *
compile(Slice translation, pcre2_general_context *memory, int *status)
{
	pcre2_compile_context *settings = pcre2_compile_context_create(memory);
	WideText text = widen(translation);
	PCRE2_SIZE offset;
	pcre2_code *code;

	pcre2_set_newline(settings, PCRE2_NEWLINE_LF);
	pcre2_set_compile_extra_options(settings, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
	pcre2_set_parens_nest_limit(settings, PG_UINT32_MAX);
	pcre2_set_compile_recursion_guard(settings, guard_stack, NULL);
	code = pcre2_compile(text.codes, text.count, COMPILE_OPTIONS, status, &offset, settings);
	free_wide(text);
	return code;
}

/*
 * The longest run of plain characters before the first group, class or unusual escape.
 * Empty if there may be alternatives.
 */
static Slice
required_literal(Slice source)
{
	char *run = palloc(source.len + 1);
	Slice longest = SLICE("");
	size_t len = 0;

	if (slice_contains(source, SLICE("|")))
		return longest;
	for (size_t i = 0; i <= source.len; i++)
	{
		char c = i < source.len ? source.data[i] : '(';
		bool is_escaped = c == '\\' && i + 1 < source.len && strchr("./*()[]-", source.data[i + 1]);

		if (is_escaped || (!IS_HIGHBIT_SET(c) && strchr("\\.+*?()[]{}^$", c) == NULL))
		{
			run[len++] = source.data[i += is_escaped];
			continue;
		}

		/* Whatever ends a run may make its last character optional. */
		if (len > longest.len + 1)
			longest = (Slice){run, len - 1};
		if (strchr("\\([{", c) != NULL)
			break;
		run += len;
		len = 0;
	}
	return longest;
}

Pattern *
pattern_compile(Slice source, PatternAnchoring anchoring, const char *place)
{
	Pattern *pattern = palloc0(sizeof(Pattern));
	pcre2_general_context *memory = pcre2_general_context_create(allocate, release, NULL);
	Slice stored = text_stored(source);
	Translation translation = pattern_translate(stored, anchoring, place);
	int status;

	pattern->code = compile(translation.text, memory, &status);
	if (pattern->code == NULL)
		report_bad_pattern(stored, place, engine_message(status));

	/* After a backreference, what was captured matters too. */
	if (!translation.has_backreference)
		pcre2_callout_enumerate(pattern->code, note_callout, pattern);

	pattern->settings = pcre2_match_context_create(memory);
	pcre2_set_heap_limit(pattern->settings, MAX_SEARCH_BYTES / 1024);
	pcre2_set_match_limit(pattern->settings,
						  translation.has_backreference || translation.has_lookaround
							  ? MAX_BACKTRACKING_STEPS
							  : PG_UINT32_MAX);
	pattern->literal = required_literal(source);
	pattern->group_names = translation.group_names;
	pattern->groups = array_new(Slice, pattern->group_names.count);
	return pattern;
}

static uint32
find_join(const Pattern *pattern, PCRE2_SPTR string)
{
	uint32 low = 0;
	uint32 high = pattern->ncallouts - 1;

	while (low < high)
	{
		uint32 middle = (low + high) / 2;

		if (pattern->callouts[middle].string < string)
			low = middle + 1;
		else
			high = middle;
	}
	return pattern->callouts[low].join;
}

/*
 * Returns 1 to make PCRE2 give up the way that it is on.  To Go, the start and
 * the end of an x* are one point, so it is not entered where it has been left.
 */
static int
visit(pcre2_callout_block *callout, void *arg)
{
	const Search *search = arg;
	const Pattern *pattern = search->pattern;
	size_t bit;

	CHECK_FOR_INTERRUPTS();
	if (callout->callout_string == NULL || pattern->njoins == 0)
		return 0;
	bit = callout->current_position * pattern->njoins + find_join(pattern, callout->callout_string);
	if ((search->visited[bit / 8] >> bit % 8 & 1) != 0)
		return 1;
	if (callout->callout_string[0] != CALLOUT_ENTER[0])
		search->visited[bit / 8] |= 1 << bit % 8;
	return 0;
}

/* PCRE2's status: positive for a match. */
static int
run_search(const Pattern *pattern, WideText subject, pcre2_match_data *match)
{
	size_t visited_bytes = (size_t) pattern->njoins * (subject.count + 1) / 8 + 1;
	Search search = {pattern};
	int status;

	if (visited_bytes > MAX_SEARCH_BYTES)
		return PCRE2_ERROR_HEAPLIMIT;
	search.visited = array_zeroed(uint8, visited_bytes);
	pcre2_set_callout(pattern->settings, visit, &search);
	status = pcre2_match(pattern->code, subject.codes, subject.count, 0, PCRE2_NO_UTF_CHECK, match,
						 pattern->settings);
	pfree(search.visited);
	return status;
}

static void
keep_groups(Pattern *pattern, Slice stored, const uint32 *offsets, const PCRE2_SIZE *bounds)
{
	for (uint32 group = 0; group < pattern->group_names.count; group++, bounds += 2)
		pattern->groups[group] = bounds[0] == PCRE2_UNSET
									 ? (Slice){NULL, 0}
									 : (Slice){stored.data + offsets[bounds[0]],
											   offsets[bounds[1]] - offsets[bounds[0]]};
}

bool
pattern_may_match(const Pattern *pattern, Slice subject)
{
	/* Not memmem, which takes longer to set up than a name does to search. */
	return pattern->literal.len == 0 || slice_find_last(subject, pattern->literal) != NULL;
}

bool
pattern_matches(Pattern *pattern, Slice subject)
{
	Slice stored = subject.len > 0 ? text_stored(subject) : SLICE("");
	WideText wide = widen(stored);
	pcre2_match_data *match = pcre2_match_data_create_from_pattern(pattern->code, NULL);
	int status = run_search(pattern, wide, match);

	if (status > 0)
		keep_groups(pattern, stored, wide.offsets, pcre2_get_ovector_pointer(match));
	else if (status != PCRE2_ERROR_NOMATCH)
		ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
				errmsg("regular expression failed: %s", engine_message(status)),
				errdetail("The text has %u characters, and starts with \"%s\".", wide.count,
						  text_for_message(stored)));
	pcre2_match_data_free(match);
	free_wide(wide);
	return status > 0;
}

/* What "1" or "name" captured.  As in Go, a group that is not there is just empty. */
static Slice
captured(const Pattern *pattern, Slice name)
{
	char number[sizeof("4294967295")];

	for (uint32 group = 0; group < pattern->group_names.count; group++)
	{
		snprintf(number, sizeof(number), "%u", group);
		if (pattern->groups[group].data != NULL &&
			(slice_equal(name, slice_from_cstring(number)) ||
			 slice_equal(name, pattern->group_names.items[group])))
			return pattern->groups[group];
	}
	return SLICE("");
}

/* Removes "name" or "{name}" after a dollar sign; it is empty if there is neither. */
static Slice
take_reference(Slice *template)
{
	Slice rest = *template;
	bool braced = slice_skip(&rest, SLICE("{"));
	Slice name = take_name(&rest);

	if (name.len == 0 || (braced && !slice_skip(&rest, SLICE("}"))))
		return SLICE("");
	*template = rest;
	return name;
}

Slice
pattern_expand(const Pattern *pattern, Slice template)
{
	StringInfoData result;

	initStringInfo(&result);
	while (template.len > 0)
	{
		char c = template.data[0];
		Slice name = SLICE("");

		CHECK_FOR_INTERRUPTS();
		template = slice_from(template, template.data + 1);
		if (c == '$' && !slice_skip(&template, SLICE("$")))
			name = take_reference(&template);
		if (name.len > 0)
			put_bytes(&result, text_shown(captured(pattern, name)));
		else
			appendStringInfoChar(&result, c);
		check_limit(result.len, MAX_STRING_BYTES, "bytes in one string");
	}
	return buffer_contents(&result);
}
