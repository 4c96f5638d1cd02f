/*
 * statement.c
 *	  Writing a statement twice: to be run, and to be read.
 */
#include "postgres_fe.h"

#include "client/server/statement.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz_"

static void
append_quoted(StringInfo sql, const char *text, char quote, bool doubles_backslashes)
{
	appendStringInfoChar(sql, quote);
	for (; *text != '\0'; text++)
	{
		if (*text == quote || (*text == '\\' && doubles_backslashes))
			appendStringInfoChar(sql, *text);
		appendStringInfoChar(sql, *text);
	}
	appendStringInfoChar(sql, quote);
}

/* As quote_nullable does it.  Only people run this text: the server sends parameters. */
static void
append_value(Statement *statement, const char *value)
{
	if (statement->nvalues == MAX_STATEMENT_VALUES)
		abort();
	statement->values[statement->nvalues++] = value;
	appendStringInfo(&statement->sql, "$%d", statement->nvalues);
	if (value == NULL || strchr(value, '\\') != NULL)
		appendStringInfoString(&statement->shown, value == NULL ? "NULL" : "E");
	if (value != NULL)
		append_quoted(&statement->shown, value, '\'', true);
}

static void
append_text(Statement *statement, const char *text, size_t size)
{
	appendBinaryStringInfo(&statement->sql, text, (int) size);
	appendBinaryStringInfo(&statement->shown, text, (int) size);
}

static void
append_named(Statement *statement, const char *name, const Request *request)
{
	static const char store_argument[] = ", store => ";

	if (strcmp(name, "schema") == 0)
	{
		append_quoted(&statement->sql, server.store, '"', false);
		append_quoted(&statement->shown, server.store, '"', false);
	}
	else if (strcmp(name, "store") != 0)
		append_value(statement,
					 MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name));
	else if (strcmp(server.store, "profiles") != 0)
	{
		append_text(statement, store_argument, strlen(store_argument));
		append_value(statement, server.store);
	}
}

Statement
statement_bind(const char *pattern, const Request *request)
{
	Statement statement = {0};

	initStringInfo(&statement.sql);
	initStringInfo(&statement.shown);
	for (const char *colon; (colon = strchr(pattern, ':')) != NULL;)
	{
		char *name = pnstrdup(colon + 1, strspn(colon + 1, NAME_CHARACTERS));

		append_text(&statement, pattern, colon - pattern);
		append_named(&statement, name, request);
		pattern = colon + 1 + strlen(name);
		pfree(name);
	}
	append_text(&statement, pattern, strlen(pattern));
	return statement;
}

void
statement_free(Statement *statement)
{
	pfree(statement->sql.data);
	pfree(statement->shown.data);
}
