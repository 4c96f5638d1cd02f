/*
 * login.c
 *	  Opening connections, and checking a guest's password.
 */
#include "postgres_fe.h"

#include <poll.h>

#include "client/clock.h"
#include "client/db/login.h"

#define CONNECT_SECONDS 10

/* libpq gives no host less than two seconds, which it counts in whole ones. */
#define LEAST_TIMEOUT_SECONDS 1

/* Of two, the later wins.  So the connection string does, as in psql, but not over a guest. */
static const char *const keywords[] = {"host",
									   "port",
									   "user",
									   "password",
									   "connect_timeout",
									   "fallback_application_name",
									   "dbname",
									   "client_encoding",
									   "user",
									   "password",
									   NULL};

typedef struct Values
{
	const char *items[lengthof(keywords)];
} Values;

/* In a verbose message: the login is at fault.  PgBouncer has no SQLSTATE for that. */
static const char *const refusals[] = {
	":  28P01: ", ":  28000: ", ":  42501: ", "authentication failed"};

bool
db_login_is_well_formed(const DbLogin *login)
{
	const char *name = login->dbname;
	PQconninfoOption *parsed;

	if (name == NULL || (strchr(name, '=') == NULL && strstr(name, "://") == NULL))
		return true;
	parsed = PQconninfoParse(name, NULL);
	if (parsed == NULL)
		return false;
	PQconninfoFree(parsed);
	return true;
}

static Values
values_of(const DbLogin *login)
{
	return (Values){{login->host, login->port, login->user, login->password,
					 getenv("PGCONNECT_TIMEOUT") == NULL ? CppAsString2(CONNECT_SECONDS) : NULL,
					 "pgpprof", login->dbname, login->is_monitored ? "SQL_ASCII" : "UTF8",
					 login->guest.user, login->guest.password}};
}

PGconn *
db_login_connect(const DbLogin *login)
{
	Values values = values_of(login);

	return PQconnectdbParams(keywords, values.items, true);
}

bool
db_login_ping(const DbLogin *login)
{
	Values values = values_of(login);

	return PQpingParams(keywords, values.items, true) == PQPING_OK;
}

/* Only a connection that is made step by step can be told to report its SQLSTATE. */
static PGconn *
connect_verbosely(const DbLogin *login)
{
	Values values = values_of(login);
	PGconn *connection = PQconnectStartParams(keywords, values.items, true);
	PostgresPollingStatusType step = PGRES_POLLING_WRITING;

	PQsetErrorVerbosity(connection, PQERRORS_VERBOSE);
	while (PQstatus(connection) != CONNECTION_BAD && step != PGRES_POLLING_OK)
	{
		struct pollfd server = {PQsocket(connection),
								step == PGRES_POLLING_READING ? POLLIN : POLLOUT};

		if (poll(&server, 1, 1000 * CONNECT_SECONDS) <= 0)
			break;
		step = PQconnectPoll(connection);
	}
	PQsetErrorVerbosity(connection, PQERRORS_DEFAULT);
	return connection;
}

static bool
is_refusal(const char *message)
{
	for (size_t i = 0; i < lengthof(refusals); i++)
		if (strstr(message, refusals[i]) != NULL)
			return true;
	return false;
}

/*
 * Only a connection that is made at once passes over a host that is silent, so that comes first.
 * The second tells a refusal in another language from an outage.
 */
static PGconn *
connect_guest(const DbLogin *login)
{
	double started_at = monotonic_seconds();
	PGconn *connection = db_login_connect(login);

	if (PQstatus(connection) == CONNECTION_OK || is_refusal(PQerrorMessage(connection)) ||
		monotonic_seconds() - started_at >= LEAST_TIMEOUT_SECONDS)
		return connection;
	PQfinish(connection);
	return connect_verbosely(login);
}

static DbStatus
refuse(DbMessage **error, const char *text, const char *hint)
{
	*error = db_message_new(text, hint);
	(*error)->sqlstate = pg_strdup(SQLSTATE_INVALID_AUTHORIZATION);
	return DB_REFUSED;
}

/* libpq would fill an empty name or password with the program's own. */
DbStatus
db_login_admit(const DbLogin *login, PGconn **connection, DbMessage **error)
{
	bool is_whole = login->guest.user[0] != '\0' && login->guest.password[0] != '\0';

	*connection = is_whole ? connect_guest(login) : NULL;
	if (PQstatus(*connection) == CONNECTION_OK)
		return PQconnectionUsedPassword(*connection)
				   ? DB_OK
				   : refuse(error, "PostgreSQL let a login in without checking its password",
							"Make pg_hba.conf ask for scram-sha-256 on this connection.");
	if (!is_whole || is_refusal(PQerrorMessage(*connection)))
		return refuse(error, "PostgreSQL does not accept the login", NULL);
	return DB_UNAVAILABLE;
}

/* The cause of an outage is not for a stranger, and may quote the name that it gave. */
DbStatus
db_login_verify(const DbLogin *login, DbMessage **error)
{
	PGconn *connection;
	DbStatus status = db_login_admit(login, &connection, error);

	if (status == DB_UNAVAILABLE)
		*error = db_message_new("could not connect to the database to check a login", NULL);
	PQfinish(connection);
	return status;
}
