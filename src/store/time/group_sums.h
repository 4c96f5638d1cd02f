/*
 * group_sums.h
 *	  What each row of a plan adds to each group of a timeline.
 *
 * A row is opened only if its frames, or a label on its samples, are asked about,
 * and its tally cannot answer.
 */
#ifndef PPROF_GROUP_SUMS_H
#define PPROF_GROUP_SUMS_H

#include "core/builder.h"
#include "store/scan/row_tally.h"

typedef struct GroupReader
{
	void (*take_sum)(void *state, const StoreRow *row, uint32 group, int128 sum);

	/*
	 * If it is set, it gets the samples in place of their sums.  One that does not
	 * match has the group NO_INDEX, and each value is to be multiplied by "factor".
	 */
	void (*take_samples)(void *state, StoreRow *row, const uint32 *groups, const int64 *values,
						 int64 factor);
	EvictionCallback close; /* may be NULL */
	void *state;
	ProfileBuilder *groups; /* unless it is NULL; for scans that must number their groups alike */
	bool sums_empty_rows;	/* take_sum gets a row with no samples, even beside take_samples */

	/* If it is set, it gets a tally of that kind in place of a row's samples, where it can. */
	void (*take_tally)(void *state, const StoreRow *row, uint32 group, const RowTally *tally,
					   int64 factor);
	TallyCloser close_tally;
	TallyKind tally_kind;

	/* If it is set, take_sum may get the rows of a group for which it is false. */
	bool (*needs_samples)(void *state, uint32 group);
} GroupReader;

/*
 * Only the samples that hold "function" count, unless it is NULL.  The label
 * sets of the result are the groups.
 */
extern const Profile *scan_group_sums(Name store, Datum plan, Datum column, StringTable group_by,
									  const Slice *function, GroupReader reader);

#endif
