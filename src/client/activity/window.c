/*
 * window.c
 *	  Adding up samples of pg_stat_activity, and naming their statements.
 *
 * The text that a session is running only tells its kind of statement, and is not kept.  Nor is a
 * query id written unless the statement is known to be plannable: that of a utility statement is a
 * hash of its literals, against which a reader could try guesses.
 */
#include "postgres_fe.h"

#include "client/activity/sql_text.h"
#include "client/activity/wall_profile.h"
#include "client/activity/window.h"
#include "client/clock.h"
#include "client/tally.h"
#include "client/text.h"

/* Within this, a window starts where the last ended.  The store would add up any that overlap. */
#define MAX_CLOCK_ERROR_NANOSECONDS 1000000000

/* Of the statement "activity". */
typedef enum Column
{
	COLUMN_PID,
	COLUMN_LEADER_PID,
	COLUMN_BACKEND_TYPE,
	COLUMN_DATABASE,
	COLUMN_USER,
	COLUMN_APPLICATION,
	COLUMN_WAIT_EVENT,
	COLUMN_QUERY_ID,
	COLUMN_STATEMENT_KEY,
	COLUMN_QUERY,
	COLUMN_IS_CUT
} Column;

/* Of a key in the tally.  Each is printable, and ends in a newline. */
typedef enum Field
{
	FIELD_BACKEND_TYPE,
	FIELD_DATABASE,
	FIELD_USER,
	FIELD_APPLICATION,
	FIELD_WAIT_EVENT,
	FIELD_COMMAND,
	FIELD_STATEMENT_KEY,
	FIELD_PLANNABLE_ID,
	NFIELDS
} Field;

static void
append_field(StringInfo key, const char *text)
{
	append_printable(key, text, strlen(text));
	appendStringInfoChar(key, '\n');
}

/* A parallel worker shows its leader's id, but may show the text of a statement within that one. */
static int
leader_of(const PGresult *rows, int row)
{
	const char *pid = PQgetvalue(rows, row, COLUMN_LEADER_PID);

	for (int other = 0; *pid != '\0' && other < PQntuples(rows); other++)
		if (strcmp(PQgetvalue(rows, other, COLUMN_PID), pid) == 0)
			return other;
	return row;
}

/* Only a client's session has a text. */
static void
append_statement(Window *window, StringInfo key, const PGresult *rows, int row)
{
	const char *statement = PQgetvalue(rows, row, COLUMN_STATEMENT_KEY);
	bool is_cut = *PQgetvalue(rows, row, COLUMN_IS_CUT) == 't';
	SqlText text = {SQL_UTILITY};

	if (PQgetisnull(rows, row, COLUMN_QUERY))
		strlcpy(text.command, PQgetvalue(rows, row, COLUMN_BACKEND_TYPE), sizeof(text.command));
	else
		text = sql_text_read(PQgetvalue(rows, row, COLUMN_QUERY),
							 is_cut ? SQL_ACTIVITY_START : SQL_ACTIVITY, NULL);
	if (text.kind == SQL_UTILITY)
		statement = "";
	if (*statement != '\0')
		tally_add(&window->statements, statement, 1);
	append_field(key, text.command);
	append_field(key, statement);
	append_field(key, text.kind == SQL_PLANNABLE ? PQgetvalue(rows, row, COLUMN_QUERY_ID) : "");
}

void
window_add(Window *window, const PGresult *rows, int64 nanoseconds)
{
	int64 start = 1000 * now_in_microseconds() - nanoseconds;
	StringInfoData key;

	if (window->duration == 0 && llabs(start - window->start) > MAX_CLOCK_ERROR_NANOSECONDS)
		window->start = start;
	window->duration += nanoseconds;
	initStringInfo(&key);
	for (int row = 0; row < PQntuples(rows); row++)
	{
		resetStringInfo(&key);
		for (int column = COLUMN_BACKEND_TYPE; column <= COLUMN_WAIT_EVENT; column++)
			append_field(&key, PQgetvalue(rows, row, column));
		append_statement(window, &key, rows, leader_of(rows, row));
		tally_add(&window->tally, key.data, nanoseconds);
	}
	pfree(key.data);
}

static void
write_sample(WallProfile *profile, char *const *fields, const json_t *texts, int64 nanoseconds)
{
	const json_t *known = json_object_get(texts, fields[FIELD_STATEMENT_KEY]);
	const char *known_id = json_string_value(json_object_get(known, "query_id"));
	const char *id = known_id != NULL ? known_id : fields[FIELD_PLANNABLE_ID];
	const char *statement = json_string_value(json_object_get(known, "name"));
	char by_id[sizeof("query -9223372036854775808")];

	snprintf(by_id, sizeof(by_id), "query %s", id);
	if (known_id == NULL && *id != '\0')
		statement = by_id;
	else if (statement == NULL)
		statement = fields[FIELD_COMMAND];
	wall_profile_add(profile, &(WallSample){
								  {fields[FIELD_DATABASE], statement, fields[FIELD_WAIT_EVENT]},
								  {{"query_id", id},
								   {"user", fields[FIELD_USER]},
								   {"application", fields[FIELD_APPLICATION]},
								   {"backend_type", fields[FIELD_BACKEND_TYPE]}},
								  nanoseconds,
							  });
}

void
window_write(const Window *window, const json_t *texts, StringInfo file)
{
	WallProfile profile = wall_profile_begin(file, window->start, window->duration);
	const char *key;
	json_t *nanoseconds;

	json_object_foreach(window->tally, key, nanoseconds)
	{
		char *copy = pg_strdup(key);
		char *rest = copy;
		char *fields[NFIELDS];

		for (int i = 0; i < NFIELDS; i++)
			fields[i] = strsep(&rest, "\n");
		write_sample(&profile, fields, texts, json_integer_value(nanoseconds));
		pg_free(copy);
	}
	wall_profile_end(&profile);
}

void
window_clear(Window *window)
{
	json_decref(window->tally);
	json_decref(window->statements);
	*window = (Window){.start = window->start + window->duration};
}
