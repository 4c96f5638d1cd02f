/*
 * changes.c
 *	  pgpprof changes.
 */
#include "postgres_fe.h"

#include "client/commands/checks.h"
#include "client/commands/commands.h"
#include "client/commands/subject.h"
#include "client/commands/table.h"
#include "common/logging.h"

static PGresult *
sweep(Db *db, const Options *options, const Subject *base, const Subject *other)
{
	return session_query(
		db, "changes",
		ARGUMENTS({"base_since", base->since}, {"base_until", base->until},
				  {"group_by", options->group_by != NULL ? options->group_by : "service_name"},
				  {"fail_above", options->fail_above},
				  {.more = subject_arguments(other, options, NULL)}));
}

int
run_changes(const Options *options)
{
	Db db;
	Subject base;
	Subject other;
	PGresult *result;
	bool failed;

	check_subject_options(options, 1);
	check_table_options(options);
	check_gate_option(options);
	if (options->base == NULL)
		usage_error("changes needs --base, such as --base 2h..1h");
	session_open(&db, options);
	other = subject_of_options(&db, options);
	base = subject_before(&db, &other, options->base);
	result = sweep(&db, options, &base, &other);

	/* A sweep of nothing must not pass for one that found nothing. */
	if (!is_true(result, "has_other"))
		report_empty_subject(&other, NULL);
	if (!is_true(result, "has_base"))
		report_empty_subject(&base, NULL);
	if (!is_true(result, "has_group"))
	{
		pg_log_error("no group could be compared");
		pg_log_error_hint("A group needs three profiles in each range. "
						  "Widen the ranges, or group by labels that both have.");
		exit(EXIT_FAILURE);
	}

	if (options->json != NULL)
		puts(first_value(result, "json"));
	else if (first_value(result, "function") != NULL)
		print_table(result, options);
	else
		pg_log_info("no change stands out from the noise");
	failed = is_true(result, "failed");
	if (failed)
		pg_log_error("a cost grew by more than %s%%", options->fail_above);
	PQclear(result);
	db_close(&db);
	return failed ? EXIT_SLOWDOWN : EXIT_SUCCESS;
}
