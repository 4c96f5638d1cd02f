/*
 * schedule.c
 *	  The endpoints that are being scraped, and when each is due.
 *
 * The store subtracts a cumulative snapshot from the last one with the same
 * labels.  That is wrong if the process was meanwhile recorded under other labels,
 * or the labels were meanwhile another process's.  So a fetch stands for one URL
 * with one set of labels, without a break, and its uploads tell the store to use
 * no baseline from before it began.  All of them say so, since any may be dropped.
 *
 * That holds across restarts too, since the store cannot tell what became of a
 * process meanwhile: every host may have a localhost:6060 of its own.  Only --once
 * on a listed target trusts the last run's baseline, or cron would store no counters.
 */
#include "postgres_fe.h"

#include "client/clock.h"
#include "client/scrape/schedule.h"

#define MAX_SPACING_SECONDS 0.25
#define UNSCHEDULED (-1)

/* Whether the fetch is the first of a new target's, which follow each other. */
static bool
starts_new_target(Fetch *const *fetches, int i)
{
	return fetches[i]->due == UNSCHEDULED &&
		   (i == 0 || strcmp(fetches[i]->endpoint.target, fetches[i - 1]->endpoint.target) != 0);
}

/*
 * A fleet that answers all at once would overflow the queue, so new targets
 * start in turn: over the whole interval, unless they are few.
 */
static void
spread_new_fetches(Schedule *schedule)
{
	double due = monotonic_seconds();
	double spacing;
	int targets = 0;

	for (int i = 0; i < schedule->count; i++)
		targets += starts_new_target(schedule->fetches, i);
	spacing = Min(schedule->interval / Max(targets, 1), MAX_SPACING_SECONDS);
	for (int i = 0, started = 0; i < schedule->count; i++)
	{
		if (starts_new_target(schedule->fetches, i) && started++ > 0)
			due += spacing;
		if (schedule->fetches[i]->due == UNSCHEDULED)
			schedule->fetches[i]->due = due;
	}
}

static Fetch *
new_fetch(const Schedule *schedule, const Endpoint *endpoint)
{
	Fetch *fetch = pg_malloc(sizeof(Fetch));

	*fetch = (Fetch){
		.fetcher = schedule->fetcher,
		.endpoint = endpoint_copy(endpoint),
		.due = UNSCHEDULED,
	};
	return fetch;
}

void
schedule_replace(Schedule *schedule, const Endpoints *endpoints)
{
	Fetch **fetches = pg_malloc0(sizeof(Fetch *) * endpoints->count);

	pthread_mutex_lock(&schedule->lock);
	for (int i = 0; i < schedule->count; i++)
	{
		Fetch *fetch = schedule->fetches[i];
		int number = endpoints_find(endpoints, fetch->endpoint.labels);

		if (number >= 0 && strcmp(endpoints->items[number].url, fetch->endpoint.url) == 0)
			fetches[number] = fetch;
		else
		{
			fetch_stop(fetch);
			endpoint_free(&fetch->endpoint);
			pg_free(fetch);
		}
	}
	for (int i = 0; i < endpoints->count; i++)
		if (fetches[i] == NULL)
			fetches[i] = new_fetch(schedule, &endpoints->items[i]);
	pg_free(schedule->fetches);
	schedule->fetches = fetches;
	schedule->count = endpoints->count;
	pthread_mutex_unlock(&schedule->lock);
	spread_new_fetches(schedule);
}
