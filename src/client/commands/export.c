/*
 * export.c
 *	  pgpprof export.
 */
#include "postgres_fe.h"

#include <unistd.h>

#include "client/commands/checks.h"
#include "client/commands/commands.h"
#include "client/commands/subject.h"
#include "client/files.h"
#include "common/logging.h"
#include "common/string.h"

typedef struct Format
{
	const char *name;
	const char *extensions[2];
	const char *query_function;
	const char *expression;
} Format;

/* The first is the default. */
static const Format formats[] = {
	{"pprof", {".gz", ".pprof"}, "pprof_query", "pprof_to_bytea(profile, true, sample_type)"},
	{"svg", {".svg"}, "pprof_query_tree", "pprof_to_svg(profile, sample_type, title)"},
	{"folded",
	 {".folded", ".collapsed"},
	 "pprof_query_tree",
	 "pprof_to_folded(profile, sample_type)"},
	{"speedscope", {".json", ".speedscope"}, "pprof_query_tree", "pprof_to_speedscope(profile)"},
	{"raw", {".raw", ".txt"}, "pprof_query", "pprof_to_raw(profile)"},
};

static bool
suits_file(const Format *format, const char *path)
{
	for (size_t i = 0; path != NULL && i < lengthof(format->extensions); i++)
		if (format->extensions[i] != NULL && pg_str_endswith(path, format->extensions[i]))
			return true;
	return false;
}

static const Format *
choose_format(const Options *options)
{
	for (size_t i = 0; i < lengthof(formats); i++)
		if (options->format != NULL ? strcmp(options->format, formats[i].name) == 0
									: suits_file(&formats[i], options->output))
			return &formats[i];
	if (options->format != NULL)
		usage_error("--format takes pprof, svg, folded, speedscope or raw, not \"%s\"",
					options->format);
	return &formats[0];
}

static PGresult *
export_subject(Db *db, const Options *options, const Format *format)
{
	Subject subject = subject_of_options(db, options);
	const Argument *arguments = ARGUMENTS({"merge", format->query_function, AS_SQL},
										  {"conversion", format->expression, AS_SQL},
										  {.more = subject_arguments(&subject, options, NULL)});
	DbRequest request = {subject.selector != NULL ? "export_selection" : "export_query", 1,
						 &arguments, .binary_results = true};
	PGresult *result;

	session_check(db, db_run(db, &request, &result));
	if (PQntuples(result) == 0 && subject.selector != NULL)
		report_empty_subject(&subject, "sql");
	if (PQntuples(result) != 1)
		pg_fatal("the query must give one profile, but gave %s",
				 PQntuples(result) == 0 ? "none" : "several");
	return result;
}

int
run_export(const Options *options)
{
	const Format *format = choose_format(options);
	bool to_stdout = options->output == NULL || strcmp(options->output, "-") == 0;
	Db db;
	PGresult *result;

	if (options->sql == NULL)
		check_subject_options(options, 0);
	else if (options->narguments > 0)
		usage_error("--sql and a selector cannot be used together");
	if (format == &formats[0] && to_stdout && isatty(STDOUT_FILENO))
		usage_error("a pprof file is binary; use -o FILE, a pipe, or another --format");

	session_open(&db, options);
	result = export_subject(&db, options, format);
	if (to_stdout)
		fwrite(PQgetvalue(result, 0, 0), 1, PQgetlength(result, 0, 0), stdout);
	else
		file_replace(options->output, PQgetvalue(result, 0, 0), PQgetlength(result, 0, 0));
	PQclear(result);
	db_close(&db);
	return EXIT_SUCCESS;
}
