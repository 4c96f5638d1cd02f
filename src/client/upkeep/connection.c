/*
 * connection.c
 *	  The login, the requests and the log that upkeep's threads share.
 */
#include "postgres_fe.h"

#include <pthread.h>

#include "client/clock.h"
#include "client/process.h"
#include "client/repeats.h"
#include "client/upkeep.h"
#include "client/upkeep/connection.h"

#define UNUSABLE_LOGIN_SECONDS 3600

#define SQLSTATE_NOTICE "00000"

const char *upkeep_store;

static DbLogin own_login;
static bool login_is_optional;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for the rest */
static Repeats repeats;
static bool login_has_worked;
static double login_due;

void
upkeep_configure(const DbLogin *login, bool is_optional, const char *store)
{
	own_login = *login;
	login_is_optional = is_optional;
	upkeep_store = store;
}

static bool
gives_up(const void *deadline)
{
	return stop_requested || (deadline != NULL && monotonic_seconds() > *(const double *) deadline);
}

/* Whoever stores the profiles has said already if the database is away. */
bool
upkeep_connect(Db *db, const double *deadline)
{
	bool is_due;
	bool is_in_doubt;
	bool works;
	bool is_unusable;

	*db = (Db){own_login, gives_up, deadline};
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

void
upkeep_log(const char *subject, const Db *db, DbStatus status)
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

void
upkeep_flush_log(void)
{
	pthread_mutex_lock(&lock);
	repeats_flush(&repeats);
	pthread_mutex_unlock(&lock);
}

PGresult *
upkeep_ask(Db *db, const char *subject, const char *statement)
{
	const Argument *arguments =
		ARGUMENTS({"store", upkeep_store}, {"schema", upkeep_store, AS_IDENTIFIER});
	PGresult *result;
	DbStatus status = db_run(db, &(DbRequest){statement, 1, &arguments}, &result);

	if (status != DB_UNAVAILABLE)
		upkeep_log(subject, db, status);
	return status == DB_OK ? result : NULL;
}
