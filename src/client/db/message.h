/*
 * message.h
 *	  What the server says, and what a caller should do about it.
 */
#ifndef PGPPROF_MESSAGE_H
#define PGPPROF_MESSAGE_H

#include "libpq-fe.h"

typedef enum DbStatus
{
	DB_OK,
	DB_UNAVAILABLE, /* the database serves nobody now: retry, for as long as it takes */
	DB_WORKER_DOWN, /* likewise, but only a server behind it is away, which others may not need */
	DB_INTERRUPTED, /* it may well succeed at once: retry, but only a few times in a row */
	DB_TIMED_OUT,	/* or was cancelled: it may succeed later */
	DB_REFUSED,		/* this request would only fail again */
	DB_ABANDONED	/* the caller gave up; it may yet have been committed */
} DbStatus;

/* How often a request is tried in a row. */
#define DB_MAX_INTERRUPTIONS 3

typedef struct DbMessage
{
	struct DbMessage *next; /* in a list of warnings */
	int run;				/* of the request's statement, from 0 */
	char *sqlstate;			/* NULL unless the server spoke */
	char *text;
	char *detail; /* or NULL */
	char *hint;	  /* or NULL */
	bool session_survives;
} DbMessage;

/* These copy what they are given. */
extern DbMessage *db_message_new(const char *text, const char *hint);
extern DbMessage *db_message_from_result(const PGresult *result);

/* Frees a whole list. */
extern void db_message_free(DbMessage *message);

/* Citus may only warn of a commit that a worker did not confirm.  Gives that error, or NULL. */
extern DbMessage *db_unconfirmed_commit(const DbMessage *warnings);

extern DbStatus db_classify(const DbMessage *error);

/* Whether the request may have ended its session, or broken it.  That is not risked for ever. */
extern bool db_is_crash(const DbMessage *error);

#endif
