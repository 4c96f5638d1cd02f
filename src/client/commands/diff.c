/*
 * diff.c
 *	  pgpprof diff.
 *
 * The totals and the verdict are messages, so standard output has the table alone.
 */
#include "postgres_fe.h"

#include <math.h>

#include "client/commands/commands.h"
#include "client/commands/subject.h"
#include "client/commands/table.h"
#include "client/files.h"
#include "common/logging.h"

/* From this change of the total on, in percent, shares are apt to mislead. */
#define NOTABLE_CHANGE 10

/* NaN unless the text is digits, with or without a fraction. */
static double
plain_number(const char *text)
{
	char *end;
	double number = strtod(text, &end);

	return end > text && *end == '\0' && text[strspn(text, "0123456789.")] == '\0' ? number : NAN;
}

static void
check_base_options(const Options *options)
{
	bool has_stored_base = options->base != NULL || options->base_selector != NULL;

	if ((options->sql != NULL) != (options->base_sql != NULL))
		usage_error("diff needs --sql and --base-sql together");
	if (options->sql == NULL && options->files == NULL)
	{
		if (!has_stored_base)
			usage_error("diff needs --base, such as --base 2h..1h, or --base-selector");
	}
	else if (has_stored_base)
		usage_error("--base and --base-selector need a selector");
}

static void
check_work(const char *name, const char *text)
{
	if (text != NULL && !(plain_number(text) > 0))
		usage_error("--%s takes a positive number, not \"%s\"", name, text);
}

static void
check_cost_options(const Options *options)
{
	if (options->per != NULL && strcmp(options->per, "second") != 0 &&
		strcmp(options->per, "profile") != 0)
		usage_error("--per takes second or profile, not \"%s\"", options->per);
	if ((options->work != NULL) != (options->base_work != NULL))
		usage_error("diff needs --work and --base-work together");
	if (options->work != NULL && options->per != NULL)
		usage_error("--work and --per cannot be used together");
	check_work("work", options->work);
	check_work("base-work", options->base_work);
	if (options->fail_above != NULL && isnan(plain_number(options->fail_above)))
		usage_error("--fail-above takes a percentage such as 5, not \"%s\"", options->fail_above);
}

static Subject
choose_base(Db *db, const Options *options, const Subject *other)
{
	const char *range = options->base;
	Subject base = *other;

	if (options->base_selector != NULL)
		base.selector = options->base_selector;
	if (range != NULL)
	{
		const char *dots = strstr(range, "..");

		base.until = dots != NULL ? resolve_time(db, dots + 2) : other->since;
		base.since = resolve_time(db, dots != NULL ? pnstrdup(range, dots - range) : range);
	}
	return base;
}

/* Whether functions are compared by their cost, and not by their share of it. */
static bool
is_absolute(const Options *options)
{
	return options->absolute != NULL || options->fail_above != NULL || options->per != NULL ||
		   options->work != NULL;
}

static PGresult *
compare(Db *db, const Options *options, const Subject *base, const Subject *other)
{
	const Argument *others = subject_arguments(other, options, options->work);
	const Argument arguments[] = {
		{"base", "side", AS_PART, .more = subject_arguments(base, options, options->base_work)},
		{"other", "side", AS_PART, .more = others},
		{"per", options->per},
		{"fail_above", options->fail_above},
		{"absolute", BOOLEAN_TEXT(is_absolute(options))},
		{"columns", is_absolute(options) ? "cost_columns" : "share_columns", AS_PART},
		{"wants_svg", BOOLEAN_TEXT(options->output != NULL)},
		{"wants_json", BOOLEAN_TEXT(options->json != NULL)},
		{.more = others}};

	return session_query(db, "diff", arguments);
}

/* A gate that has measured nothing must not pass. */
static void
check_comparable(const PGresult *result, const Options *options, const Subject *base,
				 const Subject *other)
{
	if (!is_true(result, "has_other"))
		report_empty_subject(other, "sql");
	if (!is_true(result, "has_base"))
		report_empty_subject(base, "base-sql");
	if (first_value(result, "per") == NULL)
		pg_fatal("--per second needs profiles that say how long they were recorded");
	if (options->fail_above != NULL && is_true(result, "is_empty"))
		pg_fatal("there is no sample to judge%s", options->focus != NULL || options->ignore != NULL
													  ? " after --focus and --ignore"
													  : "");
}

static void
log_totals(const PGresult *result, const Options *options)
{
	const char *change = first_value(result, "change_pct");
	double percent = change != NULL ? strtod(change, NULL) : 0;
	char change_text[64] = "";
	char *sample_type;

	/* A profile may have no sample type at all. */
	if (first_value(result, "base_total") == NULL || first_value(result, "other_total") == NULL)
		return;
	sample_type = printable(first_value(result, "sample_type"));
	if (change != NULL)
		snprintf(change_text, sizeof(change_text), " (%+.2f%%)", percent);
	pg_log_info("total %s: %s -> %s; per %s: %s -> %s%s", sample_type,
				first_value(result, "base_total"), first_value(result, "other_total"),
				first_value(result, "per"), first_value(result, "base_cost"),
				first_value(result, "other_cost"), change_text);
	if (!is_absolute(options) && fabs(percent) >= NOTABLE_CHANGE)
		pg_log_info_hint("A share moves when other functions do. --absolute ranks by cost.");
	pfree(sample_type);
}

int
run_diff(const Options *options)
{
	Db db;
	Subject base = {0};
	Subject other;
	PGresult *result;
	const char *svg;
	bool failed;

	check_subject_options(options, 2);
	check_table_options(options);
	check_base_options(options);
	check_cost_options(options);
	if (options->output != NULL && strcmp(options->output, "-") == 0)
		usage_error("standard output has the table, so -o needs a file");
	session_open(&db, options);
	if (options->base_sql != NULL)
		base = subject_of_query(options->base_sql);
	else if (options->files != NULL)
		base = subject_of_files(&db, options, options->arguments[0]);
	other = subject_of_options(&db, options);
	if (other.selector != NULL)
		base = choose_base(&db, options, &other);
	result = compare(&db, options, &base, &other);
	check_comparable(result, options, &base, &other);

	svg = first_value(result, "svg");
	if (svg != NULL)
		file_replace(options->output, svg, strlen(svg));
	if (options->json != NULL)
		puts(first_value(result, "json"));
	else
		print_table(result);
	log_totals(result, options);
	failed = is_true(result, "failed");
	if (failed)
		pg_log_error("the cost grew by more than %s%%", options->fail_above);
	PQclear(result);
	db_close(&db);
	return failed ? EXIT_SLOWDOWN : EXIT_SUCCESS;
}
