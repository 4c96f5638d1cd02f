/*
 * reply.h
 *	  Sending the answer to a request.
 */
#ifndef PGPPROF_SERVER_REPLY_H
#define PGPPROF_SERVER_REPLY_H

#include "client/server/routes.h"

extern int fault_status(Fault fault, Protocol protocol);

/* Takes over its content. */
extern enum MHD_Result reply_queue(Request *request, bool keeps_connection);

/*
 * Tells its fault to a client whose request never ended, which libmicrohttpd has no way to do.
 * The connection is about to be closed.
 */
extern void reply_last_word(Request *request);

#endif
