/*
 * sender.c
 *	  A bounded queue of profiles, and the threads that ingest them.
 *
 * A profile that finds its database worker down becomes a probe, and the rest of its service's wait
 * until it gets through.  A probe may hang, so they go one at a time, when nothing else is to go.
 */
#include "postgres_fe.h"

#include <pthread.h>

#include "client/clock.h"
#include "client/process.h"
#include "client/prometheus.h"
#include "client/repeats.h"
#include "client/retry.h"
#include "client/scrape/sender.h"
#include "client/tally.h"
#include "lib/ilist.h"

#define FIRST_BACKOFF_MS 250
#define LONGEST_BACKOFF_MS 15000
#define LAST_BACKOFF_MS 1000
#define RETRY_CHECK_MS 250

/* A silent database worker holds a statement for ever.  Each further try gets this much more. */
#define RUN_SECONDS 20

/* A profile that has failed so often lets all others go first. */
#define FAILURES_IN_TURN 8

typedef struct Queued
{
	dlist_node link;
	char *target;
	char *service; /* its service_name, or else its target */
	bool is_probe;
	Retry retry;
	Upload upload;
} Queued;

typedef struct Worker
{
	Sender *sender;
	Db db;			 /* the thread's own while it is sending */
	Queued *sending; /* no longer in the queue */
	double end_by;	 /* by monotonic_seconds */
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
	json_t *bytes_by_target;
	json_t *probes_by_service;
	uint64 unanswered; /* queued or being sent */
	uint64 answered;
	Repeats log;
	uint64 dropped;
	bool finishing;
	Worker workers[FLEXIBLE_ARRAY_MEMBER];
};

static Queued *
take(Sender *sender, dlist_node *link)
{
	Queued *item = dlist_container(Queued, link, link);

	dlist_delete(link);
	sender->bytes -= item->upload.size;
	tally_add(&sender->bytes_by_target, item->target, -(int64) item->upload.size);
	return item;
}

/* The queue is in the order of the profiles' times. */
static void
put(Sender *sender, Queued *item)
{
	dlist_node *before = sender->queue.head.prev;

	while (before != &sender->queue.head &&
		   dlist_container(Queued, link, before)->upload.microseconds > item->upload.microseconds)
		before = before->prev;
	dlist_insert_after(before, &item->link);
	sender->bytes += item->upload.size;
	tally_add(&sender->bytes_by_target, item->target, (int64) item->upload.size);
}

static void
set_probe(Sender *sender, Queued *item, bool is_probe)
{
	tally_add(&sender->probes_by_service, item->service, is_probe - item->is_probe);
	item->is_probe = is_probe;
}

static void
discard(Sender *sender, Queued *item)
{
	set_probe(sender, item, false);
	sender->unanswered--;
	pg_free(item->upload.bytes);
	pg_free(unconstify(char *, item->upload.labels));
	pg_free(unconstify(char *, item->upload.name));
	pg_free(item->target);
	pg_free(item->service);
	pg_free(item);
}

static void
log_dropped(Sender *sender, const Queued *item, const DbMessage *reason)
{
	char *subject = psprintf("dropped a profile (%s)", item->upload.name);

	repeats_log(&sender->log, PG_LOG_ERROR, subject, reason);
	pfree(subject);
	sender->dropped++;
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
must_wait(const Sender *sender, const Queued *item)
{
	for (int i = 0; i < sender->nworkers; i++)
	{
		const Queued *other = sender->workers[i].sending;

		if (other != NULL &&
			(strcmp(other->target, item->target) == 0 || (other->is_probe && item->is_probe)))
			return true;
	}
	return !item->is_probe && tally_of(sender->probes_by_service, item->service) > 0;
}

/*
 * The oldest profile that this worker may send, or NULL.  One that awaits a retry holds back its
 * endpoint's later ones for a while, since snapshots are subtracted in order.
 */
static Queued *
take_next(Worker *worker)
{
	Sender *sender = worker->sender;
	double now = monotonic_seconds();
	json_t *held_back = NULL;
	Queued *chosen = NULL;
	dlist_iter next;

	if (worker->db.connection == NULL && !may_connect(worker))
		return NULL;
	dlist_foreach(next, &sender->queue)
	{
		Queued *item = dlist_container(Queued, link, next.cur);
		bool is_in_turn = !item->is_probe && item->retry.failures < FAILURES_IN_TURN;

		if (must_wait(sender, item) ||
			(!item->is_probe && tally_of(held_back, item->upload.labels) > 0))
			continue;
		if (item->retry.due > now)
			tally_add(&held_back, item->upload.labels, is_in_turn);
		else if (is_in_turn || chosen == NULL || item->retry.due < chosen->retry.due)
			chosen = item;
		if (chosen == item && is_in_turn)
			break;
	}
	json_decref(held_back);
	return chosen != NULL ? take(sender, &chosen->link) : NULL;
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

/* Needs no lock. */
static bool
is_overdue(const void *worker)
{
	return monotonic_seconds() > ((const Worker *) worker)->end_by;
}

/* Lets go of the lock meanwhile. */
static DbStatus
send_unlocked(Worker *worker, const Upload *upload)
{
	Sender *sender = worker->sender;
	DbStatus status;
	int64 rows;
	char *watched = psprintf("%.6f", upload->watched_seconds);

	pthread_mutex_unlock(&sender->lock);
	status =
		upload_run(&worker->db, "store_response",
				   ARGUMENTS({"allow_folded", BOOLEAN_TEXT(sender->allows_folded)},
							 {"watched_seconds", upload->watched_seconds > 0 ? watched : NULL}),
				   &upload, 1, &rows);
	pfree(watched);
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
		put(sender, item);
		back_off(worker);
		return;
	}
	set_probe(sender, item, status == DB_WORKER_DOWN);
	if (status != DB_OK && retry_later(&item->retry, status, worker->db.error))
	{
		if (status != DB_INTERRUPTED || item->retry.failures >= DB_MAX_INTERRUPTIONS)
			repeats_log(&sender->log, PG_LOG_WARNING, "a profile waits for another try",
						worker->db.error);
		put(sender, item);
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
		{
			struct timespec soon = deadline_after(RETRY_CHECK_MS);

			if (dlist_is_empty(&sender->queue))
				pthread_cond_wait(&sender->changed, &sender->lock);
			else
				wait_until(sender, &soon);
		}
		worker->sending = item;
		worker->end_by = monotonic_seconds() + RUN_SECONDS * (item->retry.failures + 1);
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
		sender->workers[i] =
			(Worker){.sender = sender, .db = {*login, is_overdue, &sender->workers[i]}};
	for (int i = 0; i < sender->nworkers; i++)
		start_thread(send_forever, &sender->workers[i]);
	return sender;
}

/* A probe stays, or its service would have to find out anew.  Its target's next goes instead. */
static Queued *
take_from_largest_target(Sender *sender)
{
	dlist_node *oldest = dlist_head_node(&sender->queue);
	int64 most = 0;
	dlist_iter next;

	dlist_foreach(next, &sender->queue)
	{
		const Queued *item = dlist_container(Queued, link, next.cur);
		int64 held = tally_of(sender->bytes_by_target, item->target);

		if (held > most && !item->is_probe)
		{
			most = held;
			oldest = next.cur;
		}
	}
	return take(sender, oldest);
}

void
sender_add(Sender *sender, const char *target, const Upload *upload)
{
	Queued *item = pg_malloc0(sizeof(Queued));
	json_t *labels = json_loads(upload->labels, 0, NULL);
	const char *service = json_string_value(json_object_get(labels, "service_name"));

	item->service = pg_strdup(service != NULL ? service : target);
	json_decref(labels);
	item->target = pg_strdup(target);
	item->upload = *upload;
	item->upload.bytes = memcpy(pg_malloc(upload->size), upload->bytes, upload->size);
	item->upload.labels = pg_strdup(upload->labels);
	item->upload.name = pg_strdup(upload->name);

	pthread_mutex_lock(&sender->lock);
	put(sender, item);
	sender->unanswered++;

	/* It always has room for one. */
	while (sender->bytes > sender->max_bytes &&
		   dlist_has_next(&sender->queue, dlist_head_node(&sender->queue)))
	{
		Queued *oldest = take_from_largest_target(sender);

		log_dropped(sender, oldest, &(DbMessage){.text = "the queue is full"});
		discard(sender, oldest);
	}
	pthread_cond_broadcast(&sender->changed);
	pthread_mutex_unlock(&sender->lock);
}

void
sender_append_metrics(Sender *sender, StringInfo text)
{
	pthread_mutex_lock(&sender->lock);
	append_metric(text, "queue_length", sender->unanswered, "Profiles that wait for the database.");
	append_metric(text, "queue_dropped_total", sender->dropped,
				  "Profiles that were refused, or gave way.");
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
	return sender->dropped == 0;
}
