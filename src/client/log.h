/*
 * log.h
 *	  Logging what the database says.
 */
#ifndef PGPPROF_LOG_H
#define PGPPROF_LOG_H

#include "client/db/database.h"
#include "common/logging.h"

/* After "subject: " if there is one.  Another thread's lines never come between. */
extern void log_message(enum pg_log_level level, const char *subject, const DbMessage *message);

/* The warnings of the last call, and its error if it had one. */
extern void log_db_messages(const Db *db);

/* How much of the start of a stranger's bytes is short and plain enough to log. */
extern int quotable_length(const char *bytes, size_t size);

#endif
