/*
 * top.c
 *	  pgpprof top.
 */
#include "postgres_fe.h"

#include "client/commands/checks.h"
#include "client/commands/commands.h"
#include "client/commands/listing.h"
#include "client/commands/subject.h"
#include "client/commands/table.h"

/* NULL if there are no profiles, or if the sample type has units that do not convert. */
static const char *
sole_unit(Db *db, const Argument *arguments)
{
	PGresult *result;
	const char *unit;
	DbStatus status = db_run(db, &(DbRequest){"units_of_selection", 1, &arguments}, &result);

	/* The table's query gives the same warnings. */
	if (status != DB_OK)
		session_check(db, status);
	unit = PQntuples(result) == 1 ? pstrdup(PQgetvalue(result, 0, 0)) : NULL;
	PQclear(result);
	return unit;
}

int
run_top(const Options *options)
{
	Db db;
	Subject subject;
	const Argument *arguments;
	const char *unit = NULL;
	PGresult *result;

	check_subject_options(options, 1);
	check_table_options(options);
	if (options->sources.count > 0)
		return run_listing(options);
	if (options->source_dirs.count > 0)
		usage_error("--source-dir needs --source");
	session_open(&db, options);
	subject = subject_of_options(&db, options);
	arguments = subject_arguments(&subject, options, NULL);

	/* For the table alone, pprof_query_top is quicker, and its profile need not fit in a value. */
	if (subject.selector != NULL && options->focus == NULL && options->ignore == NULL &&
		options->json == NULL && options->group_by == NULL &&
		(options->own == NULL || (options->lines == NULL && options->packages == NULL)))
		unit = sole_unit(&db, arguments);
	result =
		session_query(&db, options->json != NULL ? "top_json" : "top_table",
					  ARGUMENTS({"top", unit != NULL ? "top_of_selection" : "top_of_side", AS_PART},
								{"unit", unit}, {.more = arguments}));
	if (!is_true(result, "is_found"))
		report_empty_subject(&subject, "sql");
	print_report(result, options);
	PQclear(result);
	db_close(&db);
	return EXIT_SUCCESS;
}
