/*
 * health.c
 *	  The route /ready.
 */
#include "postgres_fe.h"

#include <math.h>
#include <pthread.h>

#include "client/clock.h"
#include "client/server/health.h"
#include "client/server/pool.h"

#define WAIT_SECONDS 3
#define REMEMBERED_SECONDS 0.5

/* Where it checks logins, the server has none of its own. */
DbMessage *
health_check(void)
{
	double deadline = monotonic_seconds() + WAIT_SECONDS;
	const Argument *store = ARGUMENTS({"store", server.store});
	Job job = {{"why_not_ready", 1, &store}, {0}, deadline, deadline, -1};
	DbMessage *problem = NULL;
	Outcome outcome;

	if (server.is_draining)
		return db_message_new("the server is stopping", NULL);
	if (server.checks_logins)
		return db_login_ping(&server.login)
				   ? NULL
				   : db_message_new("the database takes no connections", NULL);
	outcome = pool_run(server.health_pool, &job);
	if (outcome.status != DB_OK)
		problem = db_message_new(outcome.error->text, outcome.error->hint);
	else if (!PQgetisnull(outcome.result, 0, 0))
		problem = db_message_new(PQgetvalue(outcome.result, 0, 0), NULL);
	outcome_free(&outcome);
	return problem;
}

/* Anybody may ask, and must not cost the database a connection each time. */
void
answer_ready(Request *request)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static DbMessage *problem;
	static double checked_at = -INFINITY;

	pthread_mutex_lock(&lock);
	if (request->started_at > checked_at + REMEMBERED_SECONDS)
	{
		db_message_free(problem);
		problem = health_check();
		checked_at = monotonic_seconds();
	}
	if (problem != NULL)
		request_fail_with(request, FAULT_UNAVAILABLE, problem);
	pthread_mutex_unlock(&lock);
	request->content_type = "text/plain";
	appendStringInfoString(&request->content, "ready\n");
}
