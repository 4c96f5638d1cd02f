/*
 * quick_reports.h
 *	  Top lists and flame graphs from the terms of a request's sum, which are never merged.
 *
 * Each is false where its answer might not be the sum's.
 */
#ifndef PPROF_QUICK_REPORTS_H
#define PPROF_QUICK_REPORTS_H

#include "ops/report/top.h"

extern bool quick_top(Name store, Datum request, Top *top);

/* Takes a request for each side, and sets the sides for flame_graph_build. */
extern bool quick_flame_graph(Name store, const NullableDatum *requests, uint32 max_nodes,
							  Column *sides);

/* A member's part of one pass of either. */
extern Slice quick_report_part(Name store, Datum request, Slice task);

/* Top lines or files of a store with members, each of which sends its own list. */
extern bool quick_source_top(Name store, Datum request, Granularity granularity, Top *top);
extern Slice source_top_part(Name store, Datum request, Granularity granularity);

#endif
