/*
 * group_sums.h
 *	  What each row of a plan adds to each group of a timeline.
 *
 * A row is opened only if a function, or a label on its samples, is asked about.
 */
#ifndef PPROF_GROUP_SUMS_H
#define PPROF_GROUP_SUMS_H

#include "store/scan/scan.h"

typedef void (*SumTaker)(void *state, const StoreRow *row, uint32 group, int128 sum);

/*
 * Only the samples that hold "function" count, unless it is NULL.  The label
 * sets of the result are the groups.
 */
extern const Profile *scan_group_sums(Name store, Datum plan, Datum column, StringTable group_by,
									  const Slice *function, SumTaker take, void *state);

#endif
