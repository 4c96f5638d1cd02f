/*
 * load.c
 *	  pgpprof load.
 *
 * Files go in batches, each a pipeline and one transaction.  A batch that fails
 * goes again a file at a time, so that only the bad ones are left out.
 */
#include "postgres_fe.h"

#include <sys/time.h>
#include <unistd.h>

#include "client/commands/commands.h"
#include "client/commands/lineage.h"
#include "client/commands/reading.h"
#include "client/commands/session.h"
#include "client/db/upload.h"
#include "client/files.h"
#include "client/log.h"

#define AGAIN_HINT "Loading the same files again stores nothing twice."

#define BATCH_FILES 64
#define BATCH_BYTES (16 << 20)

/* The store's warning of a cumulative snapshot that is no later than its source's last. */
#define SNAPSHOT_LOST "01P51"

typedef struct Input
{
	Upload upload;
	int position;
	bool failed;
	bool rereadable;
	int64 answer; /* of the last statement run on it */
} Input;

typedef struct Loader
{
	const Options *options;
	Db db;
	const char *statement;	   /* to run on each input */
	const Argument *arguments; /* that all inputs share */
	bool is_storing;
	bool missed_worker;
	Input *inputs;
	int count;
} Loader;

static bool
read_input(Input *input)
{
	struct stat status;
	struct timeval now;

	if (input->failed || input->upload.bytes != NULL)
		return !input->failed;
	input->upload.bytes = file_read(input->upload.name, &input->upload.size, &status);
	input->failed = input->upload.bytes == NULL;
	if (input->failed)
		return false;

	gettimeofday(&now, NULL);
	input->rereadable = S_ISREG(status.st_mode) && strcmp(input->upload.name, "-") != 0;
	input->upload.microseconds =
		S_ISREG(status.st_mode)
			? status.st_mtim.tv_sec * INT64CONST(1000000) + status.st_mtim.tv_nsec / 1000
			: now.tv_sec * INT64CONST(1000000) + now.tv_usec;
	return true;
}

static void
release_input(Input *input)
{
	if (!input->rereadable)
		return;
	pg_free(input->upload.bytes);
	input->upload.bytes = NULL;
}

static DbStatus
run_batch(Loader *loader, Input **batch, int count)
{
	const Upload *uploads[BATCH_FILES] = {0};
	int64 answers[BATCH_FILES];
	DbStatus status;

	for (int i = 0; i < count; i++)
		uploads[i] = &batch[i]->upload;
	status = upload_run(&loader->db, loader->statement, loader->arguments, uploads, count, answers);
	for (int i = 0; status == DB_OK && i < count; i++)
		batch[i]->answer = answers[i];
	return status;
}

/*
 * Only the pass that stores the files tells of warnings, so that each comes once.  A file that the
 * store has left out has failed.
 */
static void
log_warnings(const Loader *loader, Input **batch)
{
	if (!loader->is_storing)
		return;
	for (const DbMessage *warning = loader->db.warnings; warning != NULL; warning = warning->next)
	{
		Input *input = batch[warning->run];
		bool is_lost = warning->sqlstate != NULL && strcmp(warning->sqlstate, SNAPSHOT_LOST) == 0;

		log_message(is_lost ? PG_LOG_ERROR : PG_LOG_WARNING, input->upload.name, warning);
		input->failed |= is_lost;
	}
}

static void
run_alone(Loader *loader, Input *input)
{
	DbStatus status = DB_INTERRUPTED;

	for (int i = 0; i < DB_MAX_INTERRUPTIONS && status == DB_INTERRUPTED; i++)
		status = run_batch(loader, &input, 1);
	input->failed = status != DB_OK;
	loader->missed_worker |= status == DB_WORKER_DOWN;
	log_warnings(loader, &input);
	if (status != DB_OK)
		log_message(PG_LOG_ERROR, input->upload.name, loader->db.error);

	/* That would only repeat for every other file. */
	if (status == DB_UNAVAILABLE)
	{
		if (loader->db.error->hint == NULL)
			pg_log_error_hint(AGAIN_HINT);
		exit(EXIT_FAILURE);
	}
}

static void
show_progress(const char *verb, int done, int count)
{
	if (!isatty(STDERR_FILENO))
		return;
	fputs("\r\033[K", stderr);
	if (verb != NULL)
		fprintf(stderr, "%s: %d of %d files\r", verb, done, count);
}

static void
finish_batch(Loader *loader, Input **batch, int count)
{
	DbStatus status = run_batch(loader, batch, count);

	show_progress(NULL, 0, 0);
	if (status == DB_OK)
		log_warnings(loader, batch);
	for (int i = 0; i < count; i++)
	{
		if (status != DB_OK)
			run_alone(loader, batch[i]);
		release_input(batch[i]);
	}
}

static void
run_on_all(Loader *loader, const char *statement, const char *verb)
{
	size_t symbols_size = argument_find(loader->arguments, "symbols")->size;

	loader->statement = statement;
	for (int next = 0; next < loader->count;)
	{
		Input *batch[BATCH_FILES];
		size_t bytes = 0;
		int count = 0;
		int done = next;

		for (; next < loader->count && count < BATCH_FILES && bytes < BATCH_BYTES; next++)
			if (read_input(&loader->inputs[next]))
			{
				batch[count++] = &loader->inputs[next];
				bytes += loader->inputs[next].upload.size + symbols_size;
			}
		show_progress(verb, done, loader->count);
		if (count > 0)
			finish_batch(loader, batch, count);
	}
}

static int
compare_times(const void *a, const void *b)
{
	const Input *left = a;
	const Input *right = b;

	return left->answer != right->answer ? (left->answer < right->answer ? -1 : 1)
										 : left->position - right->position;
}

/* The cumulative snapshots that the store would take for one process's, oldest first. */
typedef struct Source
{
	Loader *loader;
	Input **inputs;
	int count;
} Source;

static Kinship
ask_kinship(void *context, int earlier, int later)
{
	const Source *source = context;
	Input *first = source->inputs[earlier];
	Input *second = source->inputs[later];
	Loader *loader = source->loader;
	int64 answer = KIN_UNKNOWN;

	if (read_input(first) && read_input(second))
	{
		Argument bytes = {"earlier", first->upload.bytes, AS_BINARY, first->upload.size};
		const Upload *upload = &second->upload;
		DbStatus status =
			upload_run(&loader->db, "kinship", ARGUMENTS(bytes, {.more = loader->arguments}),
					   &upload, 1, &answer);

		if (status != DB_OK)
			session_check(&loader->db, status);
	}
	release_input(first);
	release_input(second);
	return (Kinship) answer;
}

/* Deltas between the snapshots of different processes would count the same events over and over. */
static void
refuse_if_mixed(Source *source)
{
	int second = find_second_process(source->count, ask_kinship, source);

	if (second < 0)
		return;
	pg_log_error(
		"%s and %s are of different processes, so none of %d snapshots like them is stored",
		source->inputs[second - 1]->upload.name, source->inputs[second]->upload.name,
		source->count);
	pg_log_error_hint(
		"Load each process's files with a label of its own, such as --label instance=NAME. "
		"If it is one that restarted, load each run apart.");
	for (int i = 0; i < source->count; i++)
		source->inputs[i]->failed = true;
}

static void
refuse_mixed_sources(Loader *loader)
{
	Source source = {loader, pg_malloc(sizeof(Input *) * loader->count)};

	run_on_all(loader, "cumulative_source", "checking");
	for (int first = 0; first < loader->count; first++)
	{
		int64 key = loader->inputs[first].failed ? 0 : loader->inputs[first].answer;

		source.count = 0;
		for (int i = first; key != 0 && i < loader->count; i++)
			if (!loader->inputs[i].failed && loader->inputs[i].answer == key)
			{
				source.inputs[source.count++] = &loader->inputs[i];
				loader->inputs[i].answer = 0;
			}
		refuse_if_mixed(&source);
	}
	pg_free(source.inputs);
}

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
check_load_options(const Options *options)
{
	if (options->root != NULL && options->owners == NULL)
		usage_error("--root needs --owners");
	if (options->narguments == 0 && options->owners == NULL)
		usage_error("load needs a file, a directory or \"-\"");
	if (options->cumulative != NULL && options->no_cumulative != NULL)
		usage_error("--cumulative and --no-cumulative cannot be used together");
	if (options->cumulative != NULL && options->table != NULL)
		usage_error("--cumulative needs the store; in a table, take deltas with pprof_delta");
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

static void
load_owners(Db *db, const Options *options)
{
	const char *service = json_string_value(json_object_get(options->labels, "service_name"));
	struct stat file_status;
	size_t size = 0;
	char *bytes = file_read(options->owners, &size, &file_status);
	PGresult *result;

	if (bytes == NULL)
		exit(EXIT_FAILURE);
	result = session_query(db, "load_owners",
						   ARGUMENTS({"contents", bytes, AS_BINARY, size}, {"service", service},
									 {"root", options->root}, {"store", options->store}));
	pg_log_info("rules of owners for %s%s: %s", service != NULL ? "service " : "all services",
				service != NULL ? service : "", first_value(result, "rules"));
	PQclear(result);
	pfree(bytes);
}

int
run_load(const Options *options)
{
	Loader loader = {.options = options};
	json_t *labels = json_copy(options->labels);
	Paths paths = {0};
	int status;

	check_load_options(options);
	if (options->type != NULL && !labels_set(labels, "__name__", options->type))
		usage_error("--type takes a name in UTF-8");
	loader.arguments =
		reading_from_options(options, json_string_value(json_object_get(labels, "__name__")));
	for (int i = 0; i < options->narguments; i++)
		paths_add(&paths, options->arguments[i]);
	list_inputs(&loader, &paths, labels_json(labels));
	json_decref(labels);

	session_open(&loader.db, options);
	if (options->owners != NULL)
		load_owners(&loader.db, options);

	/* The server knows the formats.  This says once what every file would. */
	if (options->format != NULL)
		PQclear(session_query(&loader.db, "check_format", loader.arguments));
	if (options->cumulative != NULL && loader.count > 1)
	{
		run_on_all(&loader, "earliest_microsecond", "ordering");
		qsort(loader.inputs, loader.count, sizeof(Input), compare_times);
		refuse_mixed_sources(&loader);
	}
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
