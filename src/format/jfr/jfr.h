/*
 * jfr.h
 *	  Java Flight Recorder's recordings, as the JDK and async-profiler write them.
 */
#ifndef PPROF_JFR_H
#define PPROF_JFR_H

#include "format/format.h"

extern const Format jfr_format;

/* What the caller takes a sample of the main event to be worth. */
typedef struct JfrPeriod
{
	int64 nanos;	/* 0 if it does not know */
	bool overrules; /* otherwise it is only for a recording that does not say */
} JfrPeriod;

/* "contexts" is the message of contexts.h, and may be empty.  Nothing here is compressed. */
extern void jfr_import(Slice file, Slice contexts, JfrPeriod period, Imported *imported);

#endif
