/*
 * table.h
 *	  The table of functions that top, diff and changes print.
 */
#ifndef PGPPROF_TABLE_H
#define PGPPROF_TABLE_H

#include "client/commands/session.h"

extern void check_table_options(const Options *options);
extern void check_gate_option(const Options *options);

/* NaN unless the text is digits, with or without a fraction. */
extern double plain_number(const char *text);

/* The rows of a group follow each other, and have the same "place". */
extern bool starts_group(const PGresult *result, int row);

/* For each group, prints its "title" if it has one, and a table: the columns after "function", and
 * then that.  A row without one is left out. */
extern void print_table(const PGresult *result, const Options *options);

/* Prints the "json" of each group's first row. */
extern void print_json(const PGresult *result, const Options *options);

/* Text from a profile, which must not drive the terminal. */
extern char *printable(const char *text);

#endif
