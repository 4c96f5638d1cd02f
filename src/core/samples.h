/*
 * samples.h
 *	  Edits to the sample columns of a fully loaded profile.
 *
 * The columns are replaced, never written to, so they may be shared.
 */
#ifndef PPROF_SAMPLES_H
#define PPROF_SAMPLES_H

#include "core/profile.h"

/* Keeps the samples that "keep" marks. */
extern void samples_keep(Profile *profile, const bool *keep);

/* Gives a profile another's samples, with their labels.  Their nodes must be its own. */
extern void samples_take(Profile *profile, const Profile *from);

extern void samples_drop_zeros(Profile *profile);

/* Sums the samples that have the same stack and labels, exactly. */
extern void samples_sum_duplicates(Profile *profile);

/* Puts the sample types, and their columns, in the order of their names and units. */
extern void samples_sort_columns(Profile *profile);

/* An order of the samples in which the label sets first appear in theirs. */
extern uint32 *samples_export_order(const Profile *profile);

/* Keeps only the nodes that some sample reaches, in their order. */
extern void samples_drop_unused_nodes(Profile *profile);

/* That absolute values add up to a bigint is what lets every operation add them without checking.
 */
extern void samples_check_magnitudes(const Profile *profile);

/* A new column: one of the profile's times a factor.  An overflow is reported as that of "as". */
extern int64 *samples_times(const Profile *profile, int type, int64 factor, const ValueType *as);

/* Raises 22003. */
extern void report_value_overflow(const ValueType *type) __attribute__((noreturn, cold));

/* The values of one sample. */
static inline void
sample_values(const Profile *profile, uint32 sample, int64 *values)
{
	for (int type = 0; type < profile->header.ntypes; type++)
		values[type] = profile->values[type][sample];
}

#endif
