/*
 * push.h
 *	  A pushed file, and one try at storing it.
 */
#ifndef PGPPROF_SERVER_PUSH_H
#define PGPPROF_SERVER_PUSH_H

#include "client/server/pool.h"
#include "client/server/request.h"

/* The statement's parameters.  It may leave some out, and gives the rows stored first. */
typedef enum PushValue
{
	PUSH_FILE,	 /* $1 bytea */
	PUSH_CONFIG, /* $2 bytea */
	PUSH_LABELS, /* $3 bytea */
	PUSH_JSON,	 /* $4 jsonb.  This and the next end in a NUL. */
	PUSH_SENDER, /* $5 text; $6 is when it was received, and $7 the store */
	NPUSH_VALUES
} PushValue;

typedef struct Push
{
	const char *sql; /* a constant */
	Bytes values[NPUSH_VALUES];
	Credentials credentials;
} Push;

/* "received_at" may be NULL.  It waits for a connection until "start_by". */
extern Outcome push_run(const Push *push, const char *received_at, double start_by);

#endif
