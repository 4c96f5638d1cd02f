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

/* For the connection that hanging pushes share. */
#define SHORT_WAIT_SECONDS 0.2

#define SQLSTATE_INSUFFICIENT_PRIVILEGE "42501"
#define SQLSTATE_INVALID_NAME "42602"

/* Every try has the same "now", or one whose commit went unheard would be doubled. */
static Outcome
run_patiently(const Push *push, bool may_hang)
{
	double start_by = monotonic_seconds() + (may_hang ? SHORT_WAIT_SECONDS : WAIT_SECONDS);
	struct timespec now = deadline_after(0);
	char received_at[sizeof("2000-01-01 00:00:00.000000Z")];
	size_t length =
		strftime(received_at, sizeof(received_at), "%F %T", gmtime_r(&now.tv_sec, &(struct tm){0}));

	snprintf(received_at + length, sizeof(received_at) - length, ".%06ldZ", now.tv_nsec / 1000);
	for (;;)
	{
		Outcome outcome = push_run(push, received_at, start_by, may_hang);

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

static Outcome
try_now(Request *request, const Push *push, const char *service)
{
	Outlook outlook = queue_outlook(push);
	Outcome outcome = {DB_UNAVAILABLE};

	if (outlook == OUTLOOK_HELD)
		outcome = (Outcome){
			DB_WORKER_DOWN,
			.error = db_message_new("this service's pushes wait for a worker that is down", NULL)};
	else if (body_begin_wait(request, service))
	{
		outcome = run_patiently(push, outlook == OUTLOOK_MAY_HANG);
		body_end_wait(request, service);
	}
	if (outcome.status != DB_OK && outcome.status != DB_REFUSED)
		request->misses_only_worker = outcome.status == DB_WORKER_DOWN;
	return outcome;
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
	push->is_named = name != NULL;
	if (request->fault != FAULT_UNAVAILABLE || request->misses_only_worker)
		outcome = try_now(request, push, service);
	queue_settle(push, &outcome);

	if (outcome.status == DB_REFUSED && request->fault == FAULT_NONE)
		request_fail_with(request, fault_of_refusal(outcome.error), outcome.error);
	else if (outcome.status != DB_REFUSED && outcome.error != NULL)
		request_fail_with(request, FAULT_UNAVAILABLE, outcome.error);
	result = outcome.result;
	outcome.result = NULL;
	outcome_free(&outcome);
	pfree(service);
	return result;
}
