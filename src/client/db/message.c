/*
 * message.c
 *	  What the server says, and what a caller should do about it.
 */
#include "postgres_fe.h"

#include "client/db/message.h"
#include "common/string.h"

/*
 * The errors that are worth a retry, by SQLSTATE or the start of one.  Any other
 * is a refusal: policies, triggers and timeouts can raise anything for one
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
	{"58", DB_UNAVAILABLE},	   /* system error */
	{"08", DB_INTERRUPTED},	   /* connection lost, as a pooler says it */
	{"40", DB_INTERRUPTED},	   /* deadlock, or serialization failure */
	{"53200", DB_INTERRUPTED}, /* out of memory */
	{"55P03", DB_INTERRUPTED}, /* lock_timeout */
	{"57P", DB_INTERRUPTED},   /* the session was ended */
};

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

DbMessage *
db_message_from_result(const PGresult *result)
{
	const char *text = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
	DbMessage *message = db_message_new(text != NULL ? text : PQresultErrorMessage(result),
										PQresultErrorField(result, PG_DIAG_MESSAGE_HINT));

	message->sqlstate = copy_unless_null(PQresultErrorField(result, PG_DIAG_SQLSTATE));
	message->detail = copy_unless_null(PQresultErrorField(result, PG_DIAG_MESSAGE_DETAIL));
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

/* Without a SQLSTATE, the connection was lost. */
DbStatus
db_classify(const DbMessage *error)
{
	if (error->sqlstate == NULL)
		return DB_INTERRUPTED;
	for (size_t i = 0; i < lengthof(classes); i++)
		if (strncmp(error->sqlstate, classes[i].prefix, strlen(classes[i].prefix)) == 0)
			return classes[i].status;
	return DB_REFUSED;
}
