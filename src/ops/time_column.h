/*
 * time_column.h
 *	  Turns a count of samples into the time that they stand for.
 */
#ifndef PPROF_TIME_COLUMN_H
#define PPROF_TIME_COLUMN_H

#include "core/profile.h"

/*
 * A profile with only "samples" and a period in time, with a column of
 * nanoseconds named for its period type.  NULL for any other profile.
 */
extern StoredProfile *profile_with_time_column(Profile *profile);

#endif
