/*
 * upkeep.c
 *	  Calling pprof_maintain, and reading the view health.
 */
#include "postgres_fe.h"

#include <math.h>
#include <pthread.h>

#include "client/clock.h"
#include "client/process.h"
#include "client/repeats.h"
#include "client/upkeep.h"

#define TICK_MS 100
#define CHECK_SECONDS 30
#define CANCEL_SECONDS 2
#define UNUSABLE_LOGIN_SECONDS 3600

/* A timeout may be too short for a run to get anywhere. */
#define MAX_CALLS_IN_A_ROW 100

#define FRESH_SECONDS 10
#define STALE_SECONDS 120
#define READING_SECONDS 60
#define READING_WAIT_MS 3000

#define SQLSTATE_NOTICE "00000"

static DbLogin own_login;
static bool login_is_optional;
static const char *store_name;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for the rest */
static pthread_cond_t reading_ended = PTHREAD_COND_INITIALIZER;
static Repeats repeats;
static bool login_has_worked;
static double login_due;
static bool is_calling;
static bool is_reading;
static char *figures;
static double read_at = -INFINITY;

void
upkeep_configure(const DbLogin *login, bool is_optional, const char *store)
{
	own_login = *login;
	login_is_optional = is_optional;
	store_name = store;
}

static bool
gives_up(const void *deadline)
{
	return stop_requested || (deadline != NULL && monotonic_seconds() > *(const double *) deadline);
}

/* Whoever stores the profiles has said already if the database is away. */
static bool
try_connect(Db *db)
{
	bool is_due;
	bool is_in_doubt;
	bool works;
	bool is_unusable;

	pthread_mutex_lock(&lock);
	is_due = monotonic_seconds() >= login_due;
	is_in_doubt = login_is_optional && !login_has_worked;
	pthread_mutex_unlock(&lock);
	if (!is_due)
		return false;
	works = db_connect(db) == DB_OK;
	is_unusable = !db->has_logged_in && is_in_doubt && db_login_ping(&own_login);

	pthread_mutex_lock(&lock);
	login_has_worked |= db->has_logged_in;
	if (is_unusable)
		login_due = monotonic_seconds() + UNUSABLE_LOGIN_SECONDS;
	pthread_mutex_unlock(&lock);
	return works;
}

static void
log_outcome(const char *subject, const Db *db, DbStatus status)
{
	pthread_mutex_lock(&lock);
	for (const DbMessage *warning = db->warnings; warning != NULL; warning = warning->next)
		if (warning->sqlstate == NULL || strcmp(warning->sqlstate, SQLSTATE_NOTICE) != 0)
			repeats_log(&repeats, PG_LOG_WARNING, subject, warning);
	if (status != DB_OK && !stop_requested)
		repeats_log(&repeats, PG_LOG_WARNING, subject, db->error);
	repeats_tick(&repeats);
	pthread_mutex_unlock(&lock);
}

/* NULL if it fails. */
static PGresult *
ask(Db *db, const char *subject, const char *statement)
{
	const Argument *arguments =
		ARGUMENTS({"store", store_name}, {"schema", store_name, AS_IDENTIFIER});
	PGresult *result;
	DbStatus status = db_run(db, &(DbRequest){statement, 1, &arguments}, &result);

	if (status != DB_UNAVAILABLE)
		log_outcome(subject, db, status);
	return status == DB_OK ? result : NULL;
}

static void
set_calling(bool value)
{
	pthread_mutex_lock(&lock);
	is_calling = value;
	pthread_mutex_unlock(&lock);
}

/* True if a timeout cut the run short.  The next goes on from there. */
static bool
maintain_if_overdue(Db *db)
{
	PGresult *found = ask(db, "maintenance", "maintenance_is_overdue");
	DbStatus status = DB_OK;

	set_calling(true);
	if (found != NULL && *PQgetvalue(found, 0, 0) == 't' && !stop_requested)
	{
		status =
			db_call(db, "maintain",
					ARGUMENTS({"schema", PQgetvalue(found, 0, 1), AS_SQL}, {"store", store_name}));
		log_outcome("maintenance", db, status);
	}
	set_calling(false);
	PQclear(found);
	return status == DB_TIMED_OUT;
}

void
upkeep_maintain_once(void)
{
	Db db = {own_login, gives_up};

	if (!stop_requested && try_connect(&db))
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

	pthread_mutex_lock(&lock);
	while (is_calling && monotonic_seconds() < deadline)
	{
		pthread_mutex_unlock(&lock);
		pg_usleep(TICK_MS * 1000L);
		pthread_mutex_lock(&lock);
	}
	repeats_flush(&repeats);
	pthread_mutex_unlock(&lock);
}

static void *
read_figures(void *unused)
{
	double deadline = monotonic_seconds() + READING_SECONDS;
	Db db = {own_login, gives_up, &deadline};
	PGresult *right = try_connect(&db) ? ask(&db, "metrics", "may_read_health") : NULL;
	PGresult *result = PQntuples(right) > 0 ? ask(&db, "metrics", "health_metrics") : NULL;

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
	if (store_name != NULL && !is_reading && monotonic_seconds() > read_at + FRESH_SECONDS)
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
