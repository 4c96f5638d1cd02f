/*
 * clock.c
 *	  Measuring and waiting out stretches of time.
 */
#include "postgres_fe.h"

#include "client/clock.h"

double
monotonic_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

int64
now_in_microseconds(void)
{
	struct timespec now = deadline_after(0);

	return now.tv_sec * INT64CONST(1000000) + now.tv_nsec / 1000;
}

struct timespec
deadline_after(int milliseconds)
{
	struct timespec time;
	int64 nanos;

	clock_gettime(CLOCK_REALTIME, &time);
	nanos = time.tv_nsec + milliseconds * INT64CONST(1000000);
	return (struct timespec){time.tv_sec + nanos / 1000000000, nanos % 1000000000};
}
