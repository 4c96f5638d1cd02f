/*
 * header.h
 *	  The line that starts a sample of perf script.
 *
 *		comm pid/tid [cpu] misc date clock time: period event: ... frame
 *
 * Any field may be absent, and a command may hold blanks and numbers.  Most
 * fields can be told by their form.  A bare number cannot, so the caller says
 * what the file's other headers have shown.
 */
#ifndef PPROF_PERF_HEADER_H
#define PPROF_PERF_HEADER_H

#include "core/slice.h"

/* The surest sign that a line is a header, weakest first. */
typedef enum HeaderMark
{
	MARK_NONE,	/* there are no headers */
	MARK_PLACE, /* it stands before a frame */
	MARK_EVENT,
	MARK_TIME
} HeaderMark;

typedef struct HeaderLayout
{
	bool has_id;
	bool has_wide_periods; /* so a narrower number is an id, or part of the command */
} HeaderLayout;

typedef struct PerfHeader
{
	HeaderMark mark;
	Slice command;
	Slice pid; /* empty where perf printed one id, which is the thread's */
	Slice tid;
	int64 time_nanos; /* with MARK_TIME */
	bool has_period;
	bool is_period_doubtful; /* it could be an id, or part of the command */
	int64 period;			 /* negative if it is out of range */
	Slice event;
	Slice frame; /* the one frame of a sample with no call chain, or empty */
} PerfHeader;

extern bool perf_parse_header(Slice line, HeaderLayout layout, PerfHeader *header);

/* "sched:sched_switch" is one; "cycles:u" is not. */
extern bool perf_is_tracepoint(Slice event);

#endif
