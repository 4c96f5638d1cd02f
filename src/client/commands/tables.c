/*
 * tables.c
 *	  pgpprof top and pgpprof diff.
 *
 * Both queries give a row for each function: whether the range has profiles,
 * the name, and figures.  A range or a base with none gives one nameless row.
 */
#include "postgres_fe.h"

#include "client/commands/commands.h"
#include "client/commands/selection.h"

enum
{
	COLUMN_HAS_PROFILE,
	COLUMN_NAME,
	FIRST_FIGURE
};

/* The unit of the sample type that $5 means in "profile".  pprof_top refuses an unknown one. */
#define JOIN_UNIT \
	" LEFT JOIN LATERAL (SELECT unit FROM pprof_totals(profile) WHERE coalesce($5::text, (pprof_info(profile)).default_sample_type)" \
	" IN (sample_type, sample_type || ':' || unit) LIMIT 1) AS u ON true"

/* A name comes from a profile, and must not drive the terminal. */
static void
print_name(const char *name)
{
	putchar(' ');
	for (const uint8 *next = (const uint8 *) name; *next != '\0'; next++)
	{
		if (next[0] == 0xc2 && next[1] >= 0x80 && next[1] < 0xa0)
			printf("\\xc2\\x%02x", *++next);
		else
			printf(*next < ' ' || *next == 0x7f ? "\\x%02x" : "%c", *next);
	}
	putchar('\n');
}

/* A column's title says what it holds: a percentage, a change in points, or an amount. */
static void
print_table(const PGresult *result)
{
	for (int column = FIRST_FIGURE; column < PQnfields(result); column++)
		printf("%11s ", PQfname(result, column));
	print_name("function");
	for (int row = 0; row < PQntuples(result); row++)
	{
		for (int column = FIRST_FIGURE; column < PQnfields(result); column++)
		{
			const char *value = PQgetvalue(result, row, column);

			if (strchr(PQfname(result, column), '%') != NULL)
				printf("%10.2f%% ", strtod(value, NULL));
			else if (strstr(PQfname(result, column), "pts") != NULL)
				printf("%+11.2f ", strtod(value, NULL));
			else
				printf("%11s ", value);
		}
		print_name(PQgetvalue(result, row, COLUMN_NAME));
	}
}

static void
check_table_options(const Options *options)
{
	require_one_selector(options);
	if (options->limit[0] == '\0' || options->limit[strspn(options->limit, "0123456789")] != '\0')
		usage_error("--limit takes a number of rows, not \"%s\"", options->limit);
}

static int
run_table(Db *db, const char *sql, int count, const char *const *values, const char *base_since)
{
	PGresult *result = session_query(db, sql, count, values, false);

	if (PQntuples(result) == 1 && PQgetisnull(result, 0, COLUMN_NAME))
		report_no_profiles(values[PARAMETER_SELECTOR],
						   *PQgetvalue(result, 0, COLUMN_HAS_PROFILE) == 'f'
							   ? values[PARAMETER_SINCE]
							   : base_since);
	print_table(result);
	PQclear(result);
	db_close(db);
	return EXIT_SUCCESS;
}

/* NULL if there are no profiles, or if the sample type has units that do not convert. */
static const char *
sole_unit(Db *db, const char *const *values)
{
	PGresult *result;
	const char *unit;
	DbStatus status =
		db_query(db, "SELECT unit FROM pprof_timeline($1, $2, $3, NULL, $5, store => $4)",
				 SELECTION_PARAMETERS, values, false, &result);

	/* The table's query gives the same warnings. */
	if (status != DB_OK)
		session_check(db, status);
	unit = PQntuples(result) == 1 ? pstrdup(PQgetvalue(result, 0, 0)) : NULL;
	PQclear(result);
	return unit;
}

#define TOP_COLUMNS \
	"name, pprof_format_value(flat, unit) AS flat, flat_pct AS \"flat%\"," \
	" pprof_format_value(cum, unit) AS cum, cum_pct AS \"cum%\""

int
run_top(const Options *options)
{
	const char *values[SELECTION_PARAMETERS + 2] = {[SELECTION_PARAMETERS] = options->limit};
	const char **unit = &values[SELECTION_PARAMETERS + 1];
	Db db;

	check_table_options(options);
	session_open(&db, options);
	selection_parameters(&db, options, values);
	*unit = sole_unit(&db, values);
	if (*unit != NULL)
		return run_table(&db,
						 "SELECT true, " TOP_COLUMNS " FROM CAST($7 AS text) AS unit,"
						 " pprof_query_top($1, $2, $3, $5, store => $4) WITH ORDINALITY"
						 " WHERE ordinality <= $6 OR $6 = 0 ORDER BY ordinality",
						 lengthof(values), values, NULL);
	return run_table(
		&db,
		"SELECT profile IS NOT NULL, " TOP_COLUMNS " FROM pprof_query_tree(" SELECTION_ARGUMENTS
		") AS profile" JOIN_UNIT
		" LEFT JOIN pprof_top(profile, $5) WITH ORDINALITY ON ordinality <= $6 OR $6 = 0"
		" WHERE name IS NOT NULL OR profile IS NULL ORDER BY ordinality",
		lengthof(values) - 1, values, NULL);
}

int
run_diff(const Options *options)
{
	const char *values[SELECTION_PARAMETERS + 3] = {[SELECTION_PARAMETERS] = options->limit};
	const char **base = &values[SELECTION_PARAMETERS + 1];
	const char *dots;
	Db db;

	check_table_options(options);
	if (options->base == NULL)
		usage_error("diff needs --base, such as --base 2h..1h");
	session_open(&db, options);
	selection_parameters(&db, options, values);
	dots = strstr(options->base, "..");
	base[0] = resolve_time(&db, dots != NULL ? pnstrdup(options->base, dots - options->base)
											 : options->base);
	base[1] = dots != NULL ? resolve_time(&db, dots + 2) : values[PARAMETER_SINCE];
	return run_table(
		&db,
		"SELECT profile IS NOT NULL, name, pprof_format_value(base_flat, unit) AS \"base flat\","
		" pprof_format_value(other_flat, unit) AS flat, flat_change AS \"flat pts\","
		" pprof_format_value(base_cum, unit) AS \"base cum\","
		" pprof_format_value(other_cum, unit) AS cum, cum_change AS \"cum pts\""
		" FROM pprof_query_tree(" SELECTION_ARGUMENTS ") AS profile" JOIN_UNIT
		" CROSS JOIN pprof_query_tree($1, $7, $8, $4) AS base"
		" LEFT JOIN pprof_compare(base, profile, $5) WITH ORDINALITY ON ordinality <= $6 OR $6 = 0"
		" WHERE name IS NOT NULL OR profile IS NULL OR base IS NULL ORDER BY ordinality",
		lengthof(values), values, base[0]);
}
