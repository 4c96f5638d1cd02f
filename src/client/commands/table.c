/*
 * table.c
 *	  The table of functions that top, diff and changes print.
 */
#include "postgres_fe.h"

#include <math.h>

#include "client/commands/table.h"
#include "lib/stringinfo.h"

void
check_table_options(const Options *options)
{
	if (options->limit[0] == '\0' || options->limit[strspn(options->limit, "0123456789")] != '\0')
		usage_error("--limit takes a number of rows, not \"%s\"", options->limit);
	if (options->lines != NULL && options->packages != NULL)
		usage_error("--lines and --packages cannot be used together");
	if (options->group_by != NULL && options->group_by[strspn(options->group_by, ", ")] == '\0')
		usage_error("--group-by takes labels, such as service_name,__owner__");
}

double
plain_number(const char *text)
{
	char *end;
	double number = strtod(text, &end);

	return end > text && *end == '\0' && text[strspn(text, "0123456789.")] == '\0' ? number : NAN;
}

void
check_gate_option(const Options *options)
{
	if (options->fail_above != NULL && isnan(plain_number(options->fail_above)))
		usage_error("--fail-above takes a percentage such as 5, not \"%s\"", options->fail_above);
}

char *
printable(const char *text)
{
	StringInfoData out;

	initStringInfo(&out);
	for (const uint8 *next = (const uint8 *) text; *next != '\0'; next++)
	{
		if (next[0] == 0xc2 && next[1] >= 0x80 && next[1] < 0xa0)
			appendStringInfo(&out, "\\xc2\\x%02x", *++next);
		else if (*next < ' ' || *next == 0x7f)
			appendStringInfo(&out, "\\x%02x", *next);
		else
			appendStringInfoChar(&out, (char) *next);
	}
	return out.data;
}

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

void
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
