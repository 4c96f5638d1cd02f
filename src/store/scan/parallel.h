/*
 * parallel.h
 *	  Shares a request's rows among parallel workers, by dictionary.
 *
 * Most of the work on a long range is opening each dictionary and walking its
 * tree, so dividing by rows would have every process do nearly all of it.
 *
 * The leader deals the dictionaries out, largest first, and puts the request and
 * the task in shared memory.  Every participant then runs the same scan, under the
 * leader's snapshot and in its lock group, and skips the others' rows.  The leader
 * also does the part of each worker that could not be launched.  A worker sends
 * one result through a queue; nothing else is shared, so each has its own cache.
 */
#ifndef PPROF_PARALLEL_H
#define PPROF_PARALLEL_H

#include "core/slice.h"
#include "storage/dsm.h"
#include "storage/shm_toc.h"

typedef struct ParallelScan
{
	Name store;
	Datum request;
	int participant; /* 0 is the leader, which also has plain rows and unlisted dictionaries */
	int nparticipants;
	const int64 *dictionaries; /* dealt out in turn */
	uint32 ndictionaries;
} ParallelScan;

/*
 * The leader's scan of a _pprof.request.  It has no workers unless the dictionaries of its
 * rollups take "least_work" times min_parallel_table_scan_size when they are open.
 */
extern ParallelScan parallel_scan_plan(Name store, Datum request, int least_work);

/* A plain row's dictionary is 0. */
extern bool parallel_scan_has(const ParallelScan *scan, int64 dictionary);

typedef Slice (*ParallelWork)(const ParallelScan *scan, Slice task);

/*
 * Runs a task for each participant, and returns their results.  "entry" names
 * an exported function of this library that passes the same work to parallel_worker_main.
 */
extern Slice *parallel_run(ParallelScan leader, Slice task, ParallelWork work, const char *entry);
extern void parallel_worker_main(dsm_segment *segment, shm_toc *contents, ParallelWork work);

#endif
