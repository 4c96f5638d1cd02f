/*
 * database.h
 *	  A connection to a database that has the extension, and requests on it.
 *
 * Nothing in this folder logs, prompts or, short of running out of memory,
 * exits.  A call returns a status, and leaves its error and warnings in the Db
 * until the next call.  There is no other state, so threads that each have a Db
 * need no lock.
 *
 * A request is one transaction, which brings its own settings and statement and
 * leaves neither behind, so a pooler may give each another server connection.
 */
#ifndef PGPPROF_DATABASE_H
#define PGPPROF_DATABASE_H

#include "client/db/login.h"
#include "client/db/statement.h"

/* It starts as all zeros but for what comes first, and must not move while it is connected. */
typedef struct Db
{
	DbLogin login;

	/* If set, it is asked now and then while an answer is awaited.  Yes ends the request. */
	bool (*gives_up)(const void *patience);
	const void *patience;

	PGconn *connection;
	bool needs_password; /* that is why db_connect failed */
	bool has_logged_in;	 /* once at least, even if the extension was not usable */
	DbMessage *error;
	DbMessage *warnings;
	DbMessage *last_warning;
	int run; /* whose answer is awaited */
} Db;

/* A statement to run once for each set of arguments, in one transaction and one round trip. */
typedef struct DbRequest
{
	const char *statement; /* its name */
	int nruns;
	const Argument *const *runs;
	bool generic_plan; /* keeps the planner from computing with the arguments */
	bool binary_results;
	const char *org_id; /* for the setting pprof.org_id, or NULL */
} DbRequest;

/* A request connects by itself when it has to.  This checks the login and the extension now. */
extern DbStatus db_connect(Db *db);

/* Also frees the messages.  It may connect again. */
extern void db_close(Db *db);

/* DB_OK means committed.  Only then is there a result for each run, which the caller clears. */
extern DbStatus db_run(Db *db, const DbRequest *request, PGresult **results);

/*
 * Calls a procedure that commits, which must be a transaction's only statement and so has none of
 * a request's settings.  If the caller gives up, it is cancelled.
 */
extern DbStatus db_call(Db *db, const char *statement, const Argument *arguments);

/* Fails with an error of the layer's own. */
extern DbStatus db_fail(Db *db, DbStatus status, const char *hint, const char *format, ...)
	pg_attribute_printf(4, 5);

#endif
