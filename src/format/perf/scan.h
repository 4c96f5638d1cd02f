/*
 * scan.h
 *	  Telling what each line of perf script is.
 *
 * The text does not say which fields it has, so all of its headers are looked
 * at together before any is read.
 */
#ifndef PPROF_PERF_SCAN_H
#define PPROF_PERF_SCAN_H

#include "format/perf/frame.h"
#include "format/perf/header.h"
#include "format/text/lines.h"

typedef enum PerfLine
{
	PERF_END,
	PERF_HEADER,
	PERF_FRAME,
	PERF_SOURCE,
	PERF_RECORD /* from --show-mmap-events and its like */
} PerfLine;

/* A copy scans on from the same place by itself. */
typedef struct PerfScan
{
	LineReader lines;
	HeaderLayout layout;
	HeaderMark mark;
	PerfLine last;
	bool has_sample;
	bool is_frame_due; /* the line has started a sample, and is its first frame too */
	PerfHeader header; /* the latest of each */
	PerfFrame frame;
} PerfScan;

/* Infers the layout, with a warning if it stays in doubt. */
extern PerfScan perf_scan_begin(Slice text);

/* Passes over what no profile holds, and refuses what perf does not print. */
extern PerfLine perf_scan_next(PerfScan *scan);

/* Whether a text starts as perf's does.  Never fails. */
extern bool perf_scan_recognizes(Slice text);

#endif
