/*
 * database.c
 *	  A connection to a database that has the extension, and requests on it.
 */
#include "postgres_fe.h"

#include "client/db/database.h"

#define UNNAMED_STATEMENT ""
#define OWN_MESSAGE_BYTES 512

/* The extension's schema goes last on the search path.  There is no row if it is missing. */
static const char settings_sql[] =
	"SELECT pg_catalog.set_config('search_path', pg_catalog.concat_ws(', ',"
	"  nullif(pg_catalog.current_setting('search_path'), ''), extnamespace::pg_catalog.regnamespace), true),"
	" pg_catalog.set_config('plan_cache_mode',"
	"  coalesce($1, pg_catalog.current_setting('plan_cache_mode')), true)"
	" FROM pg_catalog.pg_extension WHERE extname OPERATOR(pg_catalog.=) 'pprof'";

bool
db_login_is_well_formed(const DbLogin *login)
{
	const char *name = login->dbname;
	PQconninfoOption *parsed;

	if (name == NULL || (strchr(name, '=') == NULL && strstr(name, "://") == NULL))
		return true;
	parsed = PQconninfoParse(name, NULL);
	if (parsed == NULL)
		return false;
	PQconninfoFree(parsed);
	return true;
}

static void
forget_messages(Db *db)
{
	db_message_free(db->error);
	db_message_free(db->warnings);
	db->error = db->warnings = db->last_warning = NULL;
}

static void
disconnect(Db *db)
{
	PQfinish(db->connection);
	db->connection = NULL;
}

void
db_close(Db *db)
{
	disconnect(db);
	forget_messages(db);
}

/* Takes over the error.  The next try may find another server, so it gets a new connection. */
static DbStatus
fail_with(Db *db, DbStatus status, DbMessage *error)
{
	db_message_free(db->error);
	db->error = error;
	if (status == DB_UNAVAILABLE || PQstatus(db->connection) != CONNECTION_OK)
		disconnect(db);
	return status;
}

DbStatus
db_fail(Db *db, DbStatus status, const char *hint, const char *format, ...)
{
	char text[OWN_MESSAGE_BYTES];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	return fail_with(db, status, db_message_new(text, hint));
}

static void
keep_warning(void *data, const PGresult *notice)
{
	Db *db = data;
	DbMessage *warning = db_message_from_result(notice);

	warning->run = db->run;
	*(db->warnings != NULL ? &db->last_warning->next : &db->warnings) = warning;
	db->last_warning = warning;
}

static bool
send_request(PGconn *connection, const DbRequest *request)
{
	const char *plan_mode = request->generic_plan ? "force_generic_plan" : NULL;
	bool sent = PQenterPipelineMode(connection) &&
				PQsendQueryParams(connection, settings_sql, 1, NULL, &plan_mode, NULL, NULL, 0) &&
				PQsendPrepare(connection, UNNAMED_STATEMENT, request->sql, request->nparameters,
							  request->types);

	for (int i = 0; sent && i < request->nruns; i++)
		sent = PQsendQueryPrepared(connection, UNNAMED_STATEMENT, request->nparameters,
								   request->runs[i].values, request->runs[i].lengths,
								   request->runs[i].formats, request->binary_results);
	return sent && PQpipelineSync(connection);
}

/*
 * Reads the answers to the settings, the statement's text and its runs, and
 * returns the first error.  The commit may still fail after the last run.
 */
static DbMessage *
read_answers(Db *db, const DbRequest *request, PGresult **results, bool *has_extension)
{
	const int settings_answer = -2;
	DbMessage *error = NULL;
	bool synced = false;

	for (int answer = settings_answer; !synced && PQstatus(db->connection) == CONNECTION_OK;)
	{
		PGresult *result;

		db->run = Max(0, Min(answer, request->nruns - 1));
		result = PQgetResult(db->connection);
		if (result == NULL)
			continue;
		synced = PQresultStatus(result) == PGRES_PIPELINE_SYNC;
		if (PQresultStatus(result) == PGRES_FATAL_ERROR && error == NULL)
			error = db_message_from_result(result);
		else if (answer == settings_answer)
			*has_extension = PQntuples(result) == 1;
		if (answer >= 0 && answer < request->nruns)
			results[answer] = result;
		else
			PQclear(result);
		answer++;
	}
	if (!PQexitPipelineMode(db->connection) || !synced)
	{
		if (error == NULL)
			error = db_message_new(PQerrorMessage(db->connection), NULL);
		disconnect(db);
	}
	return error;
}

static DbStatus
exchange(Db *db, const DbRequest *request, PGresult **results)
{
	bool has_extension = true;
	DbMessage *error;

	forget_messages(db);
	for (int i = 0; i < request->nruns; i++)
		results[i] = NULL;
	if (send_request(db->connection, request))
		error = read_answers(db, request, results, &has_extension);
	else
	{
		error = db_message_new(PQerrorMessage(db->connection), NULL);
		disconnect(db);
	}
	if (error == NULL && has_extension)
		return DB_OK;

	for (int i = 0; i < request->nruns; i++)
		PQclear(results[i]);
	if (has_extension)
		return fail_with(db, db_classify(error), error);
	db_message_free(error);
	return db_fail(db, DB_UNAVAILABLE,
				   "Run CREATE EXTENSION pprof; SELECT pprof_create_store(); there.",
				   "database \"%s\" does not have the pprof extension", PQdb(db->connection));
}

DbStatus
db_run(Db *db, const DbRequest *request, PGresult **results)
{
	DbStatus status = db_connect(db);

	return status == DB_OK ? exchange(db, request, results) : status;
}

DbStatus
db_query(Db *db, const char *sql, int count, const char *const *values, bool binary_result,
		 PGresult **result)
{
	DbRequest request = {.sql = sql,
						 .nparameters = count,
						 .nruns = 1,
						 .runs = &(DbArguments){values},
						 .binary_results = binary_result};

	return db_run(db, &request, result);
}

/* The connection string comes last, so that it wins, as in psql. */
static PGconn *
open_connection(const DbLogin *login)
{
	const char *keywords[] = {"host",
							  "port",
							  "user",
							  "password",
							  "connect_timeout",
							  "fallback_application_name",
							  "dbname",
							  "client_encoding",
							  NULL};
	const char *values[] = {login->host,
							login->port,
							login->user,
							login->password,
							getenv("PGCONNECT_TIMEOUT") == NULL ? "10" : NULL,
							"pgpprof",
							login->dbname,
							"UTF8",
							NULL};

	return PQconnectdbParams(keywords, values, true);
}

DbStatus
db_connect(Db *db)
{
	if (db->connection != NULL)
		return DB_OK;
	forget_messages(db);
	db->connection = open_connection(&db->login);
	db->needs_password = PQconnectionNeedsPassword(db->connection);
	if (PQstatus(db->connection) != CONNECTION_OK)
		return fail_with(db, DB_UNAVAILABLE, db_message_new(PQerrorMessage(db->connection), NULL));
	PQsetNoticeReceiver(db->connection, keep_warning, db);

	/* An empty request finds the extension, and the server behind a pooler. */
	if (exchange(db, &(DbRequest){.sql = ""}, NULL) == DB_OK)
		return DB_OK;
	disconnect(db);
	return DB_UNAVAILABLE;
}
