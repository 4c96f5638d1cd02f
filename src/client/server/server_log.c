/*
 * server_log.c
 *	  A log that a fleet cannot flood, and a stranger cannot forge.
 */
#include "postgres_fe.h"

#include <pthread.h>

#include "client/repeats.h"
#include "client/server/server.h"

#define MAX_LOGGED_BYTES 1000

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Repeats repeats;

static char *
one_line(const char *text)
{
	char *line = text != NULL ? pnstrdup(text, MAX_LOGGED_BYTES) : NULL;

	for (char *next = line; next != NULL && *next != '\0'; next++)
		if ((uint8) *next < ' ' || *next == 0x7f)
			*next = ' ';
	return line;
}

/* An address has digits, so the same fault of many senders counts as a repeat. */
void
server_log(bool is_error, const char *subject, const char *sender, const DbMessage *message)
{
	char *text = one_line(message->text);
	DbMessage line = {.text =
						  sender != NULL ? psprintf("from %s: %s", sender, text) : pstrdup(text),
					  .detail = one_line(message->detail),
					  .hint = one_line(message->hint)};

	pthread_mutex_lock(&lock);
	repeats_log(&repeats, is_error ? PG_LOG_ERROR : PG_LOG_WARNING, subject, &line);
	pthread_mutex_unlock(&lock);
	pg_free(text);
	pg_free(line.text);
	pg_free(line.detail);
	pg_free(line.hint);
}

void
server_log_repeats(bool at_end)
{
	pthread_mutex_lock(&lock);
	if (at_end)
		repeats_flush(&repeats);
	else
		repeats_tick(&repeats);
	pthread_mutex_unlock(&lock);
}
