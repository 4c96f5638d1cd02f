/*
 * push.c
 *	  One try at storing a pushed file.
 */
#include "postgres_fe.h"

#include "catalog/pg_type_d.h"
#include "client/clock.h"
#include "client/server/metrics.h"
#include "client/server/push.h"

/* The most patient agents wait for thirty seconds. */
#define RUN_SECONDS 20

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
