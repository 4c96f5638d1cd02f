/*
 * delivery.c
 *	  Storing a push while its agent waits.
 */
#include "postgres_fe.h"

#include "client/clock.h"
#include "client/server/body.h"
#include "client/server/delivery.h"
#include "client/server/queue.h"

/* The least patient agents wait for ten seconds. */
#define WAIT_SECONDS 5
#define RETRY_MS 250

#define SQLSTATE_INSUFFICIENT_PRIVILEGE "42501"
#define SQLSTATE_INVALID_NAME "42602"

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

static Bytes
bytes_of_text(const char *text)
{
	return (Bytes){text, text != NULL ? strlen(text) : 0};
}

/* With the login and the tenant, so that nobody can use up another's share by its name. */
static char *
service_of(const Request *request, const char *name)
{
	return psprintf(
		"%s|%s|%.200s", request->credentials.user != NULL ? request->credentials.user : "",
		request->org_id != NULL ? request->org_id : "", name != NULL ? name : request->sender);
}

PGresult *
push_deliver(Request *request, Push *push, const char *name)
{
	char *service = service_of(request, name);
	Outcome outcome = {DB_UNAVAILABLE};
	PGresult *result;

	push->credentials = request->credentials;
	push->values[PUSH_SENDER] = bytes_of_text(request->sender);
	push->values[PUSH_TENANT] = bytes_of_text(request->org_id);
	push->values[PUSH_SERVICE] = bytes_of_text(service);
	if (request->fault != FAULT_UNAVAILABLE && body_begin_wait(request, service))
	{
		outcome = run_patiently(push);
		body_end_wait(request, service);
	}

	if (outcome.status == DB_REFUSED && request->fault == FAULT_NONE)
		request_fail_with(request, fault_of_refusal(outcome.error), outcome.error);
	else if (outcome.status != DB_REFUSED && outcome.status != DB_OK)
	{
		if (outcome.error != NULL)
			request_fail_with(request, FAULT_UNAVAILABLE, outcome.error);
		queue_add(push, outcome.status == DB_INTERRUPTED && db_is_crash(outcome.error));
	}
	result = outcome.result;
	outcome.result = NULL;
	outcome_free(&outcome);
	pfree(service);
	return result;
}
