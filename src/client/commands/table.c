/*
 * table.c
 *	  The table of functions that top and diff print.
 */
#include "postgres_fe.h"

#include "client/commands/table.h"
#include "lib/stringinfo.h"

void
check_table_options(const Options *options)
{
	if (options->limit[0] == '\0' || options->limit[strspn(options->limit, "0123456789")] != '\0')
		usage_error("--limit takes a number of rows, not \"%s\"", options->limit);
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

void
print_table(const PGresult *result)
{
	int function = PQfnumber(result, "function");

	for (int column = function + 1; column < PQnfields(result); column++)
		printf("%11s ", PQfname(result, column));
	puts(" function");
	for (int row = 0; row < PQntuples(result); row++)
	{
		char *name;

		if (PQgetisnull(result, row, function))
			continue;
		for (int column = function + 1; column < PQnfields(result); column++)
			print_figure(PQfname(result, column), PQgetvalue(result, row, column));
		name = printable(PQgetvalue(result, row, function));
		printf(" %s\n", name);
		pfree(name);
	}
}
