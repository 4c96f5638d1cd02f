/*
 * symbols.c
 *	  pgpprof symbols.
 *
 * Each binary is one statement, so all of its symbols are stored or none.
 */
#include "postgres_fe.h"

#include "catalog/pg_type_d.h"
#include "client/commands/commands.h"
#include "client/commands/session.h"
#include "client/db/upload.h"
#include "client/log.h"
#include "client/symbols.h"

static const char to_store_sql[] = "SELECT pprof_add_symbols($1::pprof[], $2, $3)";

/* The format's argument is the table.  A binary with no build id is known by its file. */
static const char to_table_sql[] =
	"WITH new AS (SELECT build_id, file, symbols FROM unnest($1::pprof[]) AS symbols, pprof_mappings(symbols)),"
	" binary_id (id) AS (SELECT coalesce(build_id, file) FROM new LIMIT 1),"
	" old AS (DELETE FROM %1$s WHERE $2 AND coalesce(build_id, file) = (TABLE binary_id)),"
	" stored AS (INSERT INTO %1$s (build_id, file, symbols) SELECT * FROM new"
	"  WHERE $2 OR NOT EXISTS (SELECT FROM %1$s AS t WHERE coalesce(t.build_id, t.file) = (TABLE binary_id)) RETURNING 1)"
	" SELECT count(*) FROM stored";

typedef struct Uploader
{
	const Options *options;
	Db db;
	const char *sql;
	int stored;
	int known;
	int failed;
} Uploader;

static void
check_version(Db *db)
{
	PGresult *old =
		session_query(db, "SELECT WHERE to_regproc('pprof_mappings') IS NULL", 0, NULL, false);

	if (PQntuples(old) == 1)
		session_check(db, db_fail(db, DB_REFUSED, "Run ALTER EXTENSION pprof UPDATE.",
								  "symbols need version 1.1 of the extension"));
	PQclear(old);
}

/* Makes the table if it is missing. */
static char *
table_statement(Db *db, const char *table)
{
	const char *values[] = {table, to_table_sql};
	PGresult *commands = session_query(
		db,
		"SELECT format($2, name), CASE WHEN to_regclass($1) IS NULL THEN"
		" format('CREATE TABLE %s (build_id text, file text, symbols pprof NOT NULL)', name) END" FROM_TABLE_NAME,
		2, values, false);
	char *sql = pg_strdup(PQgetvalue(commands, 0, 0));

	if (!PQgetisnull(commands, 0, 1))
		PQclear(session_query(db, PQgetvalue(commands, 0, 1), 0, NULL, false));
	PQclear(commands);
	return sql;
}

static void
upload_symbols(Uploader *uploader, const Symbols *symbols, const char *subject)
{
	const Options *options = uploader->options;
	const char *values[] = {symbols->array.data, options->replace != NULL ? "true" : "false",
							options->store};
	DbArguments arguments = {values, (int[]){symbols->array.len, 0, 0}, (int[]){1, 0, 0}};
	DbRequest request = {.sql = uploader->sql,
						 .nparameters = lengthof(values),
						 .types = (Oid[]){BYTEAARRAYOID, BOOLOID, NAMEOID},
						 .nruns = 1,
						 .runs = &arguments,
						 .generic_plan = true};
	DbStatus status = DB_INTERRUPTED;
	PGresult *result;

	for (int i = 0; i < DB_MAX_INTERRUPTIONS && status == DB_INTERRUPTED; i++)
		status = db_run(&uploader->db, &request, &result);
	if (status != DB_OK)
	{
		log_message(PG_LOG_ERROR, subject, uploader->db.error);
		uploader->failed++;
		if (status == DB_UNAVAILABLE)
			exit(EXIT_FAILURE);
		return;
	}
	if (strcmp(PQgetvalue(result, 0, 0), "0") == 0)
		uploader->known++;
	else
	{
		pg_log_info("%s: %lld ranges, %s lines", subject, (long long) symbols->nranges,
					symbols->has_lines ? "with" : "without");
		uploader->stored++;
	}
	PQclear(result);
}

static void
upload_file(Uploader *uploader, const char *path)
{
	Symbols symbols = {0};

	if (!symbols_add_file(&symbols, path, NULL))
		uploader->failed++;
	else if (symbols.build_id[0] == '\0' && uploader->options->table == NULL)
	{
		pg_log_error("\"%s\" has no build id", path);
		pg_log_error_hint("Link it with --build-id, or give it to pgpprof load --binary.");
		uploader->failed++;
	}
	else
		upload_symbols(uploader, &symbols, path);
	symbols_free(&symbols);
}

/* Some binaries, such as the kernel's, are never found, so that is no failure. */
static void
upload_missing(Uploader *uploader)
{
	char *store = PQescapeIdentifier(uploader->db.connection, uploader->options->store,
									 strlen(uploader->options->store));
	char *sql;
	PGresult *missing;

	if (store == NULL)
		usage_error("--store is not valid text");
	sql = psprintf("SELECT build_id, file FROM %s.missing_symbols ORDER BY 2, 1", store);
	missing = session_query(&uploader->db, sql, 0, NULL, false);
	for (int row = 0; row < PQntuples(missing); row++)
	{
		const char *id = PQgetvalue(missing, row, 0);
		const char *file = PQgetvalue(missing, row, 1);
		char *subject = psprintf("%.*s (%.*s)", quotable_length(file, strlen(file)), file,
								 quotable_length(id, strlen(id)), id);
		Symbols symbols = {0};

		if (symbols_add_build_id(&symbols, id, file))
			upload_symbols(uploader, &symbols, subject);
		else if (symbols.is_stripped)
			pg_log_warning("%s: it is stripped, and no debug file was found", subject);
		else
			pg_log_warning("%s: no symbols were found", subject);
		symbols_free(&symbols);
		pg_free(subject);
	}
	PQclear(missing);
	PQfreemem(store);
	pg_free(sql);
}

int
run_symbols(const Options *options)
{
	Uploader uploader = {.options = options, .sql = to_store_sql};
	char *table_sql = NULL;

	if (options->narguments == 0 && (options->table != NULL || options->replace != NULL))
		usage_error("--%s needs a file", options->table != NULL ? "table" : "replace");
	session_open(&uploader.db, options);
	check_version(&uploader.db);
	if (options->table != NULL)
		uploader.sql = table_sql = table_statement(&uploader.db, options->table);
	if (options->narguments == 0)
		upload_missing(&uploader);
	for (int i = 0; i < options->narguments; i++)
		upload_file(&uploader, options->arguments[i]);
	db_close(&uploader.db);
	pg_free(table_sql);
	pg_log_info("%d stored, %d already there, %d failed", uploader.stored, uploader.known,
				uploader.failed);
	return uploader.failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
