/*
 * parallel.h
 *	  Shares a request's rows among parallel workers, by dictionary.
 *
 * Most of the work on a long range is opening each dictionary and walking its
 * tree, so a share by rows would have every process do nearly all of it.
 */
#ifndef PPROF_CREW_H
#define PPROF_CREW_H

#include "core/slice.h"
#include "storage/dsm.h"
#include "storage/shm_toc.h"

typedef struct Share
{
	Name store;
	Datum request;
	int place; /* below "count"; 0 also has the plain rows, and the dictionaries not listed */
	int count;
	const int64 *dictionaries; /* dealt out in turn */
	uint32 ndictionaries;
} Share;

/*
 * The first share of a _pprof.request.  It is the only one unless the dictionaries of its
 * rollups take "least_work" times min_parallel_table_scan_size when they are open.
 */
extern Share share_request(Name store, Datum request, int least_work);

/* A plain row's dictionary is 0. */
extern bool share_has(const Share *share, int64 dictionary);

typedef Slice (*ShareWork)(const Share *share, Slice order);

/*
 * Does some work on every share, and returns the results by place.  "entry" names
 * an exported function of this library that passes the same work to crew_serve.
 */
extern Slice *crew_run(Share first, Slice order, ShareWork work, const char *entry);
extern void crew_serve(dsm_segment *segment, shm_toc *contents, ShareWork work);

#endif
