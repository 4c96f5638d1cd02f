/*
 * top.c
 *	  pgpprof top.
 */
#include "postgres_fe.h"

#include "client/commands/commands.h"
#include "client/commands/selection.h"
#include "client/commands/subject.h"
#include "client/commands/table.h"

static Subject
choose_subject(Statement *statement, const Options *options)
{
	const char *since;

	if (options->sql != NULL)
		return subject_of_query(options->sql);
	if (options->files != NULL)
		return subject_of_files(statement, options, options->arguments[0]);
	since = resolve_time(statement->db, options->since);
	return subject_of_selector(statement, options, options->arguments[0], since,
							   resolve_time(statement->db, options->until));
}

/* NULL if there are no profiles, or if the sample type has units that do not convert. */
static const char *
sole_unit(const Statement *statement, const Subject *subject, const char *sample_type)
{
	PGresult *result;
	const char *unit;
	DbStatus status =
		statement_try(statement,
					  psprintf("SELECT unit FROM pprof_timeline(%s, NULL, %s, store => %s)",
							   subject->range, sample_type, subject->store),
					  &result);

	/* The table's query gives the same warnings. */
	if (status != DB_OK)
		session_check(statement->db, status);
	unit = PQntuples(result) == 1 ? pstrdup(PQgetvalue(result, 0, 0)) : NULL;
	PQclear(result);
	return unit;
}

/*
 * Two parts of a WITH: "summary" has one row, and "functions" those of pprof_top.  Where no more
 * than the table is wanted, pprof_query_top is quicker, and its profile need not fit in a value.
 */
static const char *
report_sql(Statement *statement, const Options *options, const Subject *subject)
{
	const char *sample_type = statement_parameter(statement, options->sample_type, "text");
	bool is_plain = subject->selector != NULL && options->focus == NULL &&
					options->ignore == NULL && options->json == NULL;
	const char *unit = is_plain ? sole_unit(statement, subject, sample_type) : NULL;

	if (unit != NULL)
		return psprintf(
			"summary AS (SELECT true AS is_found, %s AS unit),"
			" functions AS (SELECT * FROM pprof_query_top(%s, %s, %s, %s) WITH ORDINALITY)",
			statement_parameter(statement, unit, "text"), subject->range, sample_type,
			table_granularity(options), subject->store);
	return psprintf(
		"summary AS MATERIALIZED (SELECT profile IS NOT NULL AS is_found, chosen.*,"
		" %s AS profile FROM %s AS subject %s),"
		" functions AS (SELECT top.* FROM summary, pprof_top(profile, %s, %s) WITH ORDINALITY AS top)",
		filtered_profile(statement, options), subject->sql, join_sample_type(sample_type),
		sample_type, table_granularity(options));
}

static const char table_sql[] = "SELECT is_found, " FUNCTION_COLUMN ","
								" pprof_format_value(flat, unit) AS flat, flat_pct AS \"flat%\","
								" pprof_format_value(cum, unit) AS cum, cum_pct AS \"cum%\""
								" FROM summary LEFT JOIN ranked ON true ORDER BY rank";

static const char json_sql[] =
	"SELECT is_found, json_build_object('sample_type', sample_type, 'unit', unit,"
	" 'total', pprof_total(profile, sample_type || ':' || unit),"
	" 'functions', ARRAY(SELECT to_json(f) FROM ranked,"
	"  LATERAL (SELECT name, file, line, flat, flat_pct, cum, cum_pct) AS f ORDER BY rank)) AS json"
	" FROM summary";

int
run_top(const Options *options)
{
	Db db;
	Statement statement = {&db};
	Subject subject;
	PGresult *result;
	char *sql;

	check_subject_options(options, 1);
	check_table_options(options);
	session_open(&db, options);
	subject = choose_subject(&statement, options);
	sql =
		psprintf("WITH %s, ranked AS (SELECT *, row_number() OVER (ORDER BY %s ordinality) AS rank"
				 " FROM functions ORDER BY rank LIMIT %s) %s",
				 report_sql(&statement, options, &subject),
				 options->cumulative != NULL ? "cum_pct DESC," : "",
				 table_limit(&statement, options), options->json != NULL ? json_sql : table_sql);
	result = statement_run(&statement, sql);
	if (*first_value(result, "is_found") == 'f')
		report_empty_subject(&subject, "sql");
	if (options->json != NULL)
		puts(first_value(result, "json"));
	else
		print_table(result);
	PQclear(result);
	db_close(&db);
	return EXIT_SUCCESS;
}
