/*
 * jfr.h
 *	  Java Flight Recorder's recordings, as the JDK and async-profiler write them.
 */
#ifndef PPROF_JFR_H
#define PPROF_JFR_H

#include "format/format.h"

extern const Format jfr_format;

/*
 * "contexts" is the message of contexts.h, and may be empty; neither it nor the file
 * is compressed.  "period" is what a sample of the main event is worth in
 * nanoseconds, or 0 for what the recording says.
 */
extern void jfr_import(Slice file, Slice contexts, int64 period, Imported *imported);

#endif
