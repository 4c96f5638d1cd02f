/*
 * selection.c
 *	  A selector and a time range, as parameters of a query.
 */
#include "postgres_fe.h"

#include "client/commands/selection.h"
#include "common/logging.h"

void
require_one_selector(const Options *options)
{
	if (options->narguments != 1)
		usage_error("expected one selector, such as 'process_cpu{service_name=\"api\"}'");
}

const char *
resolve_time(Db *db, const char *time)
{
	char seconds_text[32];
	const char *parameter = seconds_text;
	PGresult *result;
	double seconds;

	if (time == NULL || !parse_duration(time, &seconds))
		return time;
	snprintf(seconds_text, sizeof(seconds_text), "%.17g", seconds);
	result = session_query(db, "SELECT to_json(now() - make_interval(secs => $1)) #>> '{}'", 1,
						   &parameter, false);
	time = pg_strdup(PQgetvalue(result, 0, 0));
	PQclear(result);
	return time;
}

void
selection_parameters(Db *db, const Options *options, const char **values)
{
	values[PARAMETER_SELECTOR] = options->arguments[0];
	values[PARAMETER_SINCE] = resolve_time(db, options->since);
	values[PARAMETER_UNTIL] = resolve_time(db, options->until);
	values[PARAMETER_STORE] = options->store;
	values[PARAMETER_SAMPLE_TYPE] = options->sample_type;
}

void
report_no_profiles(const char *selector, const char *since)
{
	pg_log_error("no profile matches %s in the range from %s", selector, since);
	pg_log_error_hint("Check the selector, or look further back, as with --since 30d.");
	exit(EXIT_FAILURE);
}
