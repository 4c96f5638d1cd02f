/*
 * from_pyroscope.c
 *	  pgpprof load --from-pyroscope.
 *
 * The extension decides what to ask for and what to store: pprof_pyroscope_copy takes
 * a task with the answers to its requests, and gives more tasks.  Here a few threads
 * work through those, depth first, so that few are waiting at a time.  Each task is a
 * transaction, and there is no other state, so the program may be killed at any time.
 */
#include "postgres_fe.h"

#include <pthread.h>

#include "catalog/pg_type_d.h"
#include "client/clock.h"
#include "client/commands/session.h"
#include "client/commands/subject.h"
#include "client/load/load.h"
#include "client/load/progress.h"
#include "client/load/querier.h"
#include "client/log.h"
#include "client/process.h"
#include "common/base64.h"
#include "port/pg_bswap.h"

#define MAX_THREADS 64
#define PROGRESS_MILLISECONDS 250

typedef struct Task
{
	json_t *fields;
	double share; /* of the whole copy; its children divide that */
	struct Task *next;
} Task;

typedef struct Copy
{
	const char *store;
	const char *since;
	const char *until;
	DbLogin login;
	Querier querier;

	pthread_mutex_t lock; /* for all that follows */
	pthread_cond_t changed;
	Task *waiting;
	int threads;
	int busy_threads;
	bool is_stopped;
	double done;
	long long copied; /* these three count Pyroscope's profiles */
	long long copied_before;
	long long pushed;
	int failures;
} Copy;

static const char *
text_of(const json_t *task, const char *field)
{
	const char *text = json_string_value(json_object_get(task, field));

	return text != NULL ? text : "";
}

static void
append_int32(StringInfo bytes, uint32 number)
{
	uint32 big_endian = pg_hton32(number);

	appendBinaryStringInfo(bytes, (const char *) &big_endian, sizeof(big_endian));
}

/* As a bytea[] in binary. */
static CallStatus
fetch_answers(Querier *querier, const json_t *task, StringInfo answers)
{
	const json_t *requests = json_object_get(task, "requests");
	const uint32 header[] = {1, false, BYTEAOID, json_array_size(requests), 1};
	CallStatus status = CALL_OK;
	StringInfoData answer;

	initStringInfo(&answer);
	for (size_t i = 0; i < lengthof(header); i++)
		append_int32(answers, header[i]);
	for (size_t i = 0; i < json_array_size(requests) && status == CALL_OK; i++)
	{
		const json_t *request = json_array_get(requests, i);
		int length = (int) json_string_length(request);
		void *body = pg_malloc(length);
		Call call = {text_of(task, "subject"), text_of(task, "method"),
					 text_of(task, "content_type"), body,
					 pg_b64_decode(json_string_value(request), length, body, length)};

		status = querier_call(querier, &call, &answer);
		append_int32(answers, answer.len);
		appendBinaryStringInfo(answers, answer.data, answer.len);
		pg_free(body);
	}
	pfree(answer.data);
	return status;
}

/* Gives what the extension says follows from the task, or logs why not. */
static CallStatus
hand_in(const Copy *copy, Db *db, const json_t *task, const StringInfoData *answers,
		json_t **result)
{
	char *text = json_dumps(task, JSON_COMPACT);
	const char *subject = json_string_value(json_object_get(task, "subject"));
	const Argument *arguments =
		ARGUMENTS({"task", text}, {"answers", answers->data, AS_BINARY, answers->len},
				  {"store", copy->store});
	DbRequest request = {"copy_task", 1, &arguments, .generic_plan = true,
						 .org_id = querier_tenant(&copy->querier)};
	DbStatus status = DB_INTERRUPTED;
	PGresult *row;

	for (int i = 0; i < DB_MAX_INTERRUPTIONS && status == DB_INTERRUPTED; i++)
		status = db_run(db, &request, &row);
	free(text);

	flockfile(stderr);
	if (db->warnings != NULL || status != DB_OK)
		progress_clear();
	for (const DbMessage *warning = db->warnings; warning != NULL; warning = warning->next)
		log_message(PG_LOG_WARNING, subject, warning);
	if (status != DB_OK)
		log_message(PG_LOG_ERROR, subject, db->error);
	funlockfile(stderr);
	if (status != DB_OK)
		return status == DB_UNAVAILABLE ? CALL_UNAVAILABLE : CALL_REFUSED;

	*result = json_loads(PQgetvalue(row, 0, 0), 0, NULL);
	if (*result == NULL)
		pg_fatal("could not read the extension's tasks");
	PQclear(row);
	return CALL_OK;
}

static CallStatus
do_task(const Copy *copy, Db *db, Querier *querier, const json_t *task, json_t **result)
{
	StringInfoData answers;
	CallStatus status;

	initStringInfo(&answers);
	status = fetch_answers(querier, task, &answers);
	if (status == CALL_OK)
		status = hand_in(copy, db, task, &answers, result);
	pfree(answers.data);
	return status;
}

/* A task that has failed has no result.  The caller holds the lock. */
static void
take_result(Copy *copy, json_t *result, double share)
{
	const json_t *children = json_object_get(result, "tasks");
	size_t count = json_array_size(children);

	for (size_t i = count; i > 0; i--)
	{
		Task *task = pg_malloc(sizeof(Task));

		*task = (Task){json_incref(json_array_get(children, i - 1)), share / (double) count,
					   copy->waiting};
		copy->waiting = task;
	}
	copy->done += count == 0 ? share : 0;
	copy->failures += result == NULL;
	copy->copied += json_integer_value(json_object_get(result, "copied"));
	copy->copied_before += json_integer_value(json_object_get(result, "copied_before"));
	copy->pushed += json_integer_value(json_object_get(result, "pushed"));
	json_decref(result);
}

/* NULL once there will be no more.  The caller holds the lock. */
static Task *
next_task(Copy *copy)
{
	Task *task;

	while (copy->waiting == NULL && copy->busy_threads > 0)
		pthread_cond_wait(&copy->changed, &copy->lock);
	task = copy->is_stopped ? NULL : copy->waiting;
	if (task != NULL)
		copy->waiting = task->next;
	return task;
}

static void *
work(void *argument)
{
	Copy *copy = argument;
	Db db = {copy->login};
	Querier querier = copy->querier;

	pthread_mutex_lock(&copy->lock);
	for (Task *task; (task = next_task(copy)) != NULL;)
	{
		json_t *result = NULL;
		CallStatus status;

		copy->busy_threads++;
		pthread_mutex_unlock(&copy->lock);
		status = do_task(copy, &db, &querier, task->fields, &result);
		pthread_mutex_lock(&copy->lock);
		copy->busy_threads--;
		copy->is_stopped |= status == CALL_UNAVAILABLE;
		take_result(copy, result, task->share);
		json_decref(task->fields);
		pg_free(task);
		pthread_cond_broadcast(&copy->changed);
	}
	db_close(&db);
	curl_easy_cleanup(querier.handle);
	copy->threads--;
	pthread_cond_broadcast(&copy->changed);
	pthread_mutex_unlock(&copy->lock);
	return NULL;
}

static void
run_threads(Copy *copy, int count)
{
	Progress progress = progress_start();

	pthread_mutex_lock(&copy->lock);
	for (; copy->threads < count; copy->threads++)
		start_thread(work, copy);
	while (copy->threads > 0)
	{
		struct timespec deadline = deadline_after(PROGRESS_MILLISECONDS);

		flockfile(stderr);
		progress_show(&progress, copy->done, "copying: %lld profiles", copy->copied);
		funlockfile(stderr);
		while (copy->threads > 0 &&
			   pthread_cond_timedwait(&copy->changed, &copy->lock, &deadline) == 0)
			continue;
	}
	pthread_mutex_unlock(&copy->lock);
	progress_clear();
}

/* The first task, which has no requests.  Exits if it fails. */
static json_t *
start_copy(Copy *copy, const Options *options)
{
	double step = 0;
	char step_text[32];
	json_t *result;
	json_t *task;
	Db db;

	if (options->step != NULL && !parse_duration(options->step, &step))
		usage_error("--step takes a time such as 1m, not \"%s\"", options->step);
	snprintf(step_text, sizeof(step_text), "%.3f s", step);
	session_open(&db, options);
	copy->login = db.login;
	copy->since = resolve_time(&db, options->since);
	copy->until = resolve_time(&db, options->until);
	task = json_pack("{s:s, s:s?, s:s?, s:s?, s:O}", "since", copy->since, "until", copy->until,
					 "step", options->step != NULL ? step_text : NULL, "selector",
					 options->narguments > 0 ? options->arguments[0] : NULL, "labels",
					 options->labels);
	if (task == NULL)
		usage_error("the times and the selector must be in UTF-8");
	if (do_task(copy, &db, &copy->querier, task, &result) != CALL_OK)
		exit(EXIT_FAILURE);
	json_decref(task);
	db_close(&db);
	return result;
}

int
load_from_pyroscope(const Options *options)
{
	static Copy copy = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
	int threads = count_option("connections", options->connections, MAX_THREADS);

	copy.store = options->store;
	copy.querier = querier_from_options(options);
	take_result(&copy, start_copy(&copy, options), 1);
	run_threads(&copy, threads);

	pg_log_info("%lld profiles copied, %lld copied before, %lld here from their agents, %d errors",
				copy.copied, copy.copied_before, copy.pushed, copy.failures);
	if (copy.failures == 0)
		return EXIT_SUCCESS;
	pg_log_error("the copy is %s", copy.is_stopped ? "stopped" : "incomplete");
	pg_log_error_hint("The same command again copies only what is missing.");
	return EXIT_FAILURE;
}
