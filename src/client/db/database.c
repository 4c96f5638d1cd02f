/*
 * database.c
 *	  A connection to a database that has the extension, and requests on it.
 */
#include "postgres_fe.h"

#include <poll.h>

#include "client/db/database.h"

#define UNNAMED_STATEMENT ""
#define OWN_MESSAGE_BYTES 512
#define PATIENCE_CHECK_MS 100

/* What a request's settings found. */
typedef enum Extension
{
	EXTENSION_USABLE,
	EXTENSION_MISSING,
	EXTENSION_OUTDATED
} Extension;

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

/* The runs differ only in their parameters, so the first one's text serves them all. */
static bool
send_runs(PGconn *connection, const DbRequest *request)
{
	bool sent = true;

	for (int i = 0; sent && i < request->nruns; i++)
	{
		Statement run = statement_bind(request->statement, request->runs[i], false);

		sent = (i > 0 ||
				PQsendPrepare(connection, UNNAMED_STATEMENT, run.sql.data, run.count, NULL)) &&
			   PQsendQueryPrepared(connection, UNNAMED_STATEMENT, run.count, run.values,
								   run.lengths, run.formats, request->binary_results);
		pfree(run.sql.data);
	}
	return sent;
}

/* The statements that come before a request's own.  The first says how the extension is. */
static const char *const *
prologue(const Db *db)
{
	static const char *const for_store[] = {"settings", "check_library", NULL};
	static const char *const for_monitored[] = {"monitored_settings", NULL};

	return db->login.is_monitored ? for_monitored : for_store;
}

static bool
send_request(const Db *db, const DbRequest *request)
{
	const Argument *settings =
		ARGUMENTS({"version", PGPPROF_VERSION}, {"org_id", request->org_id},
				  {"plans", request->generic_plan ? "force_generic_plan" : NULL},
				  {"check_ms", db->gives_up != NULL ? CppAsString2(PATIENCE_CHECK_MS) : NULL},
				  {"is_daemon", BOOLEAN_TEXT(db->gives_up != NULL)});
	bool sent = PQenterPipelineMode(db->connection);

	for (const char *const *name = prologue(db); sent && *name != NULL; name++)
		sent = send_runs(db->connection, &(DbRequest){*name, 1, &settings});
	return sent && send_runs(db->connection, request) && PQpipelineSync(db->connection);
}

/* False if the caller gave up before PQgetResult had no more need to wait. */
static bool
await_answer(const Db *db)
{
	while (db->gives_up != NULL && PQisBusy(db->connection))
	{
		struct pollfd server = {PQsocket(db->connection),
								PQflush(db->connection) > 0 ? POLLIN | POLLOUT : POLLIN};

		if (poll(&server, 1, PATIENCE_CHECK_MS) <= 0 && db->gives_up(db->patience))
			return false;
		if (!PQconsumeInput(db->connection))
			break;
	}
	return true;
}

/*
 * Reads the answers to the text and the run of each statement, the prologue's first, and
 * returns the first error.  The commit may still fail after the last run.
 */
static DbMessage *
read_answers(Db *db, const DbRequest *request, PGresult **results, Extension *extension,
			 bool *is_abandoned)
{
	int settings_answer = 0;
	DbMessage *error = NULL;
	bool synced = false;

	for (const char *const *name = prologue(db); *name != NULL; name++)
		settings_answer -= 2;
	for (int answer = settings_answer - 1; !synced && PQstatus(db->connection) == CONNECTION_OK;)
	{
		PGresult *result;

		db->run = Max(0, Min(answer, request->nruns - 1));
		*is_abandoned = !await_answer(db);
		if (*is_abandoned)
			break;
		result = PQgetResult(db->connection);
		if (result == NULL)
			continue;
		synced = PQresultStatus(result) == PGRES_PIPELINE_SYNC;
		if (PQresultStatus(result) == PGRES_FATAL_ERROR && error == NULL)
			error = db_message_from_result(result);
		else if (answer == settings_answer && PQresultStatus(result) == PGRES_TUPLES_OK)
			*extension = PQntuples(result) == 0				? EXTENSION_MISSING
						 : *PQgetvalue(result, 0, 0) == 't' ? EXTENSION_OUTDATED
															: EXTENSION_USABLE;
		if (answer >= 0 && answer < request->nruns)
			results[answer] = result;
		else
			PQclear(result);
		answer++;
	}
	if (!synced || !PQexitPipelineMode(db->connection))
	{
		if (error == NULL)
			error = db_message_new(*is_abandoned ? "the database did not answer in time"
												 : PQerrorMessage(db->connection),
								   NULL);
		disconnect(db);
	}
	if (error == NULL)
		error = db_unconfirmed_commit(db->warnings);
	if (error != NULL)
		error->session_survives = db->connection != NULL;
	return error;
}

static DbStatus
exchange(Db *db, const DbRequest *request, PGresult **results)
{
	int nruns = request->nruns;
	Extension extension = EXTENSION_USABLE;
	bool is_abandoned = false;
	DbMessage *error;

	forget_messages(db);
	for (int i = 0; i < nruns; i++)
		results[i] = NULL;
	if (send_request(db, request))
		error = read_answers(db, request, results, &extension, &is_abandoned);
	else
	{
		error = db_message_new(PQerrorMessage(db->connection), NULL);
		disconnect(db);
	}
	if (error == NULL && extension == EXTENSION_USABLE)
		return DB_OK;

	for (int i = 0; i < nruns; i++)
		PQclear(results[i]);
	if (extension == EXTENSION_USABLE)
		return fail_with(db, is_abandoned ? DB_ABANDONED : db_classify(error), error);
	db_message_free(error);
	if (extension == EXTENSION_OUTDATED)
		return db_fail(
			db, DB_UNAVAILABLE,
			"Install pprof " PGPPROF_VERSION ", and run ALTER EXTENSION pprof UPDATE there.",
			"the pprof extension in database \"%s\" is older than pgpprof", PQdb(db->connection));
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

static void
cancel(PGconn *connection)
{
	PGcancel *request = PQgetCancel(connection);
	char unused[OWN_MESSAGE_BYTES];

	PQcancel(request, unused, sizeof(unused));
	PQfreeCancel(request);
}

DbStatus
db_call(Db *db, const char *statement, const Argument *arguments)
{
	DbStatus status = db_connect(db);
	DbMessage *error = NULL;
	Statement call;

	if (status != DB_OK)
		return status;
	forget_messages(db);
	call = statement_bind(statement, arguments, false);
	if (!PQsendQueryParams(db->connection, call.sql.data, call.count, NULL, call.values,
						   call.lengths, call.formats, false))
		error = db_message_new(PQerrorMessage(db->connection), NULL);
	pfree(call.sql.data);
	while (await_answer(db))
	{
		PGresult *result = PQgetResult(db->connection);

		if (result == NULL)
			return error == NULL ? DB_OK : fail_with(db, db_classify(error), error);
		if (PQresultStatus(result) == PGRES_FATAL_ERROR && error == NULL)
			error = db_message_from_result(result);
		PQclear(result);
	}
	db_message_free(error);
	cancel(db->connection);
	disconnect(db);
	return db_fail(db, DB_ABANDONED, NULL, "the call was cancelled");
}

/* A pooler may check one role's password, and then connect as another. */
static DbStatus
check_guest(Db *db)
{
	const Argument *user = ARGUMENTS({"user", db->login.guest.user});
	PGresult *result;
	bool is_itself;

	if (exchange(db, &(DbRequest){"is_session_user", 1, &user}, &result) != DB_OK)
		return DB_UNAVAILABLE;
	is_itself = PQntuples(result) == 1;
	PQclear(result);
	if (is_itself)
		return DB_OK;
	db_fail(db, DB_REFUSED, "Take \"user\" out of the database's entry in the pooler.",
			"the login was connected as another role");
	db->error->sqlstate = pg_strdup(SQLSTATE_INVALID_AUTHORIZATION);
	return DB_REFUSED;
}

DbStatus
db_connect(Db *db)
{
	bool is_guest = db->login.guest.user != NULL;
	DbStatus status;

	if (db->connection != NULL)
		return DB_OK;
	forget_messages(db);
	if (!is_guest)
		db->connection = db_login_connect(&db->login);
	else if (db_login_admit(&db->login, &db->connection, &db->error) == DB_REFUSED)
	{
		disconnect(db);
		return DB_REFUSED;
	}
	db->needs_password = PQconnectionNeedsPassword(db->connection);
	if (PQstatus(db->connection) != CONNECTION_OK)
		return fail_with(db, DB_UNAVAILABLE, db_message_new(PQerrorMessage(db->connection), NULL));
	db->has_logged_in = true;
	PQsetNoticeReceiver(db->connection, keep_warning, db);
	PQsetnonblocking(db->connection, db->gives_up != NULL);

	/* Any request finds the extension, and the server behind a pooler. */
	if (is_guest)
		status = check_guest(db);
	else
		status = exchange(db, &(DbRequest){0}, NULL) == DB_OK ? DB_OK : DB_UNAVAILABLE;
	if (status != DB_OK)
		disconnect(db);
	return status;
}
