/*
 * clock.h
 *	  Measuring and waiting out stretches of time.
 */
#ifndef PGPPROF_CLOCK_H
#define PGPPROF_CLOCK_H

#include <time.h>

extern double monotonic_seconds(void);

/* Since 1970. */
extern int64 now_in_microseconds(void);

/* For pthread_cond_timedwait. */
extern struct timespec deadline_after(int milliseconds);

#endif
