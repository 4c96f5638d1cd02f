/*
 * snapshots.h
 *	  Getting cumulative snapshots ready to load.
 */
#ifndef PGPPROF_SNAPSHOTS_H
#define PGPPROF_SNAPSHOTS_H

#include "client/load/batches.h"

/* Sorts the inputs by their times, and fails those of processes that would pass for one. */
extern void order_snapshots(Loader *loader);

#endif
