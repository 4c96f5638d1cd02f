/*
 * tables.c
 *	  pgpprof top and pgpprof diff.
 *
 * Both queries give a row for each function: the unit, the name, and figures.
 * A range with no profile gives one row of nulls.
 */
#include "postgres_fe.h"

#include <math.h>

#include "client/commands/commands.h"
#include "client/commands/selection.h"

enum
{
	COLUMN_UNIT,
	COLUMN_NAME,
	FIRST_FIGURE
};

/* The sample type that $5 means in "profile".  An unknown one is pprof_top's to refuse. */
#define UNIT_OF_PROFILE \
	"(SELECT unit FROM pprof_totals(profile) WHERE coalesce($5::text, (pprof_info(profile)).default_sample_type)" \
	" IN (sample_type, sample_type || ':' || unit) LIMIT 1)"

typedef struct Unit
{
	const char *name;
	const char *symbol;
	double size;
	int family;
} Unit;

/* Sizes go by 1024, as in go tool pprof. */
static const Unit units[] = {
	{"nanoseconds", "ns", 1, 1},	{"microseconds", "us", 1e3, 1}, {"milliseconds", "ms", 1e6, 1},
	{"seconds", "s", 1e9, 1},		{"hours", "h", 3600e9, 1},		{"bytes", "B", 1, 2},
	{"kilobytes", "kB", 0x1p10, 2}, {"megabytes", "MB", 0x1p20, 2}, {"gigabytes", "GB", 0x1p30, 2},
	{"terabytes", "TB", 0x1p40, 2},
};

static void
print_amount(const char *value, const char *unit_name)
{
	const Unit *end = units + lengthof(units);
	const Unit *unit = units;
	double amount = strtod(value, NULL);

	while (unit < end && strcmp(unit->name, unit_name) != 0)
		unit++;
	if (unit == end || amount == 0)
	{
		printf("%11s ", value);
		return;
	}
	amount *= unit->size;
	while (unit + 1 < end && unit[1].family == unit->family && fabs(amount) >= unit[1].size)
		unit++;
	printf("%*.2f%s ", 11 - (int) strlen(unit->symbol), amount / unit->size, unit->symbol);
}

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
				print_amount(value, PQgetvalue(result, row, COLUMN_UNIT));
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
		report_no_profiles(values[PARAMETER_SELECTOR], PQgetisnull(result, 0, COLUMN_UNIT)
														   ? values[PARAMETER_SINCE]
														   : base_since);
	print_table(result);
	PQclear(result);
	db_close(db);
	return EXIT_SUCCESS;
}

int
run_top(const Options *options)
{
	const char *values[SELECTION_PARAMETERS + 1] = {[SELECTION_PARAMETERS] = options->limit};
	Db db;

	check_table_options(options);
	session_open(&db, options);
	selection_parameters(&db, options, values);
	return run_table(
		&db,
		"SELECT " UNIT_OF_PROFILE ", name, flat, flat_pct AS \"flat%\", cum, cum_pct AS \"cum%\""
		" FROM pprof_query_tree(" SELECTION_ARGUMENTS ") AS profile"
		" LEFT JOIN pprof_top(profile, $5) WITH ORDINALITY ON ordinality <= $6 OR $6 = 0"
		" WHERE name IS NOT NULL OR profile IS NULL ORDER BY ordinality",
		lengthof(values), values, NULL);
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
		"SELECT " UNIT_OF_PROFILE ", name, base_flat AS \"base flat\", other_flat AS flat,"
		" flat_change AS \"flat pts\", base_cum AS \"base cum\", other_cum AS cum, cum_change AS \"cum pts\""
		" FROM pprof_query_tree(" SELECTION_ARGUMENTS ") AS profile"
		" CROSS JOIN pprof_query_tree($1, $7, $8, $4) AS base"
		" LEFT JOIN pprof_compare(base, profile, $5) WITH ORDINALITY ON ordinality <= $6 OR $6 = 0"
		" WHERE name IS NOT NULL OR profile IS NULL OR base IS NULL ORDER BY ordinality",
		lengthof(values), values, base[0]);
}
