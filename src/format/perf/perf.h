/*
 * perf.h
 *	  The output of perf script.
 *
 *		comm pid/tid [cpu] time: period event: [address symbol (dso)]
 *			address symbol+offset (dso)
 *			...
 *
 * Which fields there are depends on how perf was run.  Frames are leaf first.
 */
#ifndef PPROF_PERF_H
#define PPROF_PERF_H

#include "format/format.h"

extern const Format perf_format;

/* The text is a stored string. */
extern StoredProfile *perf_read(Slice text);

#endif
