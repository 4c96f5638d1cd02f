/*
 * pool.h
 *	  A few database connections, which requests take in turn.
 */
#ifndef PGPPROF_SERVER_POOL_H
#define PGPPROF_SERVER_POOL_H

#include "client/db/database.h"

typedef struct Pool Pool;

/* A statement for a pool, with the times by monotonic_seconds at which it is given up. */
typedef struct Job
{
	DbRequest request; /* of one run */
	Credentials credentials;
	double start_by;
	double end_by;
	int client_socket; /* it is also given up if this is closed; or -1 */

	/* What its warnings are logged under, if anything. */
	const char *subject;
	const char *sender;

	/* It leaves others a connection.  All of a pool's jobs have this and a sender, or none. */
	const char *service;
	bool may_hang; /* all such jobs share one connection */
} Job;

typedef struct Outcome
{
	DbStatus status;
	PGresult *result; /* with DB_OK */
	DbMessage *error; /* otherwise */
	DbMessage *warnings;
	bool had_connection;
} Outcome;

/* It connects only as it has to. */
extern Pool *pool_create(int max_connections);

/* Tries a few times if it is interrupted, so the statement must be safe to repeat. */
extern Outcome pool_run(Pool *pool, const Job *job);

extern void outcome_free(Outcome *outcome);

/* Ends the connections that are not in use. */
extern void pool_close(Pool *pool);

#endif
