/*
 * merging.h
 *	  The state of the merge aggregates.
 */
#ifndef PPROF_MERGING_H
#define PPROF_MERGING_H

#include "fmgr.h"
#include "ops/merge.h"

/* The state in argument 0, made if this is the group's first input. */
extern Merge *merge_state(FunctionCallInfo fcinfo, MergeKind kind);

#endif
