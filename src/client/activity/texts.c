/*
 * texts.c
 *	  A cache of statements' texts, since each reading of pg_stat_statements reads them all.
 */
#include "postgres_fe.h"

#include "client/activity/sql_text.h"
#include "client/activity/texts.h"

/* As many as pg_stat_statements keeps by default. */
#define MAX_TEXTS 5000

/* Of the statement "statement_texts". */
typedef enum Column
{
	COLUMN_STATEMENT_KEY,
	COLUMN_QUERY_ID,
	COLUMN_QUERY
} Column;

DbStatus
texts_fetch(Db *db, const char *schema, const json_t *texts, json_t *wanted, PGresult **rows)
{
	DbStatus status = DB_OK;
	StringInfoData keys;
	const char *key;
	json_t *unused;

	initStringInfo(&keys);
	json_object_foreach(wanted, key, unused)
		if (json_object_get(texts, key) == NULL)
			appendStringInfo(&keys, "%s%s", keys.len > 0 ? "," : "", key);
	if (keys.len > 0)
	{
		const Argument *arguments = ARGUMENTS({"schema", schema, AS_SQL}, {"keys", keys.data});

		status = db_run(db, &(DbRequest){"statement_texts", 1, &arguments, .binary_results = true},
						rows);
	}
	if (keys.len == 0 || status != DB_OK)
		*rows = NULL;
	pfree(keys.data);
	return status;
}

/* A statement within EXPLAIN or the like may have a second entry, with the outer one's text. */
static void
add_text(json_t *texts, const char *key, const char *id, const char *query)
{
	StringInfoData scrubbed;
	SqlText text;

	initStringInfo(&scrubbed);
	text = sql_text_read(query, SQL_STATISTICS, &scrubbed);
	if (text.kind == SQL_PLANNABLE)
		json_object_set_new(texts, key, json_pack("{ssss}", "name", scrubbed.data, "query_id", id));
	else if (json_object_get(texts, key) == NULL)
		json_object_set_new(texts, key, json_pack("{ss}", "name", text.command));
	pfree(scrubbed.data);
}

void
texts_add(json_t *texts, const json_t *wanted, const PGresult *rows)
{
	const char *key;
	json_t *unused;
	void *next;

	if (json_object_size(texts) > MAX_TEXTS)
		json_object_foreach_safe(texts, next, key, unused)
			if (json_object_get(wanted, key) == NULL)
				json_object_del(texts, key);
	for (int row = 0; row < PQntuples(rows); row++)
		add_text(texts, PQgetvalue(rows, row, COLUMN_STATEMENT_KEY),
				 PQgetvalue(rows, row, COLUMN_QUERY_ID), PQgetvalue(rows, row, COLUMN_QUERY));
}
