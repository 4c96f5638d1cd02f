/*
 * diff.c
 *	  pgpprof diff.
 *
 * The totals and the verdict are messages, so standard output has the table alone.
 */
#include "postgres_fe.h"

#include <math.h>

#include "client/commands/checks.h"
#include "client/commands/commands.h"
#include "client/commands/subject.h"
#include "client/commands/table.h"
#include "client/files.h"
#include "client/text.h"
#include "common/logging.h"

/* From this change of the total on, in percent, shares are apt to mislead. */
#define NOTABLE_CHANGE 10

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
	check_gate_option(options);
}

static Subject
choose_base(Db *db, const Options *options, const Subject *other)
{
	Subject base = options->base != NULL ? subject_before(db, other, options->base) : *other;

	if (options->base_selector != NULL)
		base.selector = options->base_selector;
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
	bool is_empty = true;

	if (!is_true(result, "has_other"))
		report_empty_subject(other, "sql");
	if (!is_true(result, "has_base"))
		report_empty_subject(base, "base-sql");
	for (int row = 0; row < PQntuples(result); row++)
	{
		if (value_at(result, row, "per") == NULL)
			pg_fatal("--per second needs profiles that say how long they were recorded");
		is_empty &= *value_at(result, row, "is_empty") == 't';
	}
	if (options->fail_above != NULL && is_empty)
		pg_fatal("there is no sample to judge%s", options->focus != NULL || options->ignore != NULL
													  ? " after --focus and --ignore"
													  : "");
}

static void
log_totals(const PGresult *result, int row, const char *group, const Options *options)
{
	const char *change = value_at(result, row, "change_pct");
	double percent = change != NULL ? strtod(change, NULL) : 0;
	char change_text[64] = "";
	char *sample_type;

	/* A profile may have no sample type at all. */
	if (value_at(result, row, "base_total") == NULL || value_at(result, row, "other_total") == NULL)
		return;
	sample_type = printable(value_at(result, row, "sample_type"));
	if (change != NULL)
		snprintf(change_text, sizeof(change_text), " (%+.2f%%)", percent);
	pg_log_info("%stotal %s: %s -> %s; per %s: %s -> %s%s", group, sample_type,
				value_at(result, row, "base_total"), value_at(result, row, "other_total"),
				value_at(result, row, "per"), value_at(result, row, "base_cost"),
				value_at(result, row, "other_cost"), change_text);
	if (!is_absolute(options) && options->group_by == NULL && fabs(percent) >= NOTABLE_CHANGE)
		pg_log_info_hint("A share moves when other functions do. --absolute ranks by cost.");
	pfree(sample_type);
}

/* Whether any group fails the gate. */
static bool
log_verdicts(const PGresult *result, const Options *options)
{
	bool any_failed = false;

	for (int row = 0; row < PQntuples(result); row++)
	{
		const char *title = value_at(result, row, "title");
		const char *failed = value_at(result, row, "failed");
		const char *group;

		if (!starts_group(result, row))
			continue;
		group = title != NULL ? psprintf("%s: ", printable(title)) : "";
		log_totals(result, row, group, options);
		if (failed != NULL && *failed == 't')
		{
			pg_log_error("%sthe cost grew by more than %s%%", group, options->fail_above);
			any_failed = true;
		}
	}
	return any_failed;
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
	if (options->output != NULL && options->group_by != NULL)
		usage_error("-o draws one picture, so it cannot be used with --group-by");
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
	print_report(result, options);
	failed = log_verdicts(result, options);
	PQclear(result);
	db_close(&db);
	return failed ? EXIT_SLOWDOWN : EXIT_SUCCESS;
}
