/*
 * push.c
 *	  One try at storing a pushed file.
 */
#include "postgres_fe.h"

#include "client/clock.h"
#include "client/server/metrics.h"
#include "client/server/push.h"

/* The most patient agents wait for thirty seconds. */
#define RUN_SECONDS 20

/* The agent's leaving does not end it: Go's and Node's would never send it again. */
Outcome
push_run(const Push *push, const char *received_at, double start_by, bool may_hang)
{
	const Bytes *values = push->values;
	const Argument *arguments =
		ARGUMENTS({"file", values[PUSH_FILE].data, AS_BINARY, values[PUSH_FILE].size},
				  {"config", values[PUSH_CONFIG].data, AS_BINARY, values[PUSH_CONFIG].size},
				  {"labels", values[PUSH_LABELS].data, AS_BINARY, values[PUSH_LABELS].size},
				  {"json", values[PUSH_JSON].data}, {"sender", values[PUSH_SENDER].data},
				  {"received_at", received_at}, {"store", server.store});
	Job job = {
		{push->statement, 1, &arguments, .generic_plan = true, .org_id = values[PUSH_TENANT].data},
		push->credentials,
		start_by,
		Max(start_by, monotonic_seconds()) + RUN_SECONDS,
		-1,
		"a push",
		values[PUSH_SENDER].data,
		values[PUSH_SERVICE].data,
		may_hang};
	Outcome outcome = pool_run(server.push_pool, &job);

	if (outcome.status == DB_OK)
		counters.rows_stored += strtoll(PQgetvalue(outcome.result, 0, 0), NULL, 10);
	return outcome;
}
