/*
 * statement.h
 *	  The statements in src/client/sql, and their arguments.
 *
 * In those files, a line "-- name: x" starts a statement or a part of one.  There, ":y" stands for
 * the argument of that name, or else for the part of that name.
 */
#ifndef PGPPROF_STATEMENT_H
#define PGPPROF_STATEMENT_H

#include "lib/stringinfo.h"

#define MAX_PARAMETERS 64

typedef enum ArgumentKind
{
	AS_TEXT,   /* a parameter, which may be NULL, of the type that its place gives it */
	AS_BINARY, /* the same in binary, of "size" bytes */
	AS_IDENTIFIER,
	AS_SQL, /* taken as it is */
	AS_PART /* the name of a part, which has the arguments "more" if there are any */
} ArgumentKind;

/* A list ends with one that has no name, and goes on at that one's "more". */
typedef struct Argument
{
	const char *name;
	const char *value;
	ArgumentKind kind;
	size_t size;
	const struct Argument *more;
} Argument;

#define ARGUMENTS(...) ((const Argument[]){__VA_ARGS__, {NULL}})
#define BOOLEAN_TEXT(condition) ((condition) ? "true" : "false")

/* As libpq takes it.  The values are the arguments' own. */
typedef struct Statement
{
	StringInfoData sql;
	bool has_literals;
	int count;
	const char *values[MAX_PARAMETERS];
	int lengths[MAX_PARAMETERS];
	int formats[MAX_PARAMETERS];
} Statement;

/* The caller frees sql.data.  Literals in the place of parameters are only for people to read. */
extern Statement statement_bind(const char *name, const Argument *arguments, bool has_literals);

/* Each gives NULL if there is none of that name. */
extern const char *statement_text(const char *name);
extern const Argument *argument_find(const Argument *arguments, const char *name);

#endif
