/*
 * session.c
 *	  The database as a command uses it.
 */
#include "postgres_fe.h"

#include <unistd.h>

#include "client/commands/session.h"
#include "client/log.h"
#include "common/string.h"

bool
session_try_open(Db *db, const Options *options)
{
	DbStatus status;

	*db = (Db){.login = {options->dbname, options->host, options->port, options->username}};
	if (!db_login_is_well_formed(&db->login))
		usage_error("the connection string or URI is malformed");
	if (options->password != NULL)
		db->login.password = simple_prompt("Password: ", false);
	status = db_connect(db);
	if (db->needs_password && options->no_password == NULL && isatty(STDERR_FILENO))
	{
		db->login.password = simple_prompt("Password: ", false);
		status = db_connect(db);
	}
	log_db_messages(db);
	return status == DB_OK;
}

void
session_open(Db *db, const Options *options)
{
	if (!session_try_open(db, options))
		exit(EXIT_FAILURE);
}

void
session_check(const Db *db, DbStatus status)
{
	log_db_messages(db);
	if (status != DB_OK)
		exit(EXIT_FAILURE);
}

PGresult *
session_query(Db *db, const char *sql, int count, const char *const *values, bool binary_result)
{
	PGresult *result;

	session_check(db, db_query(db, sql, count, values, binary_result, &result));
	return result;
}
