/*
 * delivery.h
 *	  Getting one pushed file into the database: now, or from a queue when that is back.
 *
 * A file may arrive twice, as when an agent retries what was queued.  The store counts it once.
 */
#ifndef PGPPROF_SERVER_DELIVERY_H
#define PGPPROF_SERVER_DELIVERY_H

#include "client/server/push.h"

/*
 * Waits a little for a database that is away.  Gives the result, which the caller clears, or else
 * sets the fault and gives NULL.  Once a request has found the database away, this only queues.
 * "name" is the service's, or NULL if that is not known.
 */
extern PGresult *push_deliver(Request *request, Push *push, const char *name);

#endif
