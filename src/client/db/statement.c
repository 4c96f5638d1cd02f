/*
 * statement.c
 *	  Putting a statement together from its parts and its arguments.
 */
#include "postgres_fe.h"

#include "client/db/statement.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz_"

static const struct
{
	const char *name;
	const char *text;
} parts[] = {
#include "src/client/sql.inc"
};

const char *
statement_text(const char *name)
{
	for (size_t i = 0; i < lengthof(parts); i++)
		if (strcmp(parts[i].name, name) == 0)
			return parts[i].text;
	return NULL;
}

const Argument *
argument_find(const Argument *arguments, const char *name)
{
	while (arguments != NULL && (arguments->name == NULL || strcmp(arguments->name, name) != 0))
		arguments = arguments->name != NULL ? arguments + 1 : arguments->more;
	return arguments;
}

/* As quote_literal and quote_ident do it.  libpq's would need a connection. */
static void
append_quoted(StringInfo sql, const char *text, char quote)
{
	bool has_escapes = quote == '\'' && strchr(text, '\\') != NULL;

	appendStringInfo(sql, "%s%c", has_escapes ? "E" : "", quote);
	for (; *text != '\0'; text++)
	{
		if (*text == quote || (*text == '\\' && has_escapes))
			appendStringInfoChar(sql, *text);
		appendStringInfoChar(sql, *text);
	}
	appendStringInfoChar(sql, quote);
}

static void
append_argument(Statement *statement, const Argument *argument)
{
	if (argument->kind == AS_IDENTIFIER)
		append_quoted(&statement->sql, argument->value, '"');
	else if (argument->kind == AS_SQL)
		appendStringInfoString(&statement->sql, argument->value);
	else if (statement->has_literals && argument->value == NULL)
		appendStringInfoString(&statement->sql, "NULL");
	else if (statement->has_literals)
		append_quoted(&statement->sql, argument->value, '\'');
	else if (statement->count == MAX_PARAMETERS)
		abort();
	else
	{
		statement->values[statement->count] = argument->value;
		statement->lengths[statement->count] = (int) argument->size;
		statement->formats[statement->count] = argument->kind == AS_BINARY;
		appendStringInfo(&statement->sql, "$%d", ++statement->count);
	}
}

/* NOLINTBEGIN(misc-no-recursion): no part contains itself */
static void
append_part(Statement *statement, const char *part, const Argument *arguments)
{
	const char *text = statement_text(part);

	if (text == NULL)
		abort();
	for (const char *next = text; *next != '\0'; next++)
	{
		bool is_cast = next > text && next[-1] == ':';
		size_t length = *next == ':' && !is_cast ? strspn(next + 1, NAME_CHARACTERS) : 0;
		const Argument *argument;
		char *name;

		if (length == 0)
		{
			appendStringInfoCharMacro(&statement->sql, *next);
			continue;
		}
		name = pnstrdup(next + 1, length);
		argument = argument_find(arguments, name);
		if (argument == NULL)
			append_part(statement, name, arguments);
		else if (argument->kind == AS_PART)
			append_part(statement, argument->value,
						argument->more != NULL ? argument->more : arguments);
		else
			append_argument(statement, argument);
		pfree(name);
		next += length;
	}
}

/* NOLINTEND(misc-no-recursion) */

Statement
statement_bind(const char *name, const Argument *arguments, bool has_literals)
{
	Statement statement = {.has_literals = has_literals};

	initStringInfo(&statement.sql);
	append_part(&statement, name, arguments);
	return statement;
}
