/*
 * health.h
 *	  Whether the server can do its work now.
 */
#ifndef PGPPROF_SERVER_HEALTH_H
#define PGPPROF_SERVER_HEALTH_H

#include "client/server/request.h"

/* NULL if it can, and else why not, which the caller frees. */
extern DbMessage *health_check(void);

extern void answer_ready(Request *request);

#endif
