/*
 * layout.h
 *	  Telling which version of OTLP a request is in.
 */
#ifndef PPROF_OTLP_LAYOUT_H
#define PPROF_OTLP_LAYOUT_H

#include "format/otlp/request.h"

/* Refuses a request of 1.7 or earlier, and one that could mean two things. */
extern SampleLayout request_find_layout(Request *request);

#endif
