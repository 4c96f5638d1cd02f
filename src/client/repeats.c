/*
 * repeats.c
 *	  A log that says each thing once an hour, and then how often it recurred.
 */
#include "postgres_fe.h"

#include "client/repeats.h"
#include "common/hashfn.h"
#include "lib/stringinfo.h"

#define QUIET_SECONDS 3600
#define MAX_SAID 10000
#define WORD_BREAKS " \t\n"

typedef struct Said
{
	char *key;
	char *line; /* as it was first logged */
	enum pg_log_level level;
	int repeats;
	char status;
} Said;

#define SH_PREFIX said
#define SH_ELEMENT_TYPE Said
#define SH_KEY_TYPE char *
#define SH_KEY key
#define SH_HASH_KEY(table, key) hash_bytes((const unsigned char *) (key), strlen(key))
#define SH_EQUAL(table, a, b) (strcmp(a, b) == 0)
#define SH_SCOPE static inline
#define SH_RAW_ALLOCATOR pg_malloc0
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

static char *
make_key(const char *subject, const char *text)
{
	StringInfoData key;

	initStringInfo(&key);
	appendStringInfo(&key, "%s\n", subject);
	while (*text != '\0')
	{
		size_t length = strcspn(text, WORD_BREAKS);

		if (strcspn(text, "0123456789") >= length)
			appendBinaryStringInfo(&key, text, length);
		text += length + strspn(text + length, WORD_BREAKS);
	}
	return key.data;
}

void
repeats_log(Repeats *repeats, enum pg_log_level level, const char *subject,
			const DbMessage *message)
{
	char *key = make_key(subject, message->text);
	bool found;
	Said *said;

	repeats_tick(repeats);
	if (repeats->said == NULL)
		*repeats = (Repeats){said_create(0, NULL), time(NULL)};
	said = said_insert(repeats->said, key, &found);
	if (found)
	{
		said->repeats++;
		pfree(key);
		return;
	}
	said->line = psprintf("%s: %s", subject, message->text);
	said->level = level;
	said->repeats = 0;
	log_message(level, subject, message);
}

void
repeats_flush(Repeats *repeats)
{
	said_iterator iterator;

	if (repeats->said == NULL)
		return;
	flockfile(stderr);
	said_start_iterate(repeats->said, &iterator);
	for (Said *said; (said = said_iterate(repeats->said, &iterator)) != NULL;)
	{
		if (said->repeats > 0)
			pg_log_generic(said->level, PG_LOG_PRIMARY, "%d more like this: %s", said->repeats,
						   said->line);
		pfree(said->line);
		pfree(said->key);
	}
	funlockfile(stderr);
	said_destroy(repeats->said);
	repeats->said = NULL;
}

void
repeats_tick(Repeats *repeats)
{
	if (repeats->said != NULL &&
		(time(NULL) - repeats->since >= QUIET_SECONDS || repeats->said->members >= MAX_SAID))
		repeats_flush(repeats);
}
