/*
 * login.c
 *	  Opening connections, and checking a guest's password.
 */
#include "postgres_fe.h"

#include <poll.h>

#include "client/db/login.h"

#define CONNECT_SECONDS 10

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
					 "pgpprof", login->dbname, "UTF8", login->guest.user, login->guest.password}};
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

/* libpq would fill an empty name or password with the program's own. */
DbStatus
db_login_verify(const DbLogin *login, DbMessage **error)
{
	bool is_whole = login->guest.user[0] != '\0' && login->guest.password[0] != '\0';
	PGconn *connection = is_whole ? connect_verbosely(login) : NULL;
	DbStatus status = DB_REFUSED;

	if (PQstatus(connection) == CONNECTION_OK && PQconnectionUsedPassword(connection))
		status = DB_OK;
	else if (PQstatus(connection) == CONNECTION_OK)
		*error = db_message_new("PostgreSQL let a login in without checking its password",
								"Make pg_hba.conf ask for scram-sha-256 on this connection.");
	else if (!is_whole || is_refusal(PQerrorMessage(connection)))
		*error = db_message_new("PostgreSQL does not accept the login", NULL);
	else
	{
		*error = db_message_new("could not connect to the database to check a login", NULL);
		status = DB_UNAVAILABLE;
	}
	PQfinish(connection);
	return status;
}
