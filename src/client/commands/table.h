/*
 * table.h
 *	  The table of functions that top, diff and changes print.
 */
#ifndef PGPPROF_TABLE_H
#define PGPPROF_TABLE_H

#include "client/commands/session.h"

/* The rows of a group follow each other, and have the same "place". */
extern bool starts_group(const PGresult *result, int row);

/* For each group, prints its "title" if it has one, and a table: the columns after "function", and
 * then that.  A row without one is left out. */
extern void print_table(const PGresult *result, const Options *options);

/* The same; or with --json, the "json" of each group's first row. */
extern void print_report(const PGresult *result, const Options *options);

#endif
