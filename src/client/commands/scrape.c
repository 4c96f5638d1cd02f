/*
 * scrape.c
 *	  pgpprof scrape: each endpoint on its own schedule, all at once.
 */
#include "postgres_fe.h"

#include <math.h>
#include <pthread.h>
#include <sys/stat.h>

#include "client/clock.h"
#include "client/commands/commands.h"
#include "client/commands/session.h"
#include "client/exporter.h"
#include "client/process.h"
#include "client/scrape/target_metrics.h"
#include "client/upkeep.h"
#include "common/logging.h"

#define POLL_MS 100
#define MIN_TIMEOUT_SECONDS 10
#define LAST_WAIT_SECONDS 5
#define MAX_SPACING_SECONDS 0.25
#define UNSCHEDULED (-1)
#define MAX_CONNECTIONS 64
#define MAX_INTERVAL_SECONDS 86400
#define MAX_RESPONSE_BYTES (512 << 20)

typedef struct Scraper
{
	const Options *options;
	double interval;
	Fetcher fetcher;
	pthread_mutex_t lock; /* to change the next two, or to read them in another thread */
	Fetch **fetches;
	int count;
	struct stat targets_status;
	bool some_failed;
} Scraper;

/* Takes over the endpoint.  One that is there already keeps its schedule and its request. */
static Fetch *
claim_fetch(Scraper *scraper, Endpoint *endpoint)
{
	Fetch *fetch;

	for (int i = 0; i < scraper->count; i++)
	{
		fetch = scraper->fetches[i];
		if (fetch != NULL && strcmp(fetch->endpoint.url, endpoint->url) == 0 &&
			strcmp(fetch->endpoint.labels, endpoint->labels) == 0)
		{
			scraper->fetches[i] = NULL;
			endpoint_free(endpoint);
			return fetch;
		}
	}
	fetch = pg_malloc(sizeof(Fetch));
	*fetch = (Fetch){.fetcher = &scraper->fetcher, .endpoint = *endpoint, .due = UNSCHEDULED};
	return fetch;
}

/* Whether the fetch is the first of a new target's, which follow each other. */
static bool
starts_new_target(const Scraper *scraper, int i)
{
	Fetch **fetches = scraper->fetches;

	return fetches[i]->due == UNSCHEDULED &&
		   (i == 0 || strcmp(fetches[i]->endpoint.target, fetches[i - 1]->endpoint.target) != 0);
}

/*
 * A fleet that answers all at once would overflow the queue, so new targets
 * start in turn: over the whole interval, unless they are few.
 */
static void
schedule_new_fetches(Scraper *scraper)
{
	double due = monotonic_seconds();
	double spacing;
	int targets = 0;

	for (int i = 0; i < scraper->count; i++)
		targets += starts_new_target(scraper, i);
	spacing = Min(scraper->interval / Max(targets, 1), MAX_SPACING_SECONDS);
	for (int i = 0, started = 0; i < scraper->count; i++)
	{
		if (starts_new_target(scraper, i) && started++ > 0)
			due += spacing;
		if (scraper->fetches[i]->due == UNSCHEDULED)
			scraper->fetches[i]->due = due;
	}
}

static void
drop_fetches(Scraper *scraper)
{
	for (int i = 0; i < scraper->count; i++)
		if (scraper->fetches[i] != NULL)
		{
			fetch_stop(scraper->fetches[i]);
			endpoint_free(&scraper->fetches[i]->endpoint);
			pg_free(scraper->fetches[i]);
		}
	pg_free(scraper->fetches);
}

static bool
read_targets(Scraper *scraper)
{
	Endpoints endpoints;
	Fetch **fetches;

	if (!endpoints_read(scraper->options, (int) scraper->interval, &endpoints))
		return false;
	if (endpoints.count == 0 && scraper->options->once != NULL)
		pg_fatal("%s lists no targets", scraper->options->targets);
	if (endpoints.count == 0)
		pg_log_warning("%s lists no targets; waiting for it to change", scraper->options->targets);
	fetches = pg_malloc(sizeof(Fetch *) * endpoints.count);
	pthread_mutex_lock(&scraper->lock);
	for (int i = 0; i < endpoints.count; i++)
		fetches[i] = claim_fetch(scraper, &endpoints.items[i]);
	drop_fetches(scraper);
	scraper->fetches = fetches;
	scraper->count = endpoints.count;
	pthread_mutex_unlock(&scraper->lock);
	pg_free(endpoints.items);
	return true;
}

static bool
targets_file_changed(Scraper *scraper)
{
	struct stat before = scraper->targets_status;
	struct stat *now = &scraper->targets_status;

	return scraper->options->targets != NULL && stat(scraper->options->targets, now) == 0 &&
		   (now->st_ino != before.st_ino || now->st_size != before.st_size ||
			now->st_mtim.tv_sec != before.st_mtim.tv_sec ||
			now->st_mtim.tv_nsec != before.st_mtim.tv_nsec);
}

/* An endpoint never has two requests at once, since Go profiles CPU for only one. */
static bool
start_due_fetches(Scraper *scraper)
{
	double now = monotonic_seconds();
	bool any_left = false;

	for (int i = 0; i < scraper->count; i++)
	{
		Fetch *fetch = scraper->fetches[i];

		if (fetch->handle == NULL && fetch->due <= now)
		{
			fetch_start(fetch);
			fetch->due = scraper->options->once != NULL
							 ? INFINITY
							 : fetch->due + scraper->interval *
												(floor((now - fetch->due) / scraper->interval) + 1);
		}
		any_left |= fetch_is_sampling(fetch) || fetch->handle != NULL || isfinite(fetch->due);
		scraper->some_failed |= fetch->failing;
	}
	return any_left;
}

static void
advance_transfers(Scraper *scraper)
{
	CURLMsg *message;
	int count;

	curl_multi_poll(scraper->fetcher.transfers, NULL, 0, POLL_MS, NULL);
	curl_multi_perform(scraper->fetcher.transfers, &count);
	while ((message = curl_multi_info_read(scraper->fetcher.transfers, &count)) != NULL)
	{
		char *fetch;

		curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &fetch);
		scraper->some_failed |= !fetch_finish((Fetch *) fetch, message->data.result);
	}
}

static void
append_metrics(StringInfo text, void *data)
{
	Scraper *scraper = data;

	pthread_mutex_lock(&scraper->lock);
	append_target_metrics(text, scraper->fetches, scraper->count);
	pthread_mutex_unlock(&scraper->lock);
	sender_append_metrics(scraper->fetcher.sender, text);
	upkeep_append_metrics(text);
}

static Sender *
start_sender(const Options *options)
{
	int connections = count_option("connections", options->connections, MAX_CONNECTIONS);
	size_t queue_bytes = size_option("queue-size", options->queue_size);
	DbLogin login = session_lasting_login(options);

	upkeep_configure(&login, false, options->store);
	return sender_start(&login, options->allow_folded != NULL, connections, queue_bytes);
}

int
run_scrape(const Options *options)
{
	Scraper scraper = {.options = options, .lock = PTHREAD_MUTEX_INITIALIZER};
	Exporter exporter = {append_metrics, &scraper};
	bool all_stored;

	if (options->narguments == 0 && options->targets == NULL)
		usage_error("scrape needs a URL or --targets");
	if (!parse_duration(options->interval, &scraper.interval) || scraper.interval < 1 ||
		scraper.interval > MAX_INTERVAL_SECONDS)
		usage_error("--interval takes a time from 1s to 1d, not \"%s\"", options->interval);
	prepare_process();
	if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
		pg_fatal("could not set up libcurl");
	scraper.fetcher = (Fetcher){
		.transfers = curl_multi_init(),
		.http = http_access_from_options(options),
		.timeout_seconds = Max(scraper.interval, MIN_TIMEOUT_SECONDS),
		.max_bytes = Min(size_option("max-size", options->max_size), MAX_RESPONSE_BYTES),
		.store = options->store,
		.once = options->once != NULL,
	};
	targets_file_changed(&scraper);
	if (!read_targets(&scraper))
		return EXIT_FAILURE;
	scraper.fetcher.sender = start_sender(options);
	schedule_new_fetches(&scraper);
	if (options->listen != NULL)
		exporter_start(&exporter, options->listen);
	if (options->no_maintain == NULL && options->once == NULL)
		upkeep_start();

	while (!stop_requested && (start_due_fetches(&scraper) || options->once == NULL))
	{
		advance_transfers(&scraper);
		if (options->once != NULL || !targets_file_changed(&scraper))
			continue;
		if (read_targets(&scraper))
			schedule_new_fetches(&scraper);
		else
			pg_log_warning("keeping the targets as they were");
	}
	exporter_stop(&exporter);
	drop_fetches(&scraper);
	curl_multi_cleanup(scraper.fetcher.transfers);
	all_stored = sender_finish(scraper.fetcher.sender, LAST_WAIT_SECONDS);
	if (options->no_maintain == NULL && options->once != NULL)
		upkeep_maintain_once();
	upkeep_finish();
	return options->once != NULL && (scraper.some_failed || !all_stored) ? EXIT_FAILURE
																		 : EXIT_SUCCESS;
}
