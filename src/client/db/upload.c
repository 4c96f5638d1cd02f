/*
 * upload.c
 *	  The statements that take a file.
 */
#include "postgres_fe.h"

#include "catalog/pg_type_d.h"
#include "client/db/upload.h"
#include "common/logging.h"

#define STATEMENT_NAME ""

/* OFFSET 0 keeps the planner from converting the file once for each use of it. */
#define FILE_ROW \
	"(SELECT profile, coalesce(pprof_time(profile), timestamptz 'epoch' + $2 * interval '1 us') AS at" \
	" FROM (SELECT pprof_import($1) AS profile OFFSET 0) AS converted) AS file"

static const Oid parameter_types[] = {BYTEAOID, INT8OID, JSONBOID, BOOLOID, TEXTOID, NAMEOID};

char *
upload_to_store_sql(void)
{
	return pg_strdup("SELECT pprof_ingest(profile, $3, at, $4, $6) FROM " FILE_ROW);
}

char *
upload_time_sql(void)
{
	return pg_strdup("SELECT (extract(epoch FROM at) * 1000000)::bigint FROM " FILE_ROW);
}

static void
create_table_if_missing(PGconn *connection, const char *table)
{
	PGresult *result = database_query(
		connection,
		"SELECT format('CREATE TABLE %s (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, file text,"
		" taken_at timestamptz NOT NULL, labels jsonb NOT NULL, profile pprof NOT NULL)', name),"
		" format('CREATE INDEX ON %s (taken_at)', name)"
		" FROM (SELECT string_agg(quote_ident(part), '.') FROM unnest(parse_ident($1)) AS part) AS t (name)"
		" WHERE to_regclass($1) IS NULL",
		1, &table, false);

	for (int column = 0; PQntuples(result) == 1 && column < PQnfields(result); column++)
		PQclear(database_query(connection, PQgetvalue(result, 0, column), 0, NULL, false));
	PQclear(result);
}

/*
 * Fills the columns that it knows by type and name.  A repeat has the same
 * time and labels, where those are kept, and an equal profile; the cheap tests
 * come first.
 */
char *
upload_to_table_sql(PGconn *connection, const char *table)
{
	const char *values[] = {table, FILE_ROW};
	PGresult *result;
	char *sql;

	create_table_if_missing(connection, table);
	result = database_query(
		connection,
		"SELECT format('WITH stored AS (INSERT INTO %1$s (%2$s) SELECT %3$s FROM %5$s"
		" WHERE NOT EXISTS (SELECT FROM %1$s AS t WHERE %4$s OFFSET 0) RETURNING 1) SELECT count(*) FROM stored',"
		" $1::regclass, string_agg(quote_ident(attname), ', ' ORDER BY attnum), string_agg(value, ', ' ORDER BY attnum),"
		" string_agg(format(test, attname), ' AND '), $2::text)"
		" FROM pg_attribute JOIN (VALUES"
		"  ('pprof'::regtype, '', 'file.profile', 'pprof_time(t.%1$I) IS NOT DISTINCT FROM pprof_time(file.profile)"
		" AND pprof_total(t.%1$I) = pprof_total(file.profile) AND t.%1$I = file.profile'),"
		"  ('timestamptz', '^(taken_at|at|time)$', 'file.at', 't.%I = file.at'),"
		"  ('jsonb', '^labels$', '$3', 't.%I = $3'),"
		"  ('text', '^(file|filename|name|path)$', '$5', NULL)) AS known (type, pattern, value, test)"
		" ON atttypid = type AND attname ~ pattern"
		" WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''"
		" HAVING count(*) FILTER (WHERE value = 'file.profile') = 1",
		2, values, false);
	if (PQntuples(result) != 1)
		pg_fatal("table %s must have exactly one column of type pprof", table);
	sql = pg_strdup(PQgetvalue(result, 0, 0));
	PQclear(result);
	return sql;
}

bool
upload_prepare(PGconn *connection, const char *sql)
{
	/* A custom plan would convert the file while it plans, and again on every plan. */
	PGresult *result = PQexec(connection, "SET plan_cache_mode = force_generic_plan");
	bool prepared = PQresultStatus(result) == PGRES_COMMAND_OK;

	if (prepared)
	{
		PQclear(result);
		result =
			PQprepare(connection, STATEMENT_NAME, sql, lengthof(parameter_types), parameter_types);
		prepared = PQresultStatus(result) == PGRES_COMMAND_OK;
	}
	if (!prepared)
		database_report(connection, result, NULL);
	PQclear(result);
	return prepared;
}

bool
upload_send(PGconn *connection, const Upload *upload, const char *store)
{
	char time[sizeof("-9223372036854775808")];
	const char *values[lengthof(parameter_types)] = {
		upload->bytes, time, upload->labels, upload->cumulative, upload->name, store};
	int lengths[lengthof(parameter_types)] = {(int) upload->size};
	int formats[lengthof(parameter_types)] = {1};

	snprintf(time, sizeof(time), INT64_FORMAT, upload->microseconds);
	return PQsendQueryPrepared(connection, STATEMENT_NAME, lengthof(values), values, lengths,
							   formats, 0);
}
