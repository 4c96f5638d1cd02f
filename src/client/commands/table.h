/*
 * table.h
 *	  The table of functions that top and diff print.
 */
#ifndef PGPPROF_TABLE_H
#define PGPPROF_TABLE_H

#include "client/commands/session.h"

extern void check_table_options(const Options *options);

/* Prints the columns after "function", and then that.  A row without one is left out. */
extern void print_table(const PGresult *result);

/* Text from a profile, which must not drive the terminal. */
extern char *printable(const char *text);

#endif
