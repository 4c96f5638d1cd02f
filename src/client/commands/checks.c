/*
 * checks.c
 *	  Checks of the options that export, top, diff and changes share.
 */
#include "postgres_fe.h"

#include <math.h>

#include "client/commands/checks.h"

void
check_subject_options(const Options *options, int npaths)
{
	if (options->sql == NULL && options->files == NULL)
	{
		if (options->narguments != 1)
			usage_error("expected one selector, such as 'process_cpu{service_name=\"api\"}'");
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
