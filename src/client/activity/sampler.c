/*
 * sampler.c
 *	  A thread that samples one server's pg_stat_activity.
 *
 * The pauses between samples are random, so that no periodic job keeps step with them.  A sample
 * stands for the time since the one before it, and a profile lasts as long as its samples stand
 * for, so a late sample changes no rate.  After a failure or a long stall, a new profile begins,
 * and the store takes the gap as unprofiled.  An idle server gives empty profiles.
 */
#include "postgres_fe.h"

#include <pthread.h>

#include "client/activity/address.h"
#include "client/activity/sampler.h"
#include "client/activity/texts.h"
#include "client/activity/window.h"
#include "client/clock.h"
#include "client/db/result.h"
#include "client/log.h"
#include "client/process.h"
#include "client/text.h"
#include "common/pg_prng.h"

/* A sample costs the server more for each process, even an idle one. */
#define PAUSE_SECONDS 0.1
#define PAUSE_SECONDS_PER_PROCESS 0.001

#define STALL_SECONDS 5
#define ANSWER_SECONDS 10
#define LONGEST_RETRY_SECONDS 15
#define MAX_STACKS 20000

/* Reading texts takes at most one part in so many of the time. */
#define TEXTS_SHARE 200

struct Sampler
{
	SamplerTarget target;

	/* The thread's own. */
	Db db;
	double answer_by;
	pg_prng_state random;
	double sampled_at;
	double pause;
	char *schema; /* of pg_stat_statements, or NULL */
	double texts_due;
	bool has_warned;

	pthread_mutex_t lock; /* to change the rest, or to read it in another thread */
	pthread_cond_t stopped;
	bool is_stopped;
	SamplerState state;
	Window window;
	json_t *texts;
};

/* Needs the lock. */
static void
queue_window(Sampler *sampler)
{
	const SamplerTarget *target = &sampler->target;
	StringInfoData file;

	if (sampler->window.duration == 0 || sampler->is_stopped)
		return;
	initStringInfo(&file);
	window_write(&sampler->window, sampler->texts, &file);
	sender_add(target->sender, target->labels,
			   &(Upload){file.data, file.len, sampler->window.start / 1000, target->labels, "false",
						 target->name, target->store});
	pfree(file.data);
}

static void
end_window(Sampler *sampler, bool is_sound)
{
	pthread_mutex_lock(&sampler->lock);
	if (is_sound)
		queue_window(sampler);
	window_clear(&sampler->window);
	pthread_mutex_unlock(&sampler->lock);
}

/* False once it is stopped. */
static bool
rest(Sampler *sampler, double seconds)
{
	struct timespec deadline = deadline_after((int) (1000 * seconds));
	bool goes_on;

	pthread_mutex_lock(&sampler->lock);
	while (!sampler->is_stopped &&
		   pthread_cond_timedwait(&sampler->stopped, &sampler->lock, &deadline) == 0)
		continue;
	goes_on = !sampler->is_stopped;
	pthread_mutex_unlock(&sampler->lock);
	return goes_on;
}

static bool
is_overdue(const void *sampler)
{
	return monotonic_seconds() > ((const Sampler *) sampler)->answer_by;
}

static Db *
patient_db(Sampler *sampler)
{
	sampler->answer_by = monotonic_seconds() + ANSWER_SECONDS;
	return &sampler->db;
}

/* NULL if it fails. */
static PGresult *
ask(Sampler *sampler, const char *statement)
{
	const Argument *none = NULL;
	PGresult *result;
	DbStatus status = db_run(patient_db(sampler), &(DbRequest){statement, 1, &none}, &result);

	return status == DB_OK ? result : NULL;
}

/* A run of failures is logged once. */
static void
set_failing(Sampler *sampler, bool is_failing)
{
	if (is_failing && !sampler->state.is_failing)
		log_message(PG_LOG_ERROR, sampler->target.name, sampler->db.error);
	else if (!is_failing && sampler->state.is_failing)
		pg_log_info("%s: answering again", sampler->target.name);
	pthread_mutex_lock(&sampler->lock);
	sampler->state = (SamplerState){.has_tried = true, .is_failing = is_failing};
	pthread_mutex_unlock(&sampler->lock);
}

static void
warn_of_texts(Sampler *sampler, const char *reason, const char *hint)
{
	DbMessage *warning;

	if (sampler->has_warned)
		return;
	warning = db_message_new("statements will lack their texts", hint);
	warning->detail = pg_strdup(reason);
	log_message(PG_LOG_WARNING, sampler->target.name, warning);
	db_message_free(warning);
	sampler->has_warned = true;
}

/* False if the server would show too little, which also spoils the samples since the last survey.
 */
static bool
survey(Sampler *sampler)
{
	PGresult *found = ask(sampler, "activity_survey");
	bool is_sound = found != NULL && first_value(found, "problem") == NULL;

	if (found != NULL && !is_sound)
	{
		db_fail(&sampler->db, DB_REFUSED, first_value(found, "hint"), "%s",
				first_value(found, "problem"));
		end_window(sampler, false);
	}
	else if (is_sound)
	{
		const char *schema = first_value(found, "schema");

		sampler->pause = Max(PAUSE_SECONDS, PAUSE_SECONDS_PER_PROCESS *
												strtod(first_value(found, "processes"), NULL));
		pg_free(sampler->schema);
		sampler->schema = schema != NULL ? pg_strdup(schema) : NULL;
		if (schema == NULL)
			warn_of_texts(sampler, "The URL's database does not have pg_stat_statements.",
						  "Add it to shared_preload_libraries, and run CREATE EXTENSION "
						  "pg_stat_statements there.");
	}
	PQclear(found);
	return is_sound;
}

/* The server's message for a text that it cannot convert quotes that text's bytes. */
static void
read_texts(Sampler *sampler)
{
	double started_at = monotonic_seconds();
	PGresult *rows;

	if (sampler->schema == NULL || started_at < sampler->texts_due)
		return;
	if (texts_fetch(patient_db(sampler), sampler->schema, sampler->texts,
					sampler->window.statements, &rows) != DB_OK)
	{
		const DbMessage *error = sampler->db.error;

		if (error->sqlstate != NULL && starts_with(error->sqlstate, "22"))
			warn_of_texts(sampler,
						  "pg_stat_statements has a text that the URL's database cannot encode.",
						  "Name a database whose encoding is UTF8 or SQL_ASCII.");
		else
			warn_of_texts(sampler, error->text, error->hint);
	}
	sampler->texts_due = started_at + TEXTS_SHARE * (monotonic_seconds() - started_at);
	pthread_mutex_lock(&sampler->lock);
	texts_add(sampler->texts, sampler->window.statements, rows);
	pthread_mutex_unlock(&sampler->lock);
	PQclear(rows);
}

/* Whether the window is to end: it is full, or the sample came too late to stand for anything. */
static bool
add_sample(Sampler *sampler, const PGresult *rows)
{
	Window *window = &sampler->window;
	double now = monotonic_seconds();
	double elapsed = now - sampler->sampled_at;

	sampler->sampled_at = now;
	if (elapsed > Max(STALL_SECONDS, 2 * sampler->pause))
		return window->duration > 0;
	pthread_mutex_lock(&sampler->lock);
	window_add(window, rows, (int64) (1e9 * elapsed));
	pthread_mutex_unlock(&sampler->lock);
	return (double) window->duration >= 1e9 * sampler->target.seconds ||
		   json_object_size(window->tally) >= MAX_STACKS;
}

/* Until it is stopped or fails, or has the one profile that was asked for.  False if it fails. */
static bool
sample(Sampler *sampler)
{
	if (db_connect(patient_db(sampler)) != DB_OK || !survey(sampler))
		return false;
	sampler->sampled_at = monotonic_seconds();
	while (rest(sampler, sampler->pause * (0.5 + pg_prng_double(&sampler->random))))
	{
		PGresult *rows = ask(sampler, "activity");
		bool ends_window;

		if (rows == NULL)
			return false;
		ends_window = add_sample(sampler, rows);
		PQclear(rows);
		set_failing(sampler, false);
		if (!ends_window)
			continue;
		if (!survey(sampler))
			return false;
		read_texts(sampler);
		end_window(sampler, true);
		if (sampler->target.once)
			break;
	}
	return true;
}

static void
sampler_free(Sampler *sampler)
{
	pg_free(unconstify(char *, sampler->db.login.dbname));
	pg_free(unconstify(char *, sampler->target.name));
	pg_free(unconstify(char *, sampler->target.labels));
	pg_free(sampler->schema);
	window_clear(&sampler->window);
	json_decref(sampler->texts);
	pthread_cond_destroy(&sampler->stopped);
	pthread_mutex_destroy(&sampler->lock);
	pg_free(sampler);
}

static void *
run(void *data)
{
	Sampler *sampler = data;

	for (int pause = 0; rest(sampler, pause) && !sample(sampler);)
	{
		pause = sampler->state.is_failing ? Min(2 * pause, LONGEST_RETRY_SECONDS) : 1;
		set_failing(sampler, true);
		end_window(sampler, true);
		db_close(&sampler->db);
		if (sampler->target.once)
			break;
	}
	db_close(&sampler->db);

	pthread_mutex_lock(&sampler->lock);
	sampler->state.has_ended = true;
	while (!sampler->is_stopped)
		pthread_cond_wait(&sampler->stopped, &sampler->lock);
	pthread_mutex_unlock(&sampler->lock);
	sampler_free(sampler);
	return NULL;
}

Sampler *
sampler_start(const SamplerTarget *target)
{
	Sampler *sampler = pg_malloc(sizeof(Sampler));

	*sampler = (Sampler){
		.target = *target,
		.db = {{address_connection_string(target->url), .is_monitored = true}, is_overdue, sampler},
		.texts = json_object(),
	};
	sampler->target.name = pg_strdup(target->name);
	sampler->target.labels = pg_strdup(target->labels);
	pg_prng_seed(&sampler->random, (uint64) (1e9 * monotonic_seconds()));
	pthread_mutex_init(&sampler->lock, NULL);
	pthread_cond_init(&sampler->stopped, NULL);
	start_thread(run, sampler);
	return sampler;
}

SamplerState
sampler_state(Sampler *sampler)
{
	SamplerState state;

	pthread_mutex_lock(&sampler->lock);
	state = sampler->state;
	pthread_mutex_unlock(&sampler->lock);
	return state;
}

/* The thread frees it, since that may be in the middle of connecting. */
void
sampler_stop(Sampler *sampler)
{
	pthread_mutex_lock(&sampler->lock);
	queue_window(sampler);
	sampler->is_stopped = true;
	pthread_cond_signal(&sampler->stopped);
	pthread_mutex_unlock(&sampler->lock);
}
