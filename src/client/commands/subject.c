/*
 * subject.c
 *	  What top and diff look at: the profiles of a selector, of a query or of files.
 */
#include "postgres_fe.h"

#include <glob.h>
#include <unistd.h>

#include "client/commands/selection.h"
#include "client/commands/subject.h"
#include "client/files.h"
#include "client/log.h"
#include "lib/stringinfo.h"

Subject
subject_of_selector(Statement *statement, const Options *options, const char *selector,
					const char *since, const char *until)
{
	/* A pattern also matches files and binaries, which the quicker tree has not. */
	bool by_names = options->lines == NULL && options->focus == NULL && options->ignore == NULL;
	Subject subject = {.selector = selector, .since = since};

	subject.range = psprintf("%s, %s, %s", statement_parameter(statement, selector, "text"),
							 statement_parameter(statement, since, "timestamptz"),
							 statement_parameter(statement, until, "timestamptz"));
	subject.store = statement_parameter(statement, options->store, "name");
	subject.sql =
		psprintf("(SELECT profile, NULL::bigint AS profiles, NULL::float8 AS seconds"
				 " FROM %s(%s, %s) AS profile)",
				 by_names ? "pprof_query_tree" : "pprof_query", subject.range, subject.store);
	return subject;
}

Subject
subject_of_query(const char *sql)
{
	return (Subject){psprintf(
		"(SELECT sum(profile) AS profile, count(profile) AS profiles,"
		" CASE WHEN count(pprof_duration(profile)) = count(profile)"
		" THEN extract(epoch FROM sum(pprof_duration(profile)))::float8 END AS seconds"
		" FROM (SELECT first_column::pprof AS profile FROM %s AS q (first_column) OFFSET 0) AS q)",
		as_subquery(sql))};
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

/* Each file is converted by a request of its own, so that a message can name it. */
static void
append_converted(StringInfo array, Db *db, const char *path, const char *sample_type)
{
	static const char sql[] =
		"SELECT encode(pprof_to_bytea(sum(profile)), 'hex') FROM pprof_import_all($1::bytea)"
		" WHERE $2::text IS NULL OR EXISTS ("
		"SELECT FROM pprof_totals(profile) WHERE $2 IN (sample_type, sample_type || ':' || unit))";
	struct stat file_status;
	size_t size;
	char *bytes = file_read(path, &size, &file_status);
	DbArguments file = {(const char *[]){bytes, sample_type}, (int[]){(int) size, 0},
						(int[]){1, 0}};
	PGresult *result;
	DbStatus status;

	if (bytes == NULL)
		exit(EXIT_FAILURE);
	status = db_run(db, &(DbRequest){sql, 2, NULL, 1, &file}, &result);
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
subject_of_files(Statement *statement, const Options *options, const char *path)
{
	Paths paths = find_files(path);
	StringInfoData array;

	initStringInfo(&array);
	for (int i = 0; i < paths.count; i++)
	{
		appendStringInfoChar(&array, i == 0 ? '{' : ',');
		append_converted(&array, statement->db, paths.items[i], options->sample_type);
	}
	appendStringInfoChar(&array, '}');
	return subject_of_query(
		psprintf("SELECT pprof_from_bytea(decode(file, 'hex')) FROM unnest(%s) AS file",
				 statement_parameter(statement, array.data, "text[]")));
}

void
check_subject_options(const Options *options, int npaths)
{
	if (options->sql == NULL && options->files == NULL)
	{
		require_one_selector(options);
		return;
	}
	if (options->sql != NULL && (options->files != NULL || options->narguments > 0))
		usage_error("--sql and %s cannot be used together",
					options->files != NULL ? "--files" : "a selector");
	if (options->files != NULL && options->narguments != npaths)
		usage_error("--files takes %s: a file, a directory or a pattern in quotes",
					npaths == 1 ? "one path" : "two paths, the base first");
	if (options->has_range)
		usage_error("--since and --until need a selector");
}

const char *
filtered_profile(Statement *statement, const Options *options)
{
	if (options->focus == NULL && options->ignore == NULL)
		return "profile";
	return psprintf("pprof_filter(profile, %s, %s)",
					statement_parameter(statement, options->focus, "text"),
					statement_parameter(statement, options->ignore, "text"));
}

const char *
join_sample_type(const char *sample_type)
{
	return psprintf(" LEFT JOIN LATERAL (SELECT sample_type, unit FROM pprof_totals(profile)"
					" WHERE coalesce(%s, (pprof_info(profile)).default_sample_type)"
					" IN (sample_type, sample_type || ':' || unit) LIMIT 1) AS chosen ON true",
					sample_type);
}

void
report_empty_subject(const Subject *subject, const char *option)
{
	if (subject->selector != NULL)
		report_no_profiles(subject->selector, subject->since);
	pg_fatal("the query of --%s gave no profile", option);
}
