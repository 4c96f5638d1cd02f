/*
 * sql_text.h
 *	  What may be kept of a statement's text.
 */
#ifndef PGPPROF_SQL_TEXT_H
#define PGPPROF_SQL_TEXT_H

#include "lib/stringinfo.h"

#define MAX_STATEMENT_BYTES 4096
#define UNKNOWN_STATEMENT "(unknown)"

typedef enum SqlSource
{
	SQL_ACTIVITY,		/* all that a session was sent, which may be several statements */
	SQL_ACTIVITY_START, /* the same, cut short */
	SQL_STATISTICS		/* an entry of pg_stat_statements */
} SqlSource;

typedef enum SqlKind
{
	SQL_PLANNABLE, /* its query id does not depend on its literals */
	SQL_UTILITY,
	SQL_UNCERTAIN /* the query id may be of either kind */
} SqlKind;

typedef struct SqlText
{
	SqlKind kind;
	char command[64]; /* only keywords, such as "ALTER ROLE" */
} SqlText;

/*
 * Unless it is NULL, "scrubbed" gets the text on one line, without comments, and with "?" for each
 * literal.  That is safe to keep only of a plannable statement: others take bare words as values.
 */
extern SqlText sql_text_read(const char *text, SqlSource source, StringInfo scrubbed);

#endif
