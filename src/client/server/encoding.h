/*
 * encoding.h
 *	  A request's Content-Encoding.
 */
#ifndef PGPPROF_SERVER_ENCODING_H
#define PGPPROF_SERVER_ENCODING_H

#include "client/server/request.h"

/* Each returns false if it sets a fault. */
extern bool encoding_check(Request *request);
extern bool encoding_undo(Request *request);

#endif
