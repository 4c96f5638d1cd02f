/*
 * codeowners.c
 *	  A CODEOWNERS file, in GitHub's syntax, as owners' rules.
 *
 * Its patterns are relative to a repository, but a profile's paths start with
 * wherever that was built, or with a module's name.  Unless the caller says
 * which, a pattern that is anchored at the root may start at any directory.
 */
#include "postgres.h"

#include "core/text.h"
#include "core/varint.h"
#include "format/text/lines.h"
#include "format/text/words.h"
#include "ops/own/owner_rules.h"
#include "pg/args.h"
#include "pg/results.h"

/* Its regular expression then fits the limit of a pattern. */
#define MAX_GLOB_BYTES 4096

typedef struct Entry
{
	Slice glob;
	Slice owner;
} Entry;

static void
put_literal(StringInfo regex, Slice text)
{
	for (size_t i = 0; i < text.len; i++)
	{
		if (strchr("\\.+*?()|[]{}^$", text.data[i]) != NULL)
			appendStringInfoChar(regex, '\\');
		appendStringInfoChar(regex, text.data[i]);
	}
}

static void
put_segment(StringInfo regex, Slice segment)
{
	while (segment.len > 0)
	{
		if (slice_skip(&segment, SLICE("*")))
		{
			while (slice_skip(&segment, SLICE("*")))
				;
			appendStringInfoString(regex, "[^/]*");
		}
		else if (slice_skip(&segment, SLICE("?")))
			appendStringInfoString(regex, "[^/]");
		else
		{
			if (segment.len > 1)
				slice_skip(&segment, SLICE("\\"));
			put_literal(regex, (Slice){segment.data, 1});
			segment = slice_from(segment, segment.data + 1);
		}
	}
}

/* A glob matches a file or all that is in a directory, but a last "*" goes no deeper. */
static void
put_glob(StringInfo regex, Slice glob)
{
	while (glob.len > 0)
	{
		bool is_last = !slice_contains(glob, SLICE("/"));
		Slice segment = slice_take_until(&glob, '/');

		if (slice_equal(segment, SLICE("**")))
			appendStringInfoString(regex, is_last ? "" : "(?:.*/)?");
		else
		{
			put_segment(regex, segment);
			appendStringInfoString(regex, !is_last							 ? "/"
										  : slice_equal(segment, SLICE("*")) ? "$"
																			 : "(?:/|$)");
		}
	}
}

static bool
starts_with_wildcard(Slice glob)
{
	return slice_starts_with(glob, SLICE("*"));
}

/* JVMs and py-spy give paths from the root of the sources.  Empty if the glob is not below one. */
static Slice
below_source_root(Slice glob)
{
	static const char *const roots[] = {"src/main/java/", "src/main/kotlin/", "src/main/scala/"};
	Slice rest = glob;

	for (size_t i = 0; i < lengthof(roots); i++)
		rest = slice_after_last(rest, slice_from_cstring(roots[i]));
	if (rest.len == glob.len)
		slice_skip(&rest, SLICE("src/"));
	return rest.len == glob.len || starts_with_wildcard(rest) ? SLICE("") : rest;
}

/* Empty for a glob that matches everything, which then takes in frames that have no file. */
static Slice
regex_of_glob(Slice glob, Slice root)
{
	const char *slash = slice_find(glob, SLICE("/"));
	bool is_anchored = slash != NULL && (slash == glob.data || slash < glob.data + glob.len - 1);
	StringInfo regex = makeStringInfo();
	Slice relative;

	slice_skip(&glob, SLICE("/"));
	while (slice_skip(&glob, SLICE("**/")))
		is_anchored = false;
	if (glob.len == 0 || slice_equal(glob, SLICE("**")) ||
		(!is_anchored && slice_equal(glob, SLICE("*"))))
		return SLICE("");

	if (root.len > 0)
	{
		appendStringInfoChar(regex, '^');
		put_literal(regex, root);
		appendStringInfoString(regex, slice_ends_with(root, SLICE("/")) ? "" : "/");
		appendStringInfoString(regex, is_anchored ? "" : "(?:.*/)?");
	}
	else if (is_anchored && starts_with_wildcard(glob) && !slice_contains(glob, SLICE("/")))
		appendStringInfoChar(regex, '^'); /* the root's files must not stand for all */
	else
		appendStringInfoString(regex, "(?:^|/)");
	put_glob(regex, glob);

	relative = below_source_root(glob);
	if (relative.len > 0)
	{
		appendStringInfoString(regex, "|^");
		put_glob(regex, relative);
	}
	return buffer_contents(regex);
}

/* A backslash keeps a blank in it. */
static Slice
take_glob(Slice *line)
{
	Slice glob = {line->data, 0};

	while (glob.len < line->len && !is_blank(line->data[glob.len]))
		glob.len += line->data[glob.len] == '\\' && glob.len + 1 < line->len ? 2 : 1;
	*line = slice_from(*line, line->data + glob.len);
	return glob;
}

/* False for a comment, and for a line that GitHub skips too.  Of several owners, the first pays. */
static bool
read_entry(const LineReader *lines, Entry *entry)
{
	Slice rest = slice_trim(lines->line);
	const char *problem = NULL;

	if (slice_starts_with(rest, SLICE("#")))
		return false;
	entry->glob = take_glob(&rest);
	entry->owner = slice_take_word(&rest);
	if (slice_starts_with(entry->owner, SLICE("#")))
		entry->owner = SLICE("");
	if (entry->glob.len > MAX_GLOB_BYTES)
		report_bad_line(lines, "the pattern is longer than " CppAsString2(MAX_GLOB_BYTES) " bytes");

	if (slice_starts_with(entry->glob, SLICE("!")))
		problem = "a pattern cannot be negated";
	else if (entry->owner.len > 0 && !slice_contains(entry->owner, SLICE("@")))
		problem = "its owner is no @name or email address";
	if (problem != NULL)
		ereport(WARNING, errcode(ERRCODE_WARNING),
				errmsg("skipping line %lld of CODEOWNERS: %s", (long long) lines->number, problem));
	return problem == NULL;
}

PG_FUNCTION_INFO_V1(pprof_codeowners);
Datum
pprof_codeowners(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	LineReader lines = lines_over(text_stored(slice_arg(fcinfo, 0)), "CODEOWNERS");
	Slice root = text_stored(slice_arg(fcinfo, 1));
	Entry *entries = array_new(Entry, MAX_OWNER_RULES + 1);
	uint32 count = 0;

	while (lines_next(&lines))
		if (read_entry(&lines, &entries[count]) && ++count > MAX_OWNER_RULES)
			ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
					errmsg("CODEOWNERS has more than %d rules", MAX_OWNER_RULES));

	/* There the last match wins, and here the first. */
	foreach_index_reverse(i, count)
	{
		Slice regex;

		row_begin(rows);
		regex = regex_of_glob(entries[i].glob, root);
		row_end(rows,
				(Datum[]){Int32GetDatum(count - i), stored_text_datum(entries[i].owner),
						  stored_text_datum(regex)},
				(bool[]){false, false, regex.len == 0});
	}
	return (Datum) 0;
}
