/*
 * listing.c
 *	  pgpprof top --source: a function's costs beside its lines.
 */
#include "postgres_fe.h"

#include "client/commands/listing.h"
#include "client/commands/subject.h"
#include "client/commands/table.h"
#include "client/log.h"
#include "client/source/source.h"
#include "client/text.h"

/* So many lines are shown around each that has a cost. */
#define MARGIN 4
#define TAB_WIDTH 4

/* 0 if it is unknown. */
static int
line_at(const PGresult *result, int row)
{
	long long line = strtoll(value_at(result, row, "line"), NULL, 10);

	return line > 0 && line < PG_INT32_MAX - MARGIN ? (int) line : 0;
}

static void
print_text(const char *text)
{
	char *safe = printable(text);

	fputs(safe, stdout);
	pfree(safe);
}

/* Without a cost, only a line that the source has is printed. */
static void
print_source_line(const json_t *source, int number, const char *flat, const char *cum)
{
	json_int_t index = number - json_integer_value(json_object_get(source, "first"));
	const char *code = json_string_value(json_array_get(json_object_get(source, "lines"), index));
	int column = 0;

	if (code == NULL && cum[0] == '\0')
		return;
	printf(number > 0 ? "%11s %11s %6d" : "%11s %11s      ?", flat, cum, number);
	if (code != NULL && code[0] != '\0')
		fputs("  ", stdout);
	while (code != NULL && code[0] != '\0')
	{
		int size = (int) strcspn(code, "\t");
		char *piece = pnstrdup(code, size);

		print_text(piece);
		pfree(piece);
		column += size;
		code += size;
		if (code[0] == '\t')
		{
			column += printf("%*s", TAB_WIDTH - column % TAB_WIDTH, "");
			code++;
		}
	}
	putchar('\n');
}

static void
print_heading(const json_t *source, const char *function)
{
	static const char *const keys[] = {"path", "url", "doubt"};

	print_text(function);
	for (size_t i = 0; i < lengthof(keys); i++)
	{
		const char *text = json_string_value(json_object_get(source, keys[i]));

		if (text == NULL || text[0] == '\0')
			continue;
		fputs(i == 0 ? " in " : "\n", stdout);
		print_text(text);
	}
	printf("\n%11s %11s %6s\n", "flat", "cum", "line");
}

/* The rows from "start" to before "end" are one file's.  False if it has no source. */
static bool
print_file(const PGresult *result, int start, int end, const Options *options)
{
	json_t *facts = json_loads(value_at(result, start, "facts"), 0, NULL);
	json_t *source;
	bool has_source;
	int known = start;
	int shown = 0;

	while (known < end - 1 && line_at(result, known) == 0)
		known++;
	source =
		source_describe(options->source_dirs.items, options->source_dirs.count, facts,
						Max(1, line_at(result, known) - MARGIN), line_at(result, end - 1) + MARGIN);
	has_source = json_is_array(json_object_get(source, "lines"));
	print_heading(source, options->sources.items[0]);
	for (int row = start; row < end; row++)
	{
		int line = line_at(result, row);
		int next = row + 1 < end ? line_at(result, row + 1) : PG_INT32_MAX;

		if (has_source && shown > 0 && line - MARGIN > shown + 1)
			printf("%30s\n", "...");
		for (shown = Max(shown, line - MARGIN - 1); shown + 1 < line;)
			print_source_line(source, ++shown, "", "");
		print_source_line(source, line, value_at(result, row, "flat"),
						  value_at(result, row, "cum"));
		for (shown = line; line > 0 && shown < Min(line + MARGIN, next - 1);)
			print_source_line(source, ++shown, "", "");
	}
	json_decref(source);
	json_decref(facts);
	return has_source;
}

int
run_listing(const Options *given)
{
	static char *here[] = {"."};
	Options options = *given;
	Db db;
	Subject subject;
	PGresult *result;
	bool has_source = false;

	if (options.sources.count > 1)
		usage_error("--source takes one function; --source-dir says where its file is");
	if (options.json != NULL || options.group_by != NULL || options.packages != NULL)
		usage_error("--source cannot be used with --json, --group-by or --packages");
	if (options.source_dirs.count == 0)
		options.source_dirs = (OptionList){here, 1};
	source_check_directories(options.source_dirs.items, options.source_dirs.count);

	/* So the merged profile keeps its lines, and these labels. */
	options.lines = "";
	options.group_by = "service_repository,service_git_ref,service_root_path";
	session_open(&db, &options);
	subject = subject_of_options(&db, &options);
	result = session_query(&db, "top_source",
						   ARGUMENTS({"function", options.sources.items[0]},
									 {.more = subject_arguments(&subject, &options, NULL)}));
	if (!is_true(result, "is_found"))
		report_empty_subject(&subject, "sql");
	if (first_value(result, "line") == NULL)
		pg_fatal("no sample has the function \"%s\"; give its whole name, as top lists it",
				 options.sources.items[0]);
	for (int start = 0, end = 1; start < PQntuples(result); start = end++)
	{
		while (end < PQntuples(result) && !starts_group(result, end))
			end++;
		if (start > 0)
			putchar('\n');
		has_source |= print_file(result, start, end, &options);
	}
	if (!has_source)
		pg_log_warning("its source was not found; --source-dir says where to look");
	PQclear(result);
	db_close(&db);
	return EXIT_SUCCESS;
}
