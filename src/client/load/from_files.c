/*
 * from_files.c
 *	  Loading files into the store or a table.
 */
#include "postgres_fe.h"

#include "client/commands/session.h"
#include "client/commands/subject.h"
#include "client/files.h"
#include "client/load/load.h"
#include "client/load/reading.h"
#include "client/load/snapshots.h"
#include "client/log.h"

static void
list_inputs(Loader *loader, const Paths *paths, const char *labels)
{
	const Options *options = loader->options;
	const char *cumulative = options->cumulative != NULL	  ? "true"
							 : options->no_cumulative != NULL ? "false"
															  : NULL;

	loader->count = paths->count;
	loader->inputs = pg_malloc0(sizeof(Input) * paths->count);
	for (int i = 0; i < paths->count; i++)
		loader->inputs[i] = (Input){{.name = paths->items[i],
									 .labels = labels,
									 .cumulative = cumulative,
									 .store = options->store},
									i};
}

static int
report_outcome(const Loader *loader, int unreadable)
{
	int stored = 0;
	int failed = 0;

	for (int i = 0; i < loader->count; i++)
	{
		failed += loader->inputs[i].failed;
		stored += !loader->inputs[i].failed && loader->inputs[i].answer > 0;
	}
	if (loader->missed_worker)
		pg_log_error_hint("A worker is down. " AGAIN_HINT);
	pg_log_info("%d stored, %d with nothing new, %d failed", stored,
				loader->count - stored - failed, failed + unreadable);
	return failed + unreadable == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void
load_into_table(Loader *loader)
{
	const char *given = loader->options->table;
	const Argument *reading = loader->arguments;
	char *table =
		session_table(&loader->db, given, "create_profiles_table", "index_profiles_table");
	PGresult *columns = session_query(&loader->db, "table_columns", ARGUMENTS({"table", table}));

	if (PQntuples(columns) == 0)
		pg_fatal("table %s must have exactly one column of type pprof", given);
	loader->arguments =
		ARGUMENTS({"table", table, AS_SQL}, {"columns", PQgetvalue(columns, 0, 0), AS_SQL},
				  {"values", PQgetvalue(columns, 0, 1), AS_SQL},
				  {"is_repeat", PQgetvalue(columns, 0, 2), AS_SQL}, {.more = reading});
	run_on_all(loader, "load_into_table", "loading");
	loader->arguments = reading;
	PQclear(columns);
	pg_free(table);
}

int
load_files(const Options *options)
{
	Loader loader = {.options = options};
	json_t *labels = json_copy(options->labels);
	Paths paths = {0};
	static Argument shared[2] = {{"time"}};
	int status;

	if (options->type != NULL && !labels_set(labels, "__name__", options->type))
		usage_error("--type takes a name in UTF-8");
	shared[1].more =
		reading_from_options(options, json_string_value(json_object_get(labels, "__name__")));
	for (int i = 0; i < options->narguments; i++)
		paths_add(&paths, options->arguments[i]);
	list_inputs(&loader, &paths, labels_json(labels));
	json_decref(labels);

	session_open(&loader.db, options);
	if (options->owners != NULL)
		load_owners(&loader.db, options);

	shared[0].value = resolve_time(&loader.db, options->time);
	loader.arguments = shared;

	/* The server knows the formats, patterns and times.  This says once what every file would. */
	if (options->format != NULL || options->pattern != NULL || options->time != NULL)
		PQclear(session_query(&loader.db, "check_reading", loader.arguments));
	if (options->cumulative != NULL && loader.count > 1)
		order_snapshots(&loader);
	loader.is_storing = true;
	if (options->table != NULL)
		load_into_table(&loader);
	else
		run_on_all(&loader, "load_into_store", "loading");
	db_close(&loader.db);
	status = options->narguments > 0 ? report_outcome(&loader, paths.unreadable) : EXIT_SUCCESS;
	pg_free(loader.inputs);
	return status;
}
