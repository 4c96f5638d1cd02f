/*
 * subject.c
 *	  What export, top and diff look at: the profiles of a selector, of a query or of files.
 */
#include "postgres_fe.h"

#include <glob.h>
#include <unistd.h>

#include "client/commands/subject.h"
#include "client/files.h"
#include "client/log.h"

const char *
resolve_time(Db *db, const char *time)
{
	char seconds_text[32];
	PGresult *result;
	double seconds;

	if (time == NULL || !parse_duration(time, &seconds))
		return time;
	snprintf(seconds_text, sizeof(seconds_text), "%.17g", seconds);
	result = session_query(db, "time_ago", ARGUMENTS({"seconds", seconds_text}));
	time = pg_strdup(PQgetvalue(result, 0, 0));
	PQclear(result);
	return time;
}

Subject
subject_before(Db *db, const Subject *other, const char *range)
{
	const char *dots = strstr(range, "..");
	Subject base = *other;

	base.until = dots != NULL ? resolve_time(db, dots + 2) : other->since;
	base.since = resolve_time(db, dots != NULL ? pnstrdup(range, dots - range) : range);
	return base;
}

/* It goes in parentheses, though it may end in a semicolon or a comment. */
Subject
subject_of_query(const char *sql)
{
	int length = (int) strlen(sql);

	while (length > 0 && strchr("; \t\r\n", sql[length - 1]) != NULL)
		length--;
	return (Subject){.query = psprintf("%.*s\n", length, sql)};
}

static Paths
find_files(const char *path)
{
	Paths paths = {0};
	glob_t matches;

	if (access(path, F_OK) == 0 || glob(path, 0, NULL, &matches) != 0)
		paths_add(&paths, path);
	else
	{
		for (size_t i = 0; i < matches.gl_pathc; i++)
			paths_add(&paths, matches.gl_pathv[i]);
		globfree(&matches);
	}
	if (paths.unreadable > 0)
		exit(EXIT_FAILURE);
	if (paths.count == 0)
		pg_fatal("%s: there is no file in it", path);
	return paths;
}

/* Owners' rules may ask for the service. */
static bool
needs_labels(const Options *options)
{
	return options->own != NULL || options->group_by != NULL;
}

/* Each file is converted by a request of its own, so that a message can name it. */
static void
append_converted(StringInfo array, Db *db, const char *path, const Options *options)
{
	const char *sample_type = options->sample_type;
	struct stat file_status;
	size_t size = 0;
	char *bytes = file_read(path, &size, &file_status);
	const Argument *file = ARGUMENTS({"file", bytes, AS_BINARY, size}, {"sample_type", sample_type},
									 {"keeps_labels", BOOLEAN_TEXT(needs_labels(options))});
	PGresult *result;
	DbStatus status;

	if (bytes == NULL)
		exit(EXIT_FAILURE);
	status = db_run(db, &(DbRequest){"convert_file", 1, &file}, &result);
	for (const DbMessage *warning = db->warnings; warning != NULL; warning = warning->next)
		log_message(PG_LOG_WARNING, path, warning);
	if (status != DB_OK)
	{
		log_message(PG_LOG_ERROR, path, db->error);
		exit(EXIT_FAILURE);
	}
	if (PQgetisnull(result, 0, 0) && sample_type != NULL)
		pg_fatal("%s: it has no sample type \"%s\"", path, sample_type);
	if (PQgetisnull(result, 0, 0))
		pg_fatal("%s: it has no profile", path);
	appendStringInfoString(array, PQgetvalue(result, 0, 0));
	PQclear(result);
	pfree(bytes);
}

Subject
subject_of_files(Db *db, const Options *options, const char *path)
{
	Paths paths = find_files(path);
	StringInfoData array;

	initStringInfo(&array);
	for (int i = 0; i < paths.count; i++)
	{
		appendStringInfoChar(&array, i == 0 ? '{' : ',');
		append_converted(&array, db, paths.items[i], options);
	}
	appendStringInfoChar(&array, '}');
	return (Subject){.files = array.data};
}

Subject
subject_of_options(Db *db, const Options *options)
{
	const char *since;

	if (options->sql != NULL)
		return subject_of_query(options->sql);
	if (options->files != NULL)
		return subject_of_files(db, options, options->arguments[options->narguments - 1]);
	since = resolve_time(db, options->since);
	return (Subject){options->arguments[0], since, resolve_time(db, options->until)};
}

const Argument *
subject_arguments(const Subject *subject, const Options *options, const char *work)
{
	/* A pattern also matches files and binaries, which the quicker tree has not. */
	bool by_names = options->lines == NULL && options->packages == NULL && options->focus == NULL &&
					options->ignore == NULL;
	const char *merging = needs_labels(options) ? "merge_with_labels" : "merge_selection";
	const Argument arguments[] = {
		{"merged", subject->selector != NULL ? merging : "merge_query", AS_PART},
		{"merge", by_names ? "pprof_query_tree" : "pprof_query", AS_SQL},
		{"selector", subject->selector},
		{"since", subject->since},
		{"until", subject->until},
		{"store", options->store},
		subject->files != NULL ? (Argument){"query", "converted_files", AS_PART}
							   : (Argument){"query", subject->query, AS_SQL},
		{"files", subject->files},
		{"work", work},
		{"focus", options->focus},
		{"ignore", options->ignore},
		{"sample_type", options->sample_type},
		{"granularity", options->lines != NULL		? "lines"
						: options->packages != NULL ? "packages"
													: "functions"},
		{"own", BOOLEAN_TEXT(options->own != NULL)},
		{"group_by", options->group_by},
		{"by_cum", BOOLEAN_TEXT(options->cumulative != NULL)},
		{"limit", options->limit},
		{NULL}};

	return memcpy(pg_malloc(sizeof(arguments)), arguments, sizeof(arguments));
}

void
report_empty_subject(const Subject *subject, const char *option)
{
	if (subject->selector == NULL)
		pg_fatal("the query of --%s gave no profile", option);
	pg_log_error("no profile matches %s in the range from %s", subject->selector, subject->since);
	pg_log_error_hint("Check the selector, or look further back, as with --since 30d.");
	exit(EXIT_FAILURE);
}
