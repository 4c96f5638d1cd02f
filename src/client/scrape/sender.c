/*
 * sender.c
 *	  A bounded queue of profiles, and the threads that ingest them.
 */
#include "postgres_fe.h"

#include <pthread.h>

#include "client/clock.h"
#include "client/process.h"
#include "client/repeats.h"
#include "client/scrape/sender.h"
#include "lib/ilist.h"

#define FIRST_BACKOFF_MS 250
#define LONGEST_BACKOFF_MS 15000
#define LAST_BACKOFF_MS 1000

typedef struct Queued
{
	dlist_node link;
	char *target;
	int interruptions;
	Upload upload;
} Queued;

typedef struct Worker
{
	Sender *sender;
	Db db;			 /* the thread's own while it is sending */
	Queued *sending; /* no longer in the queue */
	int backoff_ms;
} Worker;

struct Sender
{
	bool allows_folded;
	size_t max_bytes;
	int nworkers;

	pthread_mutex_t lock; /* for the rest; held in every static function unless it says not */
	pthread_cond_t changed;
	dlist_head queue;
	size_t bytes;
	uint64 unanswered; /* queued or being sent */
	uint64 answered;
	Repeats log;
	bool lost_some;
	bool finishing;
	Worker workers[FLEXIBLE_ARRAY_MEMBER];
};

static Queued *
take(Sender *sender, dlist_node *link)
{
	Queued *item = dlist_container(Queued, link, link);

	dlist_delete(link);
	sender->bytes -= item->upload.size;
	return item;
}

static void
put_back(Sender *sender, Queued *item)
{
	dlist_push_head(&sender->queue, &item->link);
	sender->bytes += item->upload.size;
}

static void
discard(Sender *sender, Queued *item)
{
	sender->unanswered--;
	pg_free(item->upload.bytes);
	pg_free(unconstify(char *, item->upload.labels));
	pg_free(unconstify(char *, item->upload.name));
	pg_free(item->target);
	pg_free(item);
}

static void
log_dropped(Sender *sender, const Queued *item, const DbMessage *reason)
{
	char *subject = psprintf("dropped a profile (%s)", item->upload.name);

	repeats_log(&sender->log, PG_LOG_ERROR, subject, reason);
	pfree(subject);
	sender->lost_some = true;
}

/* False once the time has passed. */
static bool
wait_until(Sender *sender, const struct timespec *deadline)
{
	return pthread_cond_timedwait(&sender->changed, &sender->lock, deadline) == 0;
}

/* The end of the program cuts a long wait short. */
static void
back_off(Worker *worker)
{
	Sender *sender = worker->sender;
	bool was_finishing = sender->finishing;
	struct timespec deadline;

	worker->backoff_ms = Min(Max(2 * worker->backoff_ms, FIRST_BACKOFF_MS),
							 was_finishing ? LAST_BACKOFF_MS : LONGEST_BACKOFF_MS);
	deadline = deadline_after(worker->backoff_ms);
	while (sender->finishing == was_finishing && wait_until(sender, &deadline))
		continue;
}

/* So only the first worker keeps knocking while the database is away. */
static bool
may_connect(const Worker *worker)
{
	for (const Worker *earlier = worker->sender->workers; earlier < worker; earlier++)
		if (earlier->sending == NULL)
			return false;
	return true;
}

static bool
is_being_sent(const Sender *sender, const char *target)
{
	for (int i = 0; i < sender->nworkers; i++)
		if (sender->workers[i].sending != NULL &&
			strcmp(sender->workers[i].sending->target, target) == 0)
			return true;
	return false;
}

/* The oldest profile that this worker may send, or NULL. */
static Queued *
take_next(Worker *worker)
{
	Sender *sender = worker->sender;
	dlist_iter next;

	if (worker->db.connection == NULL && !may_connect(worker))
		return NULL;
	dlist_foreach(next, &sender->queue)
		if (!is_being_sent(sender, dlist_container(Queued, link, next.cur)->target))
			return take(sender, next.cur);
	return NULL;
}

/* The quote is a detail, so that the log takes a changing text for a repeat.  Needs no lock. */
static DbStatus
refuse_text(Db *db, const Upload *upload)
{
	db_fail(db, DB_REFUSED, "If the target does serve folded stacks, pass --allow-folded.",
			"the response is plain text, not a profile");
	db->error->detail = psprintf("It starts with \"%.*s\".",
								 quotable_length(upload->bytes, upload->size), upload->bytes);
	return DB_REFUSED;
}

/* Lets go of the lock meanwhile. */
static DbStatus
send_unlocked(Worker *worker, const Upload *upload)
{
	Sender *sender = worker->sender;
	DbStatus status;
	int64 rows;

	pthread_mutex_unlock(&sender->lock);
	status = upload_run(&worker->db, "store_response",
						ARGUMENTS({"allow_folded", BOOLEAN_TEXT(sender->allows_folded)}), &upload,
						1, &rows);
	if (status == DB_OK && rows < 0)
		status = refuse_text(&worker->db, upload);
	pthread_mutex_lock(&sender->lock);
	return status;
}

static void
settle(Worker *worker, Queued *item, DbStatus status)
{
	Sender *sender = worker->sender;

	if (status == DB_UNAVAILABLE)
	{
		log_message(PG_LOG_ERROR, NULL, worker->db.error);
		put_back(sender, item);
		back_off(worker);
		return;
	}
	if (status == DB_INTERRUPTED && ++item->interruptions < DB_MAX_INTERRUPTIONS)
	{
		put_back(sender, item);
		return;
	}
	for (const DbMessage *warning = worker->db.warnings; warning != NULL; warning = warning->next)
		repeats_log(&sender->log, PG_LOG_WARNING, item->upload.name, warning);
	if (status != DB_OK)
		log_dropped(sender, item, worker->db.error);
	repeats_tick(&sender->log);
	discard(sender, item);
	sender->answered++;
	worker->backoff_ms = 0;
}

/* A thread, which starts without the lock. */
static void *
send_forever(void *data)
{
	Worker *worker = data;
	Sender *sender = worker->sender;

	pthread_mutex_lock(&sender->lock);
	for (;;)
	{
		Queued *item;
		DbStatus status;

		while ((item = take_next(worker)) == NULL)
			pthread_cond_wait(&sender->changed, &sender->lock);
		worker->sending = item;
		pthread_cond_broadcast(&sender->changed);
		status = send_unlocked(worker, &item->upload);
		worker->sending = NULL;
		pthread_cond_broadcast(&sender->changed);
		settle(worker, item, status);
	}
	return NULL;
}

Sender *
sender_start(const DbLogin *login, bool allows_folded, int max_connections, size_t max_bytes)
{
	Sender *sender = pg_malloc0(offsetof(Sender, workers) + sizeof(Worker) * max_connections);

	sender->allows_folded = allows_folded;
	sender->max_bytes = max_bytes;
	sender->nworkers = max_connections;
	pthread_mutex_init(&sender->lock, NULL);
	pthread_cond_init(&sender->changed, NULL);
	dlist_init(&sender->queue);
	for (int i = 0; i < sender->nworkers; i++)
		sender->workers[i] = (Worker){.sender = sender, .db.login = *login};
	for (int i = 0; i < sender->nworkers; i++)
		start_thread(send_forever, &sender->workers[i]);
	return sender;
}

void
sender_add(Sender *sender, const char *target, const Upload *upload)
{
	Queued *item = pg_malloc0(sizeof(Queued));

	item->target = pg_strdup(target);
	item->upload = *upload;
	item->upload.bytes = memcpy(pg_malloc(upload->size), upload->bytes, upload->size);
	item->upload.labels = pg_strdup(upload->labels);
	item->upload.name = pg_strdup(upload->name);

	pthread_mutex_lock(&sender->lock);
	while (!dlist_is_empty(&sender->queue) && sender->bytes + upload->size > sender->max_bytes)
	{
		Queued *oldest = take(sender, dlist_head_node(&sender->queue));

		log_dropped(sender, oldest, &(DbMessage){.text = "the queue is full"});
		discard(sender, oldest);
	}
	dlist_push_tail(&sender->queue, &item->link);
	sender->bytes += upload->size;
	sender->unanswered++;
	pthread_cond_broadcast(&sender->changed);
	pthread_mutex_unlock(&sender->lock);
}

/* Keeps the lock, so that the threads do nothing more before the program exits. */
bool
sender_finish(Sender *sender, int patience_seconds)
{
	const DbMessage too_late = {.text = "the database did not answer before the end"};
	struct timespec deadline = deadline_after(1000 * patience_seconds);
	dlist_iter left;

	pthread_mutex_lock(&sender->lock);
	sender->finishing = true;
	pthread_cond_broadcast(&sender->changed);
	while (sender->unanswered > 0)
	{
		uint64 answered = sender->answered;
		bool in_time = wait_until(sender, &deadline);

		if (sender->answered != answered)
			deadline = deadline_after(1000 * patience_seconds);
		else if (!in_time)
			break;
	}
	for (int i = 0; i < sender->nworkers; i++)
	{
		if (sender->workers[i].sending == NULL)
			db_close(&sender->workers[i].db);
		else
			log_dropped(sender, sender->workers[i].sending, &too_late);
	}
	dlist_foreach(left, &sender->queue)
		log_dropped(sender, dlist_container(Queued, link, left.cur), &too_late);
	repeats_flush(&sender->log);
	return !sender->lost_some;
}
