/*
 * delivery.c
 *	  Storing a push while its agent waits.
 */
#include "postgres_fe.h"

#include "catalog/pg_type_d.h"
#include "client/clock.h"
#include "client/server/delivery.h"
#include "client/server/metrics.h"
#include "client/server/queue.h"

/* The least patient agents wait for ten seconds, and the most for thirty. */
#define WAIT_SECONDS 5
#define RUN_SECONDS 20
#define RETRY_MS 250

#define SQLSTATE_INSUFFICIENT_PRIVILEGE "42501"
#define SQLSTATE_INVALID_NAME "42602"

/* The agent's leaving does not end it: Go's and Node's would never send it again. */
Outcome
push_run(const Push *push, const char *received_at, double start_by)
{
	static const Oid types[] = {BYTEAOID, BYTEAOID,		  BYTEAOID, JSONBOID,
								TEXTOID,  TIMESTAMPTZOID, NAMEOID};
	static const int formats[lengthof(types)] = {1, 1, 1};
	const char *values[lengthof(types)] = {[NPUSH_VALUES] = received_at, server.store};
	int lengths[lengthof(types)] = {0};
	Job job = {{push->sql, lengthof(types), types, 1, &(DbArguments){values, lengths, formats},
				.generic_plan = true},
			   push->credentials,
			   start_by,
			   Max(start_by, monotonic_seconds()) + RUN_SECONDS,
			   -1,
			   "a push",
			   push->values[PUSH_SENDER].data};
	Outcome outcome;

	for (PushValue value = 0; value < NPUSH_VALUES; value++)
	{
		values[value] = push->values[value].data;
		lengths[value] = (int) push->values[value].size;
	}
	outcome = pool_run(server.push_pool, &job);
	if (outcome.status == DB_OK)
		counters.rows_stored += strtoll(PQgetvalue(outcome.result, 0, 0), NULL, 10);
	return outcome;
}

/* Every try has the same "now", or one whose commit went unheard would be doubled. */
static Outcome
run_patiently(const Push *push)
{
	double start_by = monotonic_seconds() + WAIT_SECONDS;
	struct timespec now = deadline_after(0);
	char received_at[sizeof("2000-01-01 00:00:00.000000Z")];
	size_t length =
		strftime(received_at, sizeof(received_at), "%F %T", gmtime_r(&now.tv_sec, &(struct tm){0}));

	snprintf(received_at + length, sizeof(received_at) - length, ".%06ldZ", now.tv_nsec / 1000);
	for (;;)
	{
		Outcome outcome = push_run(push, received_at, start_by);

		if (outcome.status != DB_UNAVAILABLE || monotonic_seconds() > start_by)
			return outcome;
		outcome_free(&outcome);
		pg_usleep(RETRY_MS * 1000L);
	}
}

static Fault
fault_of_refusal(const DbMessage *error)
{
	if (strcmp(error->sqlstate, SQLSTATE_INSUFFICIENT_PRIVILEGE) == 0)
		return FAULT_FORBIDDEN;
	if (strcmp(error->sqlstate, SQLSTATE_INVALID_AUTHORIZATION) == 0)
		return FAULT_UNAUTHENTICATED;
	return strcmp(error->sqlstate, SQLSTATE_INVALID_NAME) == 0 ? FAULT_MALFORMED : FAULT_REFUSED;
}

PGresult *
push_deliver(Request *request, Push *push)
{
	Outcome outcome = {DB_UNAVAILABLE};
	PGresult *result;

	push->credentials = request->credentials;
	push->values[PUSH_SENDER] = (Bytes){request->sender, strlen(request->sender)};
	if (request->fault != FAULT_UNAVAILABLE)
		outcome = run_patiently(push);

	if (outcome.status == DB_REFUSED && request->fault == FAULT_NONE)
		request_fail_with(request, fault_of_refusal(outcome.error), outcome.error);
	else if (outcome.status != DB_REFUSED && outcome.status != DB_OK)
	{
		if (outcome.error != NULL)
			request_fail_with(request, FAULT_UNAVAILABLE, outcome.error);
		queue_add(push, outcome.status == DB_INTERRUPTED);
	}
	result = outcome.result;
	outcome.result = NULL;
	outcome_free(&outcome);
	return result;
}
