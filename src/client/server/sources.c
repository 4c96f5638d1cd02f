/*
 * sources.c
 *	  The rows of /api/source.  The file's name is the database's, which gives it only to a visitor
 *	  who may see a profile that has it.
 */
#include "postgres_fe.h"

#include "client/server/server.h"
#include "client/server/sources.h"
#include "client/source/source.h"

static int
line_number(const char *text, int otherwise)
{
	long long number = text != NULL ? strtoll(text, NULL, 10) : otherwise;

	return (int) Max(1, Min(number, PG_INT32_MAX));
}

void
append_source_rows(StringInfo answer, const char *rows, const char *first, const char *last)
{
	json_t *named = json_loads(rows, 0, NULL);
	json_t *described = json_array();
	char *text;

	if (json_array_size(named) > 0)
		json_array_append_new(
			described, source_describe(server.sources, server.nsources, json_array_get(named, 0),
									   line_number(first, 1), line_number(last, PG_INT32_MAX)));
	text = json_dumps(described, JSON_COMPACT);
	appendStringInfoString(answer, text);
	free(text);
	json_decref(described);
	json_decref(named);
}
