/*
 * upload.c
 *	  The statements that take a file.
 */
#include "postgres_fe.h"

#include "catalog/pg_type_d.h"
#include "client/db/upload.h"

#define TIME_OF_PROFILE "coalesce(pprof_time(profile), timestamptz 'epoch' + $2 * interval '1 us')"

/* OFFSET 0 keeps the planner from converting the file once for each use of it. */
#define FILE_ROW \
	"(SELECT profile, $3 AS labels, " TIME_OF_PROFILE " AS at" \
	" FROM (SELECT pprof_import($1) AS profile OFFSET 0) AS converted) AS file"

/*
 * The given labels win, except that the profiles of one file keep their types.  A lone one
 * gets no label for a type that pprof_type tells, so a table has what release 1.0 gave it.
 */
static const char file_rows[] =
	"(SELECT CASE WHEN $11 IS NULL OR pprof_duration(profile) IS NOT NULL THEN profile"
	"  ELSE pprof_set_duration(profile, $11 * interval '1 s') END AS profile,"
	" CASE WHEN is_one_of_several THEN own || $3 || jsonb_strip_nulls(jsonb_build_object('__name__', own -> '__name__'))"
	"  WHEN own ->> '__name__' = pprof_type(profile) THEN own - '__name__' || $3"
	"  ELSE own || $3 END AS labels, " TIME_OF_PROFILE " AS at"
	" FROM (SELECT labels AS own, count(*) OVER () > 1 AS is_one_of_several,"
	"  pprof_symbolize_with(CASE WHEN $8 IS NOT NULL AND (pprof_info(profile)).sample_types = '{samples}' AND pprof_type(profile) = 'samples'"
	"  THEN pprof_retype(profile, $8, $9, $10) ELSE profile END, $12::pprof[]) AS profile"
	"  FROM pprof_import_all($1, $7) OFFSET 0) AS converted OFFSET 0) AS file";

/* Where Go's /profile gives CPU time, Node's gives wall time. */
#define INGEST_RESPONSE \
	"pprof_ingest(profile, CASE WHEN $3 ->> '__name__' = 'process_cpu' AND pprof_type(profile) = 'wall'" \
	" THEN $3 || '{\"__name__\": \"wall\"}' ELSE $3 END, at, $4, $6)"

static const Oid parameter_types[] = {BYTEAOID, INT8OID, JSONBOID,	BOOLOID,
									  TEXTOID,	NAMEOID, TEXTOID,	TEXTOID,
									  TEXTOID,	INT8OID, FLOAT8OID, BYTEAARRAYOID};

/* Only the file, which is first, and the symbols are sent in binary. */
#define SYMBOLS_PARAMETER 11
static const int parameter_formats[lengthof(parameter_types)] = {1, [SYMBOLS_PARAMETER] = 1};

typedef struct Parameters
{
	const char *values[lengthof(parameter_types)];
	int lengths[lengthof(parameter_types)];
	char time[sizeof("-9223372036854775808")];
} Parameters;

const char upload_any_response_sql[] = "SELECT " INGEST_RESPONSE " FROM " FILE_ROW;

/* Folded text says neither what it counts nor when. */
const char upload_response_sql[] =
	"SELECT CASE WHEN pprof_type(profile) = 'samples' AND pprof_time(profile) IS NULL"
	" THEN " CppAsString2(UPLOAD_IS_FOLDED) " ELSE " INGEST_RESPONSE " END FROM " FILE_ROW;

DbStatus
upload_rows_sql(Db *db, const Reading *reading, const char **rows)
{
	PGresult *result;
	DbStatus status = db_query(db, "SELECT WHERE to_regproc('pprof_import_all') IS NOT NULL", 0,
							   NULL, false, &result);

	if (status != DB_OK)
		return status;
	*rows = PQntuples(result) == 1 ? file_rows : FILE_ROW;
	PQclear(result);
	if (*rows != file_rows && (reading->format != NULL || reading->sample_type != NULL ||
							   reading->seconds != NULL || reading->symbols != NULL))
		return db_fail(db, DB_REFUSED, "Run ALTER EXTENSION pprof UPDATE.",
					   "these options need version 1.1 of the extension");
	return DB_OK;
}

char *
upload_to_store_sql(const char *rows)
{
	return psprintf("SELECT coalesce(sum(pprof_ingest(profile, labels, at, $4, $6)), 0) FROM %s",
					rows);
}

char *
upload_time_sql(const char *rows)
{
	return psprintf("SELECT coalesce(extract(epoch FROM min(at)) * 1000000, 0)::bigint FROM %s",
					rows);
}

static DbStatus
create_table_if_missing(Db *db, const char *table)
{
	PGresult *commands;
	DbStatus status = db_query(
		db,
		"SELECT format('CREATE TABLE %s (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, file text,"
		" taken_at timestamptz NOT NULL, labels jsonb NOT NULL, profile pprof NOT NULL)', name),"
		" format('CREATE INDEX ON %s (taken_at)', name)" FROM_TABLE_NAME
		" WHERE to_regclass($1) IS NULL",
		1, &table, false, &commands);

	if (status != DB_OK)
		return status;
	for (int i = 0; status == DB_OK && PQntuples(commands) == 1 && i < PQnfields(commands); i++)
	{
		PGresult *result;

		status = db_query(db, PQgetvalue(commands, 0, i), 0, NULL, false, &result);
		if (status == DB_OK)
			PQclear(result);
	}
	PQclear(commands);
	return status;
}

/*
 * Fills the columns that it knows by type and name.  A repeat has the same
 * time and labels, where those are kept, and an equal profile; the cheap tests
 * come first.
 */
DbStatus
upload_to_table_sql(Db *db, const char *rows, const char *table, char **sql)
{
	const char *values[] = {table, rows};
	DbStatus status = create_table_if_missing(db, table);
	PGresult *result;

	if (status != DB_OK)
		return status;
	status = db_query(
		db,
		"SELECT format('WITH stored AS (INSERT INTO %1$s (%2$s) SELECT %3$s FROM %5$s"
		" WHERE NOT EXISTS (SELECT FROM %1$s AS t WHERE %4$s OFFSET 0) RETURNING 1) SELECT count(*) FROM stored',"
		" $1::regclass, string_agg(quote_ident(attname), ', ' ORDER BY attnum), string_agg(value, ', ' ORDER BY attnum),"
		" string_agg(format(test, attname), ' AND '), $2::text)"
		" FROM pg_attribute JOIN (VALUES"
		"  ('pprof'::regtype, '', 'file.profile', 'pprof_time(t.%1$I) IS NOT DISTINCT FROM pprof_time(file.profile)"
		" AND pprof_total(t.%1$I) = pprof_total(file.profile) AND t.%1$I = file.profile'),"
		"  ('timestamptz', '^(taken_at|at|time)$', 'file.at', 't.%I = file.at'),"
		"  ('jsonb', '^labels$', 'file.labels', 't.%I = file.labels'),"
		"  ('text', '^(file|filename|name|path)$', '$5', NULL)) AS known (type, pattern, value, test)"
		" ON atttypid = type AND attname ~ pattern"
		" WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''"
		" HAVING count(*) FILTER (WHERE value = 'file.profile') = 1",
		2, values, false, &result);
	if (status != DB_OK)
		return status;
	if (PQntuples(result) == 1)
		*sql = pg_strdup(PQgetvalue(result, 0, 0));
	else
		status = db_fail(db, DB_REFUSED, NULL,
						 "table %s must have exactly one column of type pprof", table);
	PQclear(result);
	return status;
}

static DbArguments
bind_upload(const Upload *upload, Parameters *parameters)
{
	const Reading *reading = &upload->reading;

	*parameters =
		(Parameters){.values = {upload->bytes, parameters->time, upload->labels, upload->cumulative,
								upload->name, upload->store, reading->format, reading->sample_type,
								reading->unit, reading->period, reading->seconds, reading->symbols},
					 .lengths = {(int) upload->size, [SYMBOLS_PARAMETER] = reading->symbols_size}};
	snprintf(parameters->time, sizeof(parameters->time), INT64_FORMAT, upload->microseconds);
	return (DbArguments){parameters->values, parameters->lengths, parameter_formats};
}

/* A custom plan would convert the file while it plans, and again on every plan. */
DbStatus
upload_run(Db *db, const char *sql, const Upload *const *uploads, int count, int64 *answers)
{
	Parameters *parameters = pg_malloc(sizeof(Parameters) * count);
	DbArguments *runs = pg_malloc(sizeof(DbArguments) * count);
	PGresult **results = pg_malloc(sizeof(PGresult *) * count);
	DbRequest request = {.sql = sql,
						 .nparameters = lengthof(parameter_types),
						 .types = parameter_types,
						 .nruns = count,
						 .runs = runs,
						 .generic_plan = true};
	DbStatus status;

	for (int i = 0; i < count; i++)
		runs[i] = bind_upload(uploads[i], &parameters[i]);
	status = db_run(db, &request, results);
	for (int i = 0; status == DB_OK && i < count; i++)
	{
		answers[i] = strtoll(PQgetvalue(results[i], 0, 0), NULL, 10);
		PQclear(results[i]);
	}
	pg_free(results);
	pg_free(runs);
	pg_free(parameters);
	return status;
}
