/*
 * queries.h
 *	  The routes that read profiles.
 */
#ifndef PGPPROF_SERVER_QUERIES_H
#define PGPPROF_SERVER_QUERIES_H

#include "client/server/pool.h"
#include "client/server/request.h"

/*
 * Runs a statement as the request's role and for as long as its client
 * waits.  Unless that gives one row, of a size that can be sent, it sets a fault.  The result is in
 * binary, which for text and json is the text.
 */
extern Outcome query_run(Request *request, const char *statement, const Argument *arguments);

extern void answer_querier(Request *request);
extern void answer_render(Request *request);

#endif
