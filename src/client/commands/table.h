/*
 * table.h
 *	  The table of functions that top and diff print.
 */
#ifndef PGPPROF_TABLE_H
#define PGPPROF_TABLE_H

#include "client/commands/statement.h"

/* The column that comes before the figures, from those of pprof_top. */
#define FUNCTION_COLUMN \
	"name || coalesce(' ' || nullif(file, '') || coalesce(':' || nullif(line, 0), ''), '') AS function"

extern void check_table_options(const Options *options);

/* As SQL: the granularity that --lines asks for, and the count for a LIMIT. */
extern const char *table_granularity(const Options *options);
extern const char *table_limit(Statement *statement, const Options *options);

/* Prints the columns after "function", and then that.  A row without one is left out. */
extern void print_table(const PGresult *result);

/* Text from a profile, which must not drive the terminal. */
extern char *printable(const char *text);

#endif
