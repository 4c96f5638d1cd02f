/*
 * maintenance.c
 *	  Calling pprof_maintain when it is overdue.
 */
#include "postgres_fe.h"

#include <stdatomic.h>

#include "client/clock.h"
#include "client/process.h"
#include "client/upkeep.h"
#include "client/upkeep/connection.h"

#define TICK_MS 100
#define CHECK_SECONDS 30
#define CANCEL_SECONDS 2

/* A timeout may be too short for a run to get anywhere. */
#define MAX_CALLS_IN_A_ROW 100

static atomic_bool is_calling;

/* True if a timeout cut the run short.  The next goes on from there. */
static bool
maintain_if_overdue(Db *db)
{
	PGresult *found = upkeep_ask(db, "maintenance", "maintenance_is_overdue");
	DbStatus status = DB_OK;

	is_calling = true;
	if (found != NULL && *PQgetvalue(found, 0, 0) == 't' && !stop_requested)
	{
		status = db_call(
			db, "maintain",
			ARGUMENTS({"schema", PQgetvalue(found, 0, 1), AS_SQL}, {"store", upkeep_store}));
		upkeep_log("maintenance", db, status);
	}
	is_calling = false;
	PQclear(found);
	return status == DB_TIMED_OUT;
}

void
upkeep_maintain_once(void)
{
	Db db = {0};

	if (!stop_requested && upkeep_connect(&db, NULL))
		for (int calls = 1; maintain_if_overdue(&db) && calls < MAX_CALLS_IN_A_ROW; calls++)
			continue;
	db_close(&db);
}

static void *
maintain_until_stopped(void *unused)
{
	for (double due = 0; !stop_requested; pg_usleep(TICK_MS * 1000L))
		if (monotonic_seconds() >= due)
		{
			upkeep_maintain_once();
			due = monotonic_seconds() + CHECK_SECONDS;
		}
	return NULL;
}

void
upkeep_start(void)
{
	start_thread(maintain_until_stopped, NULL);
}

void
upkeep_finish(void)
{
	double deadline = monotonic_seconds() + CANCEL_SECONDS;

	while (is_calling && monotonic_seconds() < deadline)
		pg_usleep(TICK_MS * 1000L);
	upkeep_flush_log();
}
