/*
 * statement.h
 *	  A statement whose :names stand for the parameters of a request's URL.
 */
#ifndef PGPPROF_SERVER_STATEMENT_H
#define PGPPROF_SERVER_STATEMENT_H

#include "client/server/request.h"

#define MAX_STATEMENT_VALUES 32

typedef struct Statement
{
	StringInfoData sql;	  /* with $1 and so on */
	StringInfoData shown; /* the same with literals, to paste into psql */
	const char *values[MAX_STATEMENT_VALUES];
	int nvalues;
} Statement;

/*
 * A parameter that the URL lacks is NULL.  Two names are the server's own: ":schema" is the store
 * as an identifier, and ":store" is a function's last argument with its comma, if it needs one.
 */
extern Statement statement_bind(const char *pattern, const Request *request);

extern void statement_free(Statement *statement);

#endif
