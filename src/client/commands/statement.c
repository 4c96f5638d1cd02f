/*
 * statement.c
 *	  The parameters of a query that is put together from parts.
 */
#include "postgres_fe.h"

#include "catalog/pg_type_d.h"
#include "client/commands/statement.h"

const char *
statement_parameter(Statement *statement, const char *value, const char *type)
{
	statement->values = pg_realloc(statement->values, sizeof(char *) * (statement->count + 1));
	statement->values[statement->count++] = value;
	return psprintf("$%d::%s", statement->count, type);
}

DbStatus
statement_try(const Statement *statement, const char *sql, PGresult **result)
{
	Oid *types = pg_malloc(sizeof(Oid) * statement->count);
	DbRequest request = {sql, statement->count, types, 1, &(DbArguments){statement->values}};
	DbStatus status;

	for (int i = 0; i < statement->count; i++)
		types[i] = TEXTOID;
	status = db_run(statement->db, &request, result);
	pg_free(types);
	return status;
}

PGresult *
statement_run(const Statement *statement, const char *sql)
{
	PGresult *result;

	session_check(statement->db, statement_try(statement, sql, &result));
	return result;
}

char *
as_subquery(const char *sql)
{
	int length = (int) strlen(sql);

	while (length > 0 && strchr("; \t\r\n", sql[length - 1]) != NULL)
		length--;
	return psprintf("(%.*s\n)", length, sql);
}

const char *
first_value(const PGresult *result, const char *column)
{
	int number = PQfnumber(result, column);

	return PQgetisnull(result, 0, number) ? NULL : PQgetvalue(result, 0, number);
}
