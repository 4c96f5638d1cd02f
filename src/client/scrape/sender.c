/*
 * sender.c
 *	  A bounded queue of profiles, and the thread that ingests them.
 */
#include "postgres_fe.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

#include "client/scrape/sender.h"
#include "common/logging.h"

#define FIRST_BACKOFF_MS 250
#define LONGEST_BACKOFF_MS 15000

typedef struct Queued
{
	struct Queued *next;
	Upload upload;
} Queued;

static struct
{
	const Options *options;
	size_t max_bytes;
	PGconn *connection; /* the thread's own, once it runs */

	pthread_mutex_t lock; /* for the rest */
	pthread_cond_t changed;
	Queued *first;
	Queued *last;
	Queued *sending; /* no longer in the queue */
	size_t bytes;
	uint64 answered;
	bool lost_some;
	bool finishing;
} sender = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

/* The three below need the lock. */
static Queued *
take_first(void)
{
	Queued *item = sender.first;

	sender.first = item->next;
	sender.bytes -= item->upload.size;
	return item;
}

static void
log_dropped(const Queued *item, const char *reason)
{
	flockfile(stderr);
	pg_log_warning("dropped a profile (%s): %s", item->upload.name, reason);
	funlockfile(stderr);
	sender.lost_some = true;
}

/* False once the time has passed. */
static bool
wait_until(const struct timespec *deadline)
{
	return pthread_cond_timedwait(&sender.changed, &sender.lock, deadline) == 0;
}

static struct timespec
deadline_after(int milliseconds)
{
	struct timespec time;
	int64 nanos;

	clock_gettime(CLOCK_REALTIME, &time);
	nanos = time.tv_nsec + milliseconds * INT64CONST(1000000);
	return (struct timespec){time.tv_sec + nanos / 1000000000, nanos % 1000000000};
}

static void
free_queued(Queued *item)
{
	pg_free(item->upload.bytes);
	pg_free(unconstify(char *, item->upload.labels));
	pg_free(unconstify(char *, item->upload.name));
	pg_free(item);
}

static void
disconnect(void)
{
	PQfinish(sender.connection);
	sender.connection = NULL;
}

static bool
ensure_connection(bool may_prompt)
{
	char *sql;

	if (sender.connection != NULL)
		return true;
	sender.connection = database_try_connect(sender.options, may_prompt);
	sql = upload_to_store_sql();
	if (sender.connection != NULL && !upload_prepare(sender.connection, sql))
		disconnect();
	pg_free(sql);
	return sender.connection != NULL;
}

typedef enum Outcome
{
	OUTCOME_STORED,
	OUTCOME_REFUSED,
	OUTCOME_TRY_AGAIN
} Outcome;

static Outcome
try_to_send(const Upload *upload)
{
	PGresult *result = NULL;
	Outcome outcome = OUTCOME_STORED;

	if (!ensure_connection(false))
		return OUTCOME_TRY_AGAIN;

	/* The last result is the one that tells whether it was committed. */
	if (upload_send(sender.connection, upload, sender.options->store))
		for (PGresult *next; (next = PQgetResult(sender.connection)) != NULL; result = next)
			PQclear(result);
	if (PQresultStatus(result) != PGRES_TUPLES_OK)
	{
		database_report(sender.connection, result, upload->name);
		outcome = database_refused_data(result) ? OUTCOME_REFUSED : OUTCOME_TRY_AGAIN;
	}
	PQclear(result);
	if (outcome == OUTCOME_TRY_AGAIN)
		disconnect();
	return outcome;
}

/* The end of the program cuts a long wait short. */
static void
back_off(int milliseconds)
{
	struct timespec deadline =
		deadline_after(sender.finishing ? Min(milliseconds, 1000) : milliseconds);
	bool was_finishing = sender.finishing;

	while (sender.finishing == was_finishing && wait_until(&deadline))
		continue;
}

static void *
send_forever(void *unused)
{
	int backoff = FIRST_BACKOFF_MS;

	pthread_mutex_lock(&sender.lock);
	for (;;)
	{
		Outcome outcome;

		while (sender.sending == NULL && sender.first == NULL)
			pthread_cond_wait(&sender.changed, &sender.lock);
		if (sender.sending == NULL)
			sender.sending = take_first();
		pthread_mutex_unlock(&sender.lock);
		outcome = try_to_send(&sender.sending->upload);
		pthread_mutex_lock(&sender.lock);

		if (outcome == OUTCOME_TRY_AGAIN)
		{
			back_off(backoff);
			backoff = Min(2 * backoff, LONGEST_BACKOFF_MS);
			continue;
		}
		if (outcome == OUTCOME_REFUSED)
			log_dropped(sender.sending, "the database refused it");
		free_queued(sender.sending);
		sender.sending = NULL;
		sender.answered++;
		backoff = FIRST_BACKOFF_MS;
		pthread_cond_broadcast(&sender.changed);
	}
	return NULL;
}

void
sender_start(const Options *options, size_t max_bytes)
{
	sigset_t all;
	sigset_t before;
	pthread_t thread;

	sender.options = options;
	sender.max_bytes = max_bytes;
	ensure_connection(true);

	/* Signals are for the main thread, which the new one's mask leaves them to. */
	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &before);
	errno = pthread_create(&thread, NULL, send_forever, NULL);
	if (errno != 0)
		pg_fatal("could not start a thread: %m");
	pthread_detach(thread);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void
sender_add(const Upload *upload)
{
	Queued *item = pg_malloc0(sizeof(Queued));

	item->upload = *upload;
	item->upload.bytes = memcpy(pg_malloc(upload->size), upload->bytes, upload->size);
	item->upload.labels = pg_strdup(upload->labels);
	item->upload.name = pg_strdup(upload->name);

	pthread_mutex_lock(&sender.lock);
	while (sender.first != NULL && sender.bytes + upload->size > sender.max_bytes)
	{
		Queued *oldest = take_first();

		log_dropped(oldest, "the queue is full");
		free_queued(oldest);
	}
	*(sender.first != NULL ? &sender.last->next : &sender.first) = item;
	sender.last = item;
	sender.bytes += upload->size;
	pthread_cond_broadcast(&sender.changed);
	pthread_mutex_unlock(&sender.lock);
}

/* Keeps the lock, so that the thread does nothing more before the program exits. */
bool
sender_finish(int patience_seconds)
{
	struct timespec deadline = deadline_after(1000 * patience_seconds);

	pthread_mutex_lock(&sender.lock);
	sender.finishing = true;
	pthread_cond_broadcast(&sender.changed);
	while (sender.sending != NULL || sender.first != NULL)
	{
		uint64 answered = sender.answered;

		if (!wait_until(&deadline))
			break;
		if (sender.answered != answered)
			deadline = deadline_after(1000 * patience_seconds);
	}
	if (sender.sending == NULL)
		disconnect();
	else
		log_dropped(sender.sending, "the database did not answer before the end");
	for (const Queued *item = sender.first; item != NULL; item = item->next)
		log_dropped(item, "the database did not answer before the end");
	return !sender.lost_some;
}
