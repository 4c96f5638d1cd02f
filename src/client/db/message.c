/*
 * message.c
 *	  What the server says, and what a caller should do about it.
 */
#include "postgres_fe.h"

#include "client/db/message.h"
#include "client/text.h"
#include "common/string.h"

/* Citus's words, which it does not translate. */
#define RELAYED_FROM "while executing command on "
#define COMMIT_FAILED "failed to commit transaction on "

/*
 * The errors that are worth a retry, by SQLSTATE or the start of one.  Any other
 * is a refusal: policies and triggers can raise anything for one
 * profile, and retrying that for ever would hold up all the rest.
 */
static const struct
{
	const char *prefix;
	DbStatus status;
} classes[] = {
	{"25006", DB_UNAVAILABLE}, /* read only, as a standby is */
	{"3F000", DB_UNAVAILABLE}, /* no such store */
	{"42883", DB_UNAVAILABLE}, /* no such routine: the session's library is not the catalog's */
	{"53100", DB_UNAVAILABLE}, /* disk full */
	{"53300", DB_UNAVAILABLE}, /* too many connections */
	{"55000", DB_UNAVAILABLE}, /* the extension or the store awaits its update */
	{"57P03", DB_UNAVAILABLE}, /* starting up or shutting down, as a pooler passes it on */
	{"58", DB_UNAVAILABLE},	   /* system error */
	{"08", DB_INTERRUPTED},	   /* connection lost, as a pooler says it */
	{"40", DB_INTERRUPTED},	   /* deadlock, or serialization failure */
	{"53", DB_INTERRUPTED},	   /* out of memory, or of another resource */
	{"55006", DB_INTERRUPTED}, /* object in use */
	{"55P03", DB_INTERRUPTED}, /* lock_timeout */
	{"57P", DB_INTERRUPTED},   /* the session was ended */
	{"25P0", DB_INTERRUPTED},  /* likewise, by a timeout of its transaction */
	{"72000", DB_INTERRUPTED}, /* snapshot too old */
	{"XX", DB_INTERRUPTED},	   /* internal error, as from a catalog that changed meanwhile */
	{"57014", DB_TIMED_OUT},
};

/* These say that a session has ended.  If ours has not, it was one with a worker. */
static const char *const lost_sessions[] = {"0800", "57P01", "57P02", "57P03"};

static char *
copy_unless_null(const char *text)
{
	return text != NULL ? pg_strdup(text) : NULL;
}

DbMessage *
db_message_new(const char *text, const char *hint)
{
	DbMessage *message = pg_malloc0(sizeof(DbMessage));

	message->text = pg_strdup(text);
	pg_strip_crlf(message->text);
	message->hint = copy_unless_null(hint);
	return message;
}

/* A server that is near wraparound has the SQLSTATE of a profile that is too large. */
static const char *
sqlstate_of(const PGresult *result)
{
	const char *function = PQresultErrorField(result, PG_DIAG_SOURCE_FUNCTION);
	const char *sqlstate = PQresultErrorField(result, PG_DIAG_SQLSTATE);

	if (function != NULL && PQresultStatus(result) == PGRES_FATAL_ERROR &&
		(strcmp(function, "GetNewTransactionId") == 0 ||
		 strcmp(function, "GetNewMultiXactId") == 0))
		return "55000";
	return sqlstate;
}

/* A failure that Citus relays names its worker only in the context. */
static void
name_worker(DbMessage *message, const char *context)
{
	const char *worker = context != NULL ? strstr(context, RELAYED_FROM) : NULL;
	char *text = message->text;

	if (worker == NULL || db_classify(message) == DB_REFUSED)
		return;
	worker += strlen(RELAYED_FROM);
	message->text = psprintf("%s (on %.*s)", text, (int) strcspn(worker, " \n"), worker);
	pg_free(text);
}

DbMessage *
db_message_from_result(const PGresult *result)
{
	const char *text = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
	DbMessage *message = db_message_new(text != NULL ? text : PQresultErrorMessage(result),
										PQresultErrorField(result, PG_DIAG_MESSAGE_HINT));

	message->sqlstate = copy_unless_null(sqlstate_of(result));
	message->detail = copy_unless_null(PQresultErrorField(result, PG_DIAG_MESSAGE_DETAIL));
	name_worker(message, PQresultErrorField(result, PG_DIAG_CONTEXT));
	return message;
}

void
db_message_free(DbMessage *message)
{
	while (message != NULL)
	{
		DbMessage *next = message->next;

		pg_free(message->sqlstate);
		pg_free(message->text);
		pg_free(message->detail);
		pg_free(message->hint);
		pg_free(message);
		message = next;
	}
}

DbMessage *
db_unconfirmed_commit(const DbMessage *warnings)
{
	for (const DbMessage *warning = warnings; warning != NULL; warning = warning->next)
		if (starts_with(warning->text, COMMIT_FAILED))
		{
			DbMessage *error = db_message_new(warning->text, NULL);

			error->sqlstate = pg_strdup("08007"); /* transaction resolution unknown */
			return error;
		}
	return NULL;
}

/* Without a SQLSTATE, the connection was lost. */
DbStatus
db_classify(const DbMessage *error)
{
	if (error->sqlstate == NULL)
		return DB_INTERRUPTED;
	for (size_t i = 0; error->session_survives && i < lengthof(lost_sessions); i++)
		if (starts_with(error->sqlstate, lost_sessions[i]))
			return DB_WORKER_DOWN;
	for (size_t i = 0; i < lengthof(classes); i++)
		if (starts_with(error->sqlstate, classes[i].prefix))
			return classes[i].status;
	return DB_REFUSED;
}

/* Citus gives XX000 for a worker that dies in mid-transaction. */
bool
db_is_crash(const DbMessage *error)
{
	const char *sqlstate = error->sqlstate;

	if (sqlstate == NULL)
		return true;
	if (strcmp(sqlstate, "XX000") == 0)
		return !error->session_survives;
	return db_classify(error) == DB_INTERRUPTED &&
		   (starts_with(sqlstate, "08") || starts_with(sqlstate, "57P") ||
			starts_with(sqlstate, "XX"));
}
