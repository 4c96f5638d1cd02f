/*
 * database.c
 *	  Connecting, and reporting what the server says.
 */
#include "postgres_fe.h"

#include <unistd.h>

#include "client/db/database.h"
#include "common/logging.h"
#include "common/string.h"

static char *password;

void
database_prepare(const Options *options)
{
	const char *name = options->dbname;

	/* libpq's own message would quote the string, password and all. */
	if (name != NULL && (strchr(name, '=') != NULL || strstr(name, "://") != NULL))
	{
		PQconninfoOption *parsed = PQconninfoParse(name, NULL);

		if (parsed == NULL)
			usage_error("the connection string or URI is malformed");
		PQconninfoFree(parsed);
	}
	if (options->password != NULL)
		password = simple_prompt("Password: ", false);
}

/* The connection string comes last, so that it wins, as in psql. */
static PGconn *
open_connection(const Options *options)
{
	const char *keywords[] = {"host",
							  "port",
							  "user",
							  "password",
							  "connect_timeout",
							  "fallback_application_name",
							  "dbname",
							  "client_encoding",
							  NULL};
	const char *values[] = {options->host,
							options->port,
							options->username,
							password,
							getenv("PGCONNECT_TIMEOUT") == NULL ? "10" : NULL,
							"pgpprof",
							options->dbname,
							"UTF8",
							NULL};

	return PQconnectdbParams(keywords, values, true);
}

static void
log_notice(void *unused, const PGresult *notice)
{
	const char *detail = PQresultErrorField(notice, PG_DIAG_MESSAGE_DETAIL);

	flockfile(stderr);
	pg_log_warning("%s", PQresultErrorField(notice, PG_DIAG_MESSAGE_PRIMARY));
	if (detail != NULL)
		pg_log_warning_detail("%s", detail);
	funlockfile(stderr);
}

static bool
find_extension(PGconn *connection)
{
	PGresult *result = PQexec(
		connection,
		"SELECT pg_catalog.set_config('search_path', pg_catalog.concat_ws(', ',"
		" nullif(pg_catalog.current_setting('search_path'), ''), extnamespace::pg_catalog.regnamespace), false)"
		" FROM pg_catalog.pg_extension WHERE extname OPERATOR(pg_catalog.=) 'pprof'");
	bool found = PQntuples(result) == 1;

	if (PQresultStatus(result) != PGRES_TUPLES_OK)
		database_report(connection, result, NULL);
	else if (!found)
	{
		pg_log_error("database \"%s\" does not have the pprof extension", PQdb(connection));
		pg_log_error_hint("Run CREATE EXTENSION pprof; SELECT pprof_create_store(); there.");
	}
	PQclear(result);
	return found;
}

PGconn *
database_try_connect(const Options *options, bool may_prompt)
{
	PGconn *connection = open_connection(options);

	if (PQconnectionNeedsPassword(connection) && may_prompt && options->no_password == NULL &&
		isatty(STDERR_FILENO))
	{
		PQfinish(connection);
		password = simple_prompt("Password: ", false);
		connection = open_connection(options);
	}
	if (PQstatus(connection) != CONNECTION_OK)
		database_report(connection, NULL, NULL);
	else if (find_extension(connection))
	{
		PQsetNoticeReceiver(connection, log_notice, NULL);
		return connection;
	}
	PQfinish(connection);
	return NULL;
}

PGconn *
database_connect(const Options *options)
{
	PGconn *connection = database_try_connect(options, true);

	if (connection == NULL)
		exit(EXIT_FAILURE);
	return connection;
}

void
database_report(PGconn *connection, const PGresult *result, const char *subject)
{
	const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
	const char *detail = PQresultErrorField(result, PG_DIAG_MESSAGE_DETAIL);
	const char *hint = PQresultErrorField(result, PG_DIAG_MESSAGE_HINT);

	flockfile(stderr);
	pg_log_error("%s%s%s", subject != NULL ? subject : "", subject != NULL ? ": " : "",
				 message != NULL ? message : PQerrorMessage(connection));
	if (detail != NULL)
		pg_log_error_detail("%s", detail);
	if (hint != NULL)
		pg_log_error_hint("%s", hint);
	funlockfile(stderr);
}

/* The classes are: data exception, integrity violation, limit exceeded, and internal error. */
bool
database_refused_data(const PGresult *result)
{
	const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);

	return state != NULL && (strncmp(state, "22", 2) == 0 || strncmp(state, "23", 2) == 0 ||
							 strncmp(state, "54", 2) == 0 || strncmp(state, "XX", 2) == 0);
}

PGresult *
database_query(PGconn *connection, const char *sql, int count, const char *const *values,
			   bool binary_result)
{
	PGresult *result =
		PQexecParams(connection, sql, count, NULL, values, NULL, NULL, binary_result);

	if (PQresultStatus(result) != PGRES_TUPLES_OK && PQresultStatus(result) != PGRES_COMMAND_OK)
	{
		database_report(connection, result, NULL);
		exit(EXIT_FAILURE);
	}
	return result;
}
