/*
 * body.h
 *	  Taking in the body of a request, within its own limit and that of all together.
 */
#ifndef PGPPROF_SERVER_BODY_H
#define PGPPROF_SERVER_BODY_H

#include "client/server/request.h"

/* Each of these returns false if it sets a fault. */

/* Refuses what the head already shows to be too large. */
extern bool body_check_length(Request *request);

extern bool body_append(Request *request, Bytes piece);

/* Call it when the body is whole.  Until then it may have had to give way to others. */
extern bool body_finish(Request *request);

/* Takes room for what the body will be without its Content-Encoding. */
extern bool body_reserve_decoded(Request *request, size_t size);

/* Around a wait for the database.  One service's waiting bodies may have half of the room. */
extern bool body_begin_wait(Request *request, const char *service);
extern void body_end_wait(Request *request, const char *service);

extern void body_free(Request *request);

#endif
