/*
 * times.h
 *	  Between a profile's nanoseconds since 1970 and PostgreSQL's timestamps.
 */
#ifndef PPROF_TIMES_H
#define PPROF_TIMES_H

#include "utils/timestamp.h"

#define NANOS_PER_MICROSECOND 1000
#define EPOCH_GAP_MICROSECONDS ((POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE) * USECS_PER_DAY)

static inline TimestampTz
timestamp_from_nanos(int64 nanos)
{
	return nanos / NANOS_PER_MICROSECOND - (nanos % NANOS_PER_MICROSECOND < 0) -
		   EPOCH_GAP_MICROSECONDS;
}

/* These give 0, which is unset, where the answer does not fit. */
static inline int64
nanos_between(TimestampTz start, TimestampTz end)
{
	int128 nanos = ((int128) end - start) * NANOS_PER_MICROSECOND;

	return nanos == (int64) nanos ? (int64) nanos : 0;
}

static inline int64
timestamp_to_nanos(TimestampTz time)
{
	return nanos_between(-EPOCH_GAP_MICROSECONDS, time);
}

#endif
