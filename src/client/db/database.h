/*
 * database.h
 *	  Connecting, and reporting what the server says.
 */
#ifndef PGPPROF_DATABASE_H
#define PGPPROF_DATABASE_H

#include "client/options.h"
#include "libpq-fe.h"

/* Checks the connection options, and asks for a password if they say so. */
extern void database_prepare(const Options *options);

/* Logs why, and returns NULL, if there is no connection or no extension. */
extern PGconn *database_try_connect(const Options *options, bool may_prompt);

/* The same, but exits. */
extern PGconn *database_connect(const Options *options);

/* Logs a failed result, or the connection's error, after "subject: " if there is one. */
extern void database_report(PGconn *connection, const PGresult *result, const char *subject);

/* Whether the data is at fault, so that trying again is of no use. */
extern bool database_refused_data(const PGresult *result);

/* Runs a query with text parameters, and exits if it fails. */
extern PGresult *database_query(PGconn *connection, const char *sql, int count,
								const char *const *values, bool binary_result);

#endif
