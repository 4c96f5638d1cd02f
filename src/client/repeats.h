/*
 * repeats.h
 *	  A log that says each thing once an hour, and then how often it recurred.
 *
 * Two messages are the same if they have the same subject, and their texts
 * differ only in words with digits, such as times and sizes.
 */
#ifndef PGPPROF_REPEATS_H
#define PGPPROF_REPEATS_H

#include <time.h>

#include "client/log.h"

/* All zeros is an empty one. */
typedef struct Repeats
{
	struct said_hash *said;
	time_t since;
} Repeats;

extern void repeats_log(Repeats *repeats, enum pg_log_level level, const char *subject,
						const DbMessage *message);

/* Logs the counts, and forgets what was said. */
extern void repeats_flush(Repeats *repeats);

/* The same, if the hour is over or very much was said. */
extern void repeats_tick(Repeats *repeats);

#endif
