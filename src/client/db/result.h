/*
 * result.h
 *	  A result's values, by their columns' names.
 */
#ifndef PGPPROF_RESULT_H
#define PGPPROF_RESULT_H

#include "libpq-fe.h"

/* SQL's NULL is C's. */
extern const char *value_at(const PGresult *result, int row, const char *column);

/* In the first row. */
extern const char *first_value(const PGresult *result, const char *column);
extern bool is_true(const PGresult *result, const char *column);

#endif
