/*
 * log.c
 *	  Logging what the database says.
 */
#include "postgres_fe.h"

#include "client/log.h"

#define QUOTED_BYTES 120

void
log_message(enum pg_log_level level, const char *subject, const DbMessage *message)
{
	flockfile(stderr);
	pg_log_generic(level, PG_LOG_PRIMARY, "%s%s%s", subject != NULL ? subject : "",
				   subject != NULL ? ": " : "", message->text);
	if (message->detail != NULL)
		pg_log_generic(level, PG_LOG_DETAIL, "%s", message->detail);
	if (message->hint != NULL)
		pg_log_generic(level, PG_LOG_HINT, "%s", message->hint);
	funlockfile(stderr);
}

void
log_db_messages(const Db *db)
{
	for (const DbMessage *warning = db->warnings; warning != NULL; warning = warning->next)
	{
		const DbMessage *first = db->warnings;

		/* A statement may ask the store the same thing several times. */
		while (strcmp(first->text, warning->text) != 0)
			first = first->next;
		if (first == warning)
			log_message(PG_LOG_WARNING, NULL, warning);
	}
	if (db->error != NULL)
		log_message(PG_LOG_ERROR, NULL, db->error);
}

int
quotable_length(const char *bytes, size_t size)
{
	size_t length = 0;

	while (length < Min(size, QUOTED_BYTES) && bytes[length] >= ' ' && bytes[length] <= '~')
		length++;
	return (int) length;
}
