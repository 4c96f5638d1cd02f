/*
 * queue.c
 *	  A bounded queue of pushes.
 *
 * It is also a circuit breaker for each service, so that those whose worker is down or silent cost
 * the others one connection in all, and come after them here.  See Outlook.
 */
#include "postgres_fe.h"

#include <pthread.h>

#include "client/clock.h"
#include "client/process.h"
#include "client/retry.h"
#include "client/server/logins.h"
#include "client/server/metrics.h"
#include "client/server/queue.h"
#include "client/tally.h"
#include "lib/ilist.h"

/* What each counts for beside its bytes.  That also keeps the search for a twin short. */
#define ITEM_BYTES 4096

#define RETRY_MS 1000
#define DUE_CHECK_MS 250
#define WAIT_SECONDS 5

typedef struct Queued
{
	dlist_node link;
	Push push;
	size_t bytes;
	Retry retry;
} Queued;

#define service_of(item) ((item)->push.values[PUSH_SERVICE].data)
#define address_of(item) ((item)->push.values[PUSH_SENDER].data)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_grown = PTHREAD_COND_INITIALIZER;
static dlist_head waiting = DLIST_STATIC_INIT(waiting);
static Queued *being_tried; /* is not in the list meanwhile */
static size_t max_total_bytes;
static atomic_size_t total_bytes;
static atomic_int length;
static json_t *bytes_by_service;
static json_t *bytes_by_address;
static json_t *outlook_by_service;

static Outlook
outlook_of(const Push *push)
{
	return (Outlook) tally_of(outlook_by_service, push->values[PUSH_SERVICE].data);
}

static void
set_outlook(const Push *push, Outlook outlook)
{
	tally_add(&outlook_by_service, push->values[PUSH_SERVICE].data,
			  (int64) outlook - outlook_of(push));
}

static void
learn_from(const Push *push, const Outcome *outcome)
{
	if (!outcome->had_connection ||
		tally_of(bytes_by_service, push->values[PUSH_SERVICE].data) == 0)
		return;
	if (outcome->status == DB_WORKER_DOWN)
		set_outlook(push, push->is_named ? OUTLOOK_HELD : OUTLOOK_MAY_HANG);
	else if (outcome->status == DB_TIMED_OUT || outcome->status == DB_ABANDONED)
		set_outlook(push, OUTLOOK_MAY_HANG);
	else if (outcome->status != DB_UNAVAILABLE)
		set_outlook(push, OUTLOOK_FINE);
}

static void
account(const Queued *item, int sign)
{
	int64 bytes = sign * (int64) item->bytes;

	total_bytes += bytes;
	length += sign;
	tally_add(&bytes_by_service, service_of(item), bytes);
	tally_add(&bytes_by_address, address_of(item), bytes);
	if (tally_of(bytes_by_service, service_of(item)) == 0)
		set_outlook(&item->push, OUTLOOK_FINE);
}

/* It is no longer in the list.  "reason" is NULL if it was stored. */
static void
discard(Queued *item, const DbMessage *reason)
{
	if (reason != NULL)
		server_log(true, "dropped a queued push", address_of(item), reason);
	*(reason != NULL ? &counters.queue_dropped : &counters.queue_stored) += 1;
	account(item, -1);
	for (PushValue value = 0; value < NPUSH_VALUES; value++)
		pg_free(unconstify(char *, item->push.values[value].data));
	credentials_free(&item->push.credentials);
	pg_free(item);
}

static bool
is_twin(const Push *a, const Push *b)
{
	for (PushValue value = 0; value < NPUSH_VALUES; value++)
		if (a->values[value].size != b->values[value].size ||
			(a->values[value].size > 0 &&
			 memcmp(a->values[value].data, b->values[value].data, a->values[value].size) != 0))
			return false;
	return strcmp(a->statement, b->statement) == 0 &&
		   credentials_equal(a->credentials, b->credentials);
}

static bool
is_queued(const Push *push)
{
	dlist_iter next;

	if (being_tried != NULL && is_twin(&being_tried->push, push))
		return true;
	dlist_foreach(next, &waiting)
		if (is_twin(&dlist_container(Queued, link, next.cur)->push, push))
			return true;
	return false;
}

static Queued *
copy_push(const Push *push)
{
	Queued *item = pg_malloc0(sizeof(Queued));

	item->push = (Push){push->statement, .credentials = credentials_copy(push->credentials),
						.is_named = push->is_named};
	item->bytes = ITEM_BYTES;
	for (PushValue value = 0; value < NPUSH_VALUES; value++)
	{
		Bytes given = push->values[value];

		if (given.data != NULL)
			item->push.values[value] =
				(Bytes){memcpy(pg_malloc0(given.size + 1), given.data, given.size), given.size};
		item->bytes += given.size;
	}
	return item;
}

/* A flood may be one service's from many addresses, or one address's under many names. */
static Queued *
take_from_largest_sender(void)
{
	Queued *first = dlist_head_element(Queued, link, &waiting);
	int64 most = 0;
	dlist_iter next;

	dlist_foreach(next, &waiting)
	{
		Queued *item = dlist_container(Queued, link, next.cur);
		int64 held = tally_of(bytes_by_service, service_of(item)) +
					 tally_of(bytes_by_address, address_of(item));

		if (held > most)
		{
			most = held;
			first = item;
		}
	}
	dlist_delete(&first->link);
	return first;
}

Outlook
queue_outlook(const Push *push)
{
	Outlook outlook;

	pthread_mutex_lock(&lock);
	outlook = outlook_of(push);
	pthread_mutex_unlock(&lock);
	return outlook;
}

void
queue_settle(const Push *push, const Outcome *outcome)
{
	const DbMessage full = {.text = "the queue is full"};

	pthread_mutex_lock(&lock);
	if (outcome->status != DB_OK && outcome->status != DB_REFUSED && !is_queued(push))
	{
		Queued *item = copy_push(push);

		/* One that may have crashed its session may do so only once more. */
		if (outcome->status == DB_INTERRUPTED && db_is_crash(outcome->error))
			item->retry.crashes = DB_MAX_INTERRUPTIONS - 1;
		account(item, 1);
		if (item->bytes > max_total_bytes)
			discard(item, &full);
		else
			dlist_push_tail(&waiting, &item->link);
		while (total_bytes > max_total_bytes && !dlist_is_empty(&waiting))
			discard(take_from_largest_sender(), &full);
		pthread_cond_signal(&has_grown);
	}
	learn_from(push, outcome);
	pthread_mutex_unlock(&lock);
}

/* The first that is due and whose service is fine; else the one that is longest due; or NULL. */
static Queued *
find_due(void)
{
	double now = monotonic_seconds();
	json_t *held = NULL;
	Queued *chosen = NULL;
	dlist_iter next;

	dlist_foreach(next, &waiting)
	{
		Queued *item = dlist_container(Queued, link, next.cur);
		Outlook outlook;

		if (tally_of(held, service_of(item)) > 0)
			continue;
		outlook = outlook_of(&item->push);
		if (outlook == OUTLOOK_HELD)
			tally_add(&held, service_of(item), 1);
		if (item->retry.due > now)
			continue;
		if (outlook == OUTLOOK_FINE || chosen == NULL || item->retry.due < chosen->retry.due)
			chosen = item;
		if (outlook == OUTLOOK_FINE)
			break;
	}
	json_decref(held);
	return chosen;
}

/* Waits for one.  At the end, each gets its last chances at once. */
static Queued *
take_due(void)
{
	for (;;)
	{
		struct timespec soon = deadline_after(DUE_CHECK_MS);
		Queued *due = find_due();
		dlist_iter next;

		if (due != NULL)
		{
			dlist_delete(&due->link);
			return due;
		}
		if (dlist_is_empty(&waiting))
			pthread_cond_wait(&has_grown, &lock);
		else
			pthread_cond_timedwait(&has_grown, &lock, &soon);
		if (server.is_draining)
			dlist_foreach(next, &waiting)
				dlist_container(Queued, link, next.cur)->retry.due = 0;
	}
}

/*
 * All of its service's go behind the others', since only that or its login may be at fault.  A held
 * service's keep their order, in which snapshots are subtracted.
 */
static void
put_back(Queued *failed)
{
	dlist_mutable_iter next;

	if (outlook_of(&failed->push) == OUTLOOK_HELD)
	{
		dlist_push_head(&waiting, &failed->link);
		return;
	}
	dlist_push_tail(&waiting, &failed->link);
	dlist_foreach_modify(next, &waiting)
	{
		if (strcmp(service_of(dlist_container(Queued, link, next.cur)), service_of(failed)) == 0)
			dlist_move_tail(&waiting, next.cur);
		if (next.cur == &failed->link)
			break;
	}
}

static void *
deliver_forever(void *unused)
{
	pthread_mutex_lock(&lock);
	for (;;)
	{
		Outcome outcome;
		bool may_hang;

		being_tried = take_due();
		may_hang = outlook_of(&being_tried->push) != OUTLOOK_FINE;
		pthread_mutex_unlock(&lock);

		/* No "now": a profile without a time could not be told from its agent's retry. */
		outcome = push_run(&being_tried->push, NULL, monotonic_seconds() + WAIT_SECONDS, may_hang);
		if (outcome.status == DB_UNAVAILABLE)
			pg_usleep(RETRY_MS * 1000L);
		else if (outcome.status == DB_WORKER_DOWN)
			server_log(false, "a push waits for its worker", address_of(being_tried),
					   outcome.error);

		pthread_mutex_lock(&lock);
		learn_from(&being_tried->push, &outcome);
		if (outcome.status == DB_OK)
			discard(being_tried, NULL);
		else if (outcome.status == DB_UNAVAILABLE ||
				 retry_later(&being_tried->retry, outcome.status, outcome.error))
			put_back(being_tried);
		else
			discard(being_tried, outcome.error);
		being_tried = NULL;
		outcome_free(&outcome);
	}
	return NULL;
}

void
queue_start(size_t max_bytes)
{
	max_total_bytes = max_bytes;
	start_thread(deliver_forever, NULL);
}

int
queue_length(void)
{
	return length;
}

size_t
queue_bytes(void)
{
	return total_bytes;
}
