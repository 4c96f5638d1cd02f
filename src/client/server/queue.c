/*
 * queue.c
 *	  A bounded queue of pushes.
 */
#include "postgres_fe.h"

#include <pthread.h>

#include "client/clock.h"
#include "client/process.h"
#include "client/server/logins.h"
#include "client/server/metrics.h"
#include "client/server/queue.h"
#include "lib/ilist.h"

/* What each counts for beside its bytes.  That also keeps the search for a twin short. */
#define ITEM_BYTES 4096

#define RETRY_MS 1000
#define WAIT_SECONDS 5

typedef struct Queued
{
	dlist_node link;
	Push push;
	size_t bytes;
	int tries_left; /* of those that the push itself may have spoilt */
} Queued;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t has_grown = PTHREAD_COND_INITIALIZER;
static dlist_head waiting = DLIST_STATIC_INIT(waiting);
static Queued *being_tried; /* is not in the list meanwhile */
static size_t max_total_bytes;
static atomic_size_t total_bytes;
static atomic_int length;

/* It is no longer in the list.  "reason" is NULL if it was stored. */
static void
discard(Queued *item, const DbMessage *reason)
{
	if (reason != NULL)
		server_log(true, "dropped a queued push", item->push.values[PUSH_SENDER].data, reason);
	*(reason != NULL ? &counters.queue_dropped : &counters.queue_stored) += 1;
	total_bytes -= item->bytes;
	length--;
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

	item->push = (Push){push->statement, .credentials = credentials_copy(push->credentials)};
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

static Queued *
take_oldest(void)
{
	return dlist_container(Queued, link, dlist_pop_head_node(&waiting));
}

void
queue_add(const Push *push, bool is_suspect)
{
	const DbMessage full = {.text = "the queue is full"};

	pthread_mutex_lock(&lock);
	if (!is_queued(push))
	{
		Queued *item = copy_push(push);

		item->tries_left = is_suspect ? 1 : DB_MAX_INTERRUPTIONS;
		total_bytes += item->bytes;
		length++;
		if (item->bytes > max_total_bytes)
			discard(item, &full);
		else
			dlist_push_tail(&waiting, &item->link);
		while (total_bytes > max_total_bytes && !dlist_is_empty(&waiting))
			discard(take_oldest(), &full);
		pthread_cond_signal(&has_grown);
	}
	pthread_mutex_unlock(&lock);
}

/* False if it is to be tried again. */
static bool
settle(Queued *item, const Outcome *outcome)
{
	return outcome->status == DB_OK || outcome->status == DB_REFUSED ||
		   (outcome->status != DB_UNAVAILABLE && outcome->has_started && --item->tries_left == 0);
}

/* What fails goes to the back, since only its own login may be at fault. */
static void *
deliver_forever(void *unused)
{
	pthread_mutex_lock(&lock);
	for (;;)
	{
		Outcome outcome;
		bool is_settled;

		while (dlist_is_empty(&waiting))
			pthread_cond_wait(&has_grown, &lock);
		being_tried = take_oldest();
		pthread_mutex_unlock(&lock);

		/* No "now": a profile without a time could not be told from its agent's retry. */
		outcome = push_run(&being_tried->push, NULL, monotonic_seconds() + WAIT_SECONDS);
		is_settled = settle(being_tried, &outcome);
		if (!is_settled)
			pg_usleep(RETRY_MS * 1000L);

		pthread_mutex_lock(&lock);
		if (is_settled)
			discard(being_tried, outcome.status == DB_OK ? NULL : outcome.error);
		else
			dlist_push_tail(&waiting, &being_tried->link);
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
