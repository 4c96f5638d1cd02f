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
extern const Format firefox_format;
extern const Format safari_format;
extern const Format stackprof_format;
extern const Format stackprof_dump_format;
extern const Format heaptrack_format;
extern const Format massif_format;
extern const Format memray_format;
extern const Format memleak_format;
extern const Format go_trace_format;
extern const Format mojo_format;
extern const Format ghc_format;
extern const Format v8_log_format;
extern const Format heap_snapshot_format;
extern const Format papyrus_format;
extern const Format pmcstat_format;
extern const Format inferno_input_format;
extern const Format zip_format;
extern const Format gzip_as_text_format;

#endif
