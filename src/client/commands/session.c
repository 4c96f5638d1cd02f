/*
 * session.c
 *	  The database as a command uses it.
 */
#include "postgres_fe.h"

#include <unistd.h>

#include "client/commands/session.h"
#include "client/log.h"
#include "common/string.h"

DbLogin
session_login(const Options *options)
{
	DbLogin login = {options->dbname, options->host, options->port, options->username};

	if (!db_login_is_well_formed(&login))
		usage_error("the connection string or URI is malformed");
	return login;
}

/* Logs why if it fails. */
static bool
try_open(Db *db, const Options *options)
{
	DbStatus status;

	*db = (Db){session_login(options)};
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

DbLogin
session_lasting_login(const Options *options)
{
	Db db;

	try_open(&db, options);
	db_close(&db);
	return db.login;
}

void
session_open(Db *db, const Options *options)
{
	if (!try_open(db, options))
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
session_query(Db *db, const char *statement, const Argument *arguments)
{
	PGresult *result;

	session_check(db, db_run(db, &(DbRequest){statement, 1, &arguments}, &result));
	return result;
}

char *
session_table(Db *db, const char *table, const char *creation, const char *indexing)
{
	PGresult *found = session_query(db, "find_table", ARGUMENTS({"table", table}));
	char *name = pg_strdup(first_value(found, "name"));

	if (is_true(found, "is_missing"))
	{
		PQclear(session_query(db, creation, ARGUMENTS({"table", name, AS_SQL})));
		if (indexing != NULL)
			PQclear(session_query(db, indexing, ARGUMENTS({"table", name, AS_SQL})));
	}
	PQclear(found);
	return name;
}
