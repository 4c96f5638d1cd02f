/*
 * session.h
 *	  The database as a command uses it: with prompts, and exiting on a failure.
 */
#ifndef PGPPROF_SESSION_H
#define PGPPROF_SESSION_H

#include "client/db/database.h"
#include "client/db/result.h"
#include "client/options.h"

/* As the options give it, with no password. */
extern DbLogin session_login(const Options *options);

/* For a command that keeps running: this is its only time to ask for a password.  The database need
 * not be there yet. */
extern DbLogin session_lasting_login(const Options *options);

/* Asks for a password if it must and may, and keeps that in the login.  Exits if it fails. */
extern void session_open(Db *db, const Options *options);

/* Logs the messages of the call that gave this status, and exits if it failed. */
extern void session_check(const Db *db, DbStatus status);

/* Runs a statement once, and exits if it fails. */
extern PGresult *session_query(Db *db, const char *statement, const Argument *arguments);

/* The table's name as SQL, which the caller frees.  "creation" makes it if it is missing, and
 * "indexing" then runs too, unless it is NULL. */
extern char *session_table(Db *db, const char *table, const char *creation, const char *indexing);

#endif
