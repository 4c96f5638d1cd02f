/*
 * store_metrics.c
 *	  The store's health, for Prometheus.
 */
#include "postgres_fe.h"

#include <math.h>
#include <pthread.h>

#include "client/clock.h"
#include "client/process.h"
#include "client/upkeep.h"
#include "client/upkeep/connection.h"

#define FRESH_SECONDS 10
#define STALE_SECONDS 120
#define READING_SECONDS 60
#define READING_WAIT_MS 3000

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for the rest */
static pthread_cond_t reading_ended = PTHREAD_COND_INITIALIZER;
static bool is_reading;
static char *figures;
static double read_at = -INFINITY;

static void *
read_figures(void *unused)
{
	double deadline = monotonic_seconds() + READING_SECONDS;
	Db db;
	PGresult *right =
		upkeep_connect(&db, &deadline) ? upkeep_ask(&db, "metrics", "may_read_health") : NULL;
	PGresult *result = PQntuples(right) > 0 ? upkeep_ask(&db, "metrics", "health_metrics") : NULL;

	db_close(&db);
	pthread_mutex_lock(&lock);
	pg_free(figures);
	figures = result != NULL ? pg_strdup(PQgetvalue(result, 0, 0)) : NULL;
	read_at = monotonic_seconds();
	is_reading = false;
	pthread_cond_broadcast(&reading_ended);
	pthread_mutex_unlock(&lock);
	PQclear(result);
	PQclear(right);
	return NULL;
}

/* A slow database must not cost Prometheus the program's own figures, which tell of it. */
void
upkeep_append_metrics(StringInfo text)
{
	struct timespec deadline = deadline_after(READING_WAIT_MS);

	pthread_mutex_lock(&lock);
	if (upkeep_store != NULL && !is_reading && monotonic_seconds() > read_at + FRESH_SECONDS)
	{
		is_reading = true;
		start_thread(read_figures, NULL);
		while (is_reading && pthread_cond_timedwait(&reading_ended, &lock, &deadline) == 0)
			continue;
	}
	if (figures != NULL && monotonic_seconds() < read_at + STALE_SECONDS)
		appendStringInfoString(text, figures);
	pthread_mutex_unlock(&lock);
}
