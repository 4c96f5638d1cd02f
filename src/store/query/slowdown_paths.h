/*
 * slowdown_paths.h
 *	  Turning the stacks of rows into the paths of slowdown_candidates.h.
 */
#ifndef PPROF_SLOWDOWN_PATHS_H
#define PPROF_SLOWDOWN_PATHS_H

#include "ops/stats/slowdown_candidates.h"
#include "store/scan/row_frames.h"

/* A row's stacks, ready for stack_path.  It takes their index's state. */
extern RowStacks row_stacks_for_paths(StoreRow *row);

/* Quickest if the samples for the same candidates are asked about together. */
extern uint32 stack_path(RowStacks stacks, uint32 sample, SlowdownCandidates *candidates);

#endif
