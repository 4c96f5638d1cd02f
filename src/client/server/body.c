/*
 * body.c
 *	  The bodies of requests.
 *
 * All bodies share a budget.  When that is spent, the upload that has held the most for the longest
 * gives way: its bytes are freed at once, and it hears of that if it ever goes on.
 */
#include "postgres_fe.h"

#include <pthread.h>

#include "client/clock.h"
#include "client/server/body.h"
#include "client/tally.h"

/* All bodies together may be so many of the largest. */
#define LARGEST_BODIES 8

/* An upload is safe for so long, or a burst of them would only undo each other. */
#define GRACE_SECONDS 1

#define ROOM_WAIT_SECONDS 2
#define ROOM_CHECK_MS 50

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static dlist_head arriving = DLIST_STATIC_INIT(arriving);
static size_t reserved_bytes;
static json_t *waiting_bytes; /* by service */

static bool
is_within_limit(Request *request, uint64 size, const char *state)
{
	return size <= server.max_body_bytes ||
		   request_fail(request, FAULT_TOO_LARGE, "the body%s is larger than --max-size, %zu bytes",
						state, server.max_body_bytes);
}

/* The lock is held for this and the next four. */
static void
unlist(Request *request)
{
	if (request->arriving.next != NULL)
		dlist_delete(&request->arriving);
	request->arriving.next = NULL;
}

static void
release(Request *request)
{
	unlist(request);
	reserved_bytes -= request->reserved_bytes;
	request->reserved_bytes = 0;
	pg_free(request->body.data);
	request->body = (StringInfoData){0};
}

/* NULL if each is too young to give way. */
static Request *
worst_upload(void)
{
	double now = monotonic_seconds();
	Request *worst = NULL;
	double most = 0;
	dlist_iter next;

	dlist_foreach(next, &arriving)
	{
		Request *upload = dlist_container(Request, arriving, next.cur);
		double age = now - upload->started_at;

		if (age >= GRACE_SECONDS && age * (double) upload->reserved_bytes > most)
		{
			most = age * (double) upload->reserved_bytes;
			worst = upload;
		}
	}
	return worst;
}

static bool
fail_for_room(Request *request)
{
	return request_fail(request, FAULT_UNAVAILABLE, "the server has no room for more bodies now");
}

/* May let go of the lock meanwhile. */
static bool
reserve(Request *request, size_t size)
{
	double deadline = monotonic_seconds() + ROOM_WAIT_SECONDS;

	while (!request->has_given_way &&
		   reserved_bytes + size > LARGEST_BODIES * server.max_body_bytes)
	{
		Request *worst = worst_upload();

		if (worst != NULL)
		{
			release(worst);
			worst->has_given_way = true;
			continue;
		}
		if (monotonic_seconds() > deadline)
			return fail_for_room(request);
		pthread_mutex_unlock(&lock);
		pg_usleep(ROOM_CHECK_MS * 1000L);
		pthread_mutex_lock(&lock);
	}
	if (request->has_given_way)
		return fail_for_room(request);
	request->reserved_bytes += size;
	reserved_bytes += size;
	return true;
}

bool
body_check_length(Request *request)
{
	const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);

	return length == NULL || is_within_limit(request, strtoull(length, NULL, 10), "");
}

bool
body_append(Request *request, Bytes piece)
{
	bool fits;

	pthread_mutex_lock(&lock);
	fits = is_within_limit(request, request->body.len + piece.size, "") &&
		   reserve(request, piece.size);
	if (fits)
		appendBinaryStringInfo(&request->body, piece.data, (int) piece.size);
	if (fits && request->arriving.next == NULL)
		dlist_push_tail(&arriving, &request->arriving);
	pthread_mutex_unlock(&lock);
	return fits;
}

bool
body_finish(Request *request)
{
	pthread_mutex_lock(&lock);
	unlist(request);
	pthread_mutex_unlock(&lock);
	return !request->has_given_way || fail_for_room(request);
}

bool
body_reserve_decoded(Request *request, size_t size)
{
	bool fits;

	pthread_mutex_lock(&lock);
	fits =
		is_within_limit(request, size, ", unless its gzip is damaged,") && reserve(request, size);
	pthread_mutex_unlock(&lock);
	return fits;
}

bool
body_begin_wait(Request *request, const char *service)
{
	bool fits;

	pthread_mutex_lock(&lock);
	fits = tally_of(waiting_bytes, service) + request->reserved_bytes <=
		   LARGEST_BODIES / 2 * server.max_body_bytes;
	if (fits)
		tally_add(&waiting_bytes, service, (int64) request->reserved_bytes);
	pthread_mutex_unlock(&lock);
	return fits || request_fail(request, FAULT_UNAVAILABLE,
								"too many of this service's pushes wait for the database");
}

void
body_end_wait(Request *request, const char *service)
{
	pthread_mutex_lock(&lock);
	tally_add(&waiting_bytes, service, -(int64) request->reserved_bytes);
	pthread_mutex_unlock(&lock);
}

void
body_free(Request *request)
{
	pthread_mutex_lock(&lock);
	release(request);
	pthread_mutex_unlock(&lock);
}
