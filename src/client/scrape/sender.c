/*
 * sender.c
 *	  A bounded queue of profiles, and the thread that ingests them.
 */
#include "postgres_fe.h"

#include <pthread.h>
#include <signal.h>
#include <time.h>

#include "client/log.h"
#include "client/scrape/sender.h"

#define FIRST_BACKOFF_MS 250
#define LONGEST_BACKOFF_MS 15000

typedef struct Queued
{
	struct Queued *next;
	Upload upload;
} Queued;

static struct
{
	const char *store;
	size_t max_bytes;
	Db db; /* the thread's own, once it runs */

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

static DbStatus
try_to_send(const Upload *upload)
{
	DbStatus status = db_connect(&sender.db);
	bool connected = status == DB_OK;
	int64 rows;

	if (connected)
		status = upload_run(&sender.db, upload_to_store_sql, &upload, 1, &rows);
	log_db_messages(&sender.db, connected ? upload->name : NULL);
	return status;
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
		DbStatus status;

		while (sender.sending == NULL && sender.first == NULL)
			pthread_cond_wait(&sender.changed, &sender.lock);
		if (sender.sending == NULL)
			sender.sending = take_first();
		pthread_mutex_unlock(&sender.lock);
		status = try_to_send(&sender.sending->upload);
		pthread_mutex_lock(&sender.lock);

		if (status == DB_UNAVAILABLE)
		{
			back_off(backoff);
			backoff = Min(2 * backoff, LONGEST_BACKOFF_MS);
			continue;
		}
		if (status == DB_REFUSED)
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
sender_start(const DbLogin *login, const char *store, size_t max_bytes)
{
	sigset_t all;
	sigset_t before;
	pthread_t thread;

	sender.db.login = *login;
	sender.store = store;
	sender.max_bytes = max_bytes;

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
	item->upload.store = sender.store;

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
		db_close(&sender.db);
	else
		log_dropped(sender.sending, "the database did not answer before the end");
	for (const Queued *item = sender.first; item != NULL; item = item->next)
		log_dropped(item, "the database did not answer before the end");
	return !sender.lost_some;
}
