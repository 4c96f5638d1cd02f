/*
 * events.h
 *	  Adds up the events of a JFR recording, into a profile of each kind.
 */
#ifndef PPROF_JFR_EVENTS_H
#define PPROF_JFR_EVENTS_H

#include "format/format.h"
#include "format/jfr/chunk.h"

typedef struct JfrEvents JfrEvents;

/* The arguments are those of jfr_import.  It lives in the memory context that is current now. */
extern JfrEvents *jfr_events_create(Slice contexts, int64 period);

/* Keeps nothing in the current memory context. */
extern void jfr_events_add_chunk(JfrEvents *events, JfrChunk *chunk);

extern void jfr_events_finish(JfrEvents *events, int64 time_nanos, int64 duration_nanos,
							  Imported *imported);

#endif
