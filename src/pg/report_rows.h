/*
 * report_rows.h
 *	  The rows of the reports that the store gives too.
 */
#ifndef PPROF_REPORT_ROWS_H
#define PPROF_REPORT_ROWS_H

#include "ops/report/flame_graph.h"
#include "ops/report/top.h"
#include "pg/results.h"

/* A function with four columns leaves the last two values unread. */
extern void put_flame_graph(Rows *rows, FlameGraph graph);

extern void put_top(Rows *rows, Top top);

#endif
