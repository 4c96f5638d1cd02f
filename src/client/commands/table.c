/*
 * table.c
 *	  The table of functions that top, diff and changes print.
 */
#include "postgres_fe.h"

#include "client/commands/table.h"
#include "client/text.h"

/* A column's title says what it holds: a percentage, a change in points, or an amount. */
static void
print_figure(const char *title, const char *value)
{
	if (strchr(title, '%') != NULL)
		printf("%10.2f%% ", strtod(value, NULL));
	else if (strstr(title, "pts") != NULL)
		printf("%+11.2f ", strtod(value, NULL));
	else
		printf("%11s ", value);
}

static void
print_line(const char *prefix, const char *text)
{
	char *line = printable(text);

	printf("%s%s\n", prefix, line);
	pfree(line);
}

bool
starts_group(const PGresult *result, int row)
{
	return row == 0 ||
		   strcmp(value_at(result, row, "place"), value_at(result, row - 1, "place")) != 0;
}

void
print_table(const PGresult *result, const Options *options)
{
	int function = PQfnumber(result, "function");

	for (int row = 0; row < PQntuples(result); row++)
	{
		if (starts_group(result, row))
		{
			if (value_at(result, row, "title") != NULL)
				print_line(row > 0 ? "\n" : "", value_at(result, row, "title"));
			for (int column = function + 1; column < PQnfields(result); column++)
				printf("%11s ", PQfname(result, column));
			puts(options->packages != NULL ? " package" : " function");
		}
		if (PQgetisnull(result, row, function))
			continue;
		for (int column = function + 1; column < PQnfields(result); column++)
			print_figure(PQfname(result, column), PQgetvalue(result, row, column));
		print_line(" ", PQgetvalue(result, row, function));
	}
}

static void
print_json(const PGresult *result, const Options *options)
{
	if (options->group_by == NULL)
	{
		puts(first_value(result, "json"));
		return;
	}
	fputs("{\"groups\" : [", stdout);

	/* The labels become the first key of each object. */
	for (int row = 0; row < PQntuples(result); row++)
		if (starts_group(result, row))
			printf("%s{\"labels\" : %s, %s", row > 0 ? ", " : "", value_at(result, row, "labels"),
				   value_at(result, row, "json") + 1);
	puts("]}");
}

void
print_report(const PGresult *result, const Options *options)
{
	if (options->json != NULL)
		print_json(result, options);
	else
		print_table(result, options);
}
