/*
 * go_time.h
 *	  Times and durations as Go prints them, in nanoseconds.
 */
#ifndef PPROF_GO_TIME_H
#define PPROF_GO_TIME_H

#include "core/slice.h"
#include "lib/stringinfo.h"

/* "2026-03-01 10:00:00.25 +0000 UTC" */
extern bool go_time_parse(Slice text, int64 *nanos);
extern void go_time_append(StringInfo out, int64 nanos);

/* "1m30.5s", "250ms" */
extern bool go_duration_parse(Slice text, int64 *nanos);
extern void go_duration_append(StringInfo out, int64 nanos);

#endif
