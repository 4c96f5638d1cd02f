/*
 * unread.h
 *	  What is often taken for a profile that pprof can read, and how to get one.
 */
#ifndef PPROF_UNREAD_H
#define PPROF_UNREAD_H

#include "format/format.h"

extern const Format html_format;
extern const Format metrics_format;
extern const Format perf_data_format;
extern const Format pstats_format;
extern const Format chrome_trace_format;
extern const Format callgrind_format;
extern const Format instruments_format;

#endif
