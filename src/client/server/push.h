/*
 * push.h
 *	  A pushed file, and one try at storing it.
 */
#ifndef PGPPROF_SERVER_PUSH_H
#define PGPPROF_SERVER_PUSH_H

#include "client/server/pool.h"
#include "client/server/request.h"

typedef enum PushValue
{
	PUSH_FILE,
	PUSH_CONFIG,
	PUSH_LABELS,
	PUSH_JSON, /* this and the rest end in a NUL */
	PUSH_SENDER,
	PUSH_TENANT,
	PUSH_SERVICE, /* whose share of the server it takes */
	NPUSH_VALUES
} PushValue;

typedef struct Push
{
	const char *statement; /* a constant */
	Bytes values[NPUSH_VALUES];
	Credentials credentials;
	bool is_named; /* so its service's pushes all need the same worker */
} Push;

/* "received_at" may be NULL.  It waits for a connection until "start_by". */
extern Outcome push_run(const Push *push, const char *received_at, double start_by, bool may_hang);

#endif
