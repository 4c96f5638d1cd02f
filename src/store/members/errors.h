/*
 * errors.h
 *	  Telling a routine's errors from those on the way to it.
 *
 * Citus reports a worker that is lost, or has no member, with many SQLSTATEs, and a caller
 * would take some of them for the fault of its profile or query.  So a visit marks its own
 * errors in their context, which Citus passes on, and the others get a code that says to retry.
 */
#ifndef PPROF_ERRORS_H
#define PPROF_ERRORS_H

#include "fmgr.h"

/* An error context callback, for the member's name. */
extern void mark_error_of_visit(void *member);

/* Calls _pprof.send, or another routine with its arguments. */
extern Datum send_to_member(const char *sender, Datum store, Datum member, Datum call, bool writes);

#endif
