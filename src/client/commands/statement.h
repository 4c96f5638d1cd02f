/*
 * statement.h
 *	  The parameters of a query that is put together from parts.
 */
#ifndef PGPPROF_STATEMENT_H
#define PGPPROF_STATEMENT_H

#include "client/commands/session.h"

/* It starts as all zeros but for the database. */
typedef struct Statement
{
	Db *db;
	const char **values;
	int count;
} Statement;

/* Adds a value, which may be NULL, and gives its place in the query: "$3::bigint". */
extern const char *statement_parameter(Statement *statement, const char *value, const char *type);

/* As db_query, but the query need not use every parameter. */
extern DbStatus statement_try(const Statement *statement, const char *sql, PGresult **result);

/* Logs the messages, and exits if it fails. */
extern PGresult *statement_run(const Statement *statement, const char *sql);

/* A user's query in parentheses, though it may end in a semicolon or a comment. */
extern char *as_subquery(const char *sql);

/* A column of the first row, or NULL. */
extern const char *first_value(const PGresult *result, const char *column);

#endif
