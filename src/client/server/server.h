/*
 * server.h
 *	  What all the threads of pgpprof serve share.
 *
 * Each HTTP connection has a thread, which works out a request from start to end.  Nothing
 * outlives a request but database connections, verified logins, and queued profiles.
 */
#ifndef PGPPROF_SERVER_SERVER_H
#define PGPPROF_SERVER_SERVER_H

#include <stdatomic.h>

#include "client/db/login.h"

typedef struct Server
{
	DbLogin login;
	const char *store;
	const char *trace_url; /* for the explorer, or NULL */
	char **sources;		   /* directories, likewise */
	int nsources;
	bool checks_logins;
	bool checks_host; /* nothing but the address keeps strangers out */
	size_t max_body_bytes;
	int max_clients;
	double timeout_seconds;

	/* Apart, so that none holds up another. */
	struct Pool *push_pool;
	struct Pool *query_pool;
	struct Pool *health_pool;

	atomic_bool is_draining;	/* no new request is welcome */
	atomic_bool is_out_of_time; /* nor may an old one go on */
} Server;

/* All but the flags are set before the first thread starts. */
extern Server server;

/*
 * Says each thing once an hour, and then how often it recurred.  "sender" may be NULL.
 * The message may hold a stranger's text.
 */
extern void server_log(bool is_error, const char *subject, const char *sender,
					   const DbMessage *message);

/* Gives the counts now if "at_end", and else only if they are due. */
extern void server_log_repeats(bool at_end);

#endif
