/*
 * analysis_args.h
 *	  The arguments that reports, flame graphs and pprof_compact share.
 */
#ifndef PPROF_ANALYSIS_ARGS_H
#define PPROF_ANALYSIS_ARGS_H

#include "ops/report/column.h"
#include "ops/report/granularity.h"
#include "pg/args.h"

/* A profile, which may be NULL, and a sample type.  One with no sample types is empty in all. */
extern Column column_args(FunctionCallInfo fcinfo, int profile_n, int type_n);

/* Fills "sides" with the same sample type of two profiles; by default, the other's. */
extern void side_args(FunctionCallInfo fcinfo, int base_n, int other_n, int type_n, Column *sides);

extern Granularity granularity_arg(FunctionCallInfo fcinfo, int n);

/* NULL gives NO_NODE_LIMIT. */
extern uint32 max_nodes_arg(FunctionCallInfo fcinfo, int n);

#endif
