/*
 * pushes.h
 *	  The routes that take profiles.
 */
#ifndef PGPPROF_SERVER_PUSHES_H
#define PGPPROF_SERVER_PUSHES_H

#include "client/server/request.h"

extern void answer_ingest(Request *request);
extern void answer_push(Request *request);
extern void answer_otlp(Request *request);

#endif
