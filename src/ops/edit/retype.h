/*
 * retype.h
 *	  Turns a count of samples into what they stand for.
 */
#ifndef PPROF_RETYPE_H
#define PPROF_RETYPE_H

#include "core/profile.h"

/* A profile of one column, the default one times the period, with that as its period type. */
extern StoredProfile *profile_retype(Profile *profile, ValueType type, int64 period);

/*
 * A profile with only "samples" and a period in time, with a column of
 * nanoseconds named for its period type.  NULL for any other profile.
 */
extern StoredProfile *profile_with_time_column(Profile *profile);

/* Whether it has the column "cpu", in a unit of time. */
extern bool profile_has_cpu_time(const Profile *profile);

/*
 * A profile with "cpu" in nanoseconds added as its default, from a clock of
 * perf's or from a count and its period.  NULL if it says neither.
 */
extern StoredProfile *profile_with_cpu_time(Profile *profile);

#endif
