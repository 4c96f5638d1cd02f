/*
 * result.c
 *	  A result's values, by their columns' names.
 */
#include "postgres_fe.h"

#include "client/db/result.h"

const char *
value_at(const PGresult *result, int row, const char *column)
{
	int number = PQfnumber(result, column);

	return PQgetisnull(result, row, number) ? NULL : PQgetvalue(result, row, number);
}

const char *
first_value(const PGresult *result, const char *column)
{
	return value_at(result, 0, column);
}

bool
is_true(const PGresult *result, const char *column)
{
	const char *value = first_value(result, column);

	return value != NULL && *value == 't';
}
