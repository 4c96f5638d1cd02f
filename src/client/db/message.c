/*
 * message.c
 *	  What the server says, and what a caller should do about it.
 */
#include "postgres_fe.h"

#include "client/db/message.h"
#include "common/string.h"

/* By SQLSTATE or its class; the first match counts. */
static const struct
{
	const char *prefix;
	DbStatus status;
} classes[] = {
	{"22", DB_REFUSED}, /* data exception */
	{"23", DB_REFUSED}, /* integrity violation */
	{"54", DB_REFUSED}, /* limit exceeded */
	{"XX", DB_REFUSED}, /* internal error */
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

DbStatus
db_classify(const DbMessage *error)
{
	if (error->sqlstate == NULL)
		return DB_UNAVAILABLE;
	for (size_t i = 0; i < lengthof(classes); i++)
		if (strncmp(error->sqlstate, classes[i].prefix, strlen(classes[i].prefix)) == 0)
			return classes[i].status;
	return DB_UNAVAILABLE;
}
