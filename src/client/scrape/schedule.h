/*
 * schedule.h
 *	  The endpoints that are being scraped, and when each is due.
 */
#ifndef PGPPROF_SCHEDULE_H
#define PGPPROF_SCHEDULE_H

#include <pthread.h>

#include "client/scrape/fetch.h"

typedef struct Schedule
{
	const Fetcher *fetcher;
	double interval;
	pthread_mutex_t lock; /* to change the next two, or to read them in another thread */
	Fetch **fetches;
	int count;
} Schedule;

/* An endpoint that is there already keeps its turn and its request.  The others' are abandoned. */
extern void schedule_replace(Schedule *schedule, const Endpoints *endpoints);

#endif
