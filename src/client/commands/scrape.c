/*
 * scrape.c
 *	  pgpprof scrape: each endpoint on its own schedule, all at once.
 */
#include "postgres_fe.h"

#include <math.h>
#include <sys/stat.h>

#include "client/clock.h"
#include "client/commands/commands.h"
#include "client/commands/session.h"
#include "client/discovery/discovery.h"
#include "client/exporter.h"
#include "client/process.h"
#include "client/scrape/schedule.h"
#include "client/scrape/target_metrics.h"
#include "client/upkeep.h"
#include "common/logging.h"

#define POLL_MS 100
#define REST_MICROSECONDS_EACH 10L
#define MIN_TIMEOUT_SECONDS 10
#define STOP_WAIT_SECONDS 5
#define ONCE_WAIT_SECONDS 30
#define MAX_CONNECTIONS 64
#define MAX_INTERVAL_SECONDS 86400
#define MAX_RESPONSE_BYTES (512 << 20)

typedef struct Scraper
{
	const Options *options;
	Fetcher fetcher;
	Schedule schedule;
	Endpoints listed;
	struct stat targets_status;
	Discovery *discovery; /* or NULL */
	bool some_failed;
} Scraper;

static bool
read_targets(Scraper *scraper)
{
	const Options *options = scraper->options;
	Endpoints endpoints;

	if (!endpoints_read(options, (int) scraper->schedule.interval, &endpoints))
		return false;
	if (endpoints.count == 0 && scraper->discovery == NULL && options->once != NULL)
		pg_fatal("%s lists no targets", options->targets);
	if (endpoints.count == 0 && scraper->discovery == NULL)
		pg_log_warning("%s lists no targets; waiting for it to change", options->targets);
	endpoints_free(&scraper->listed);
	scraper->listed = endpoints;
	return true;
}

/* Those that are listed come first. */
static void
update_schedule(Scraper *scraper)
{
	Endpoints all = {0};

	for (int i = 0; i < scraper->listed.count; i++)
		endpoints_add(&all, &scraper->listed.items[i]);
	if (scraper->discovery != NULL)
		discovery_collect(scraper->discovery, &all);
	schedule_replace(&scraper->schedule, &all);
	endpoints_free(&all);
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

static void
follow_targets(Scraper *scraper)
{
	bool has_changed = targets_file_changed(scraper);

	if (has_changed && !read_targets(scraper))
		pg_log_warning("keeping the targets as they were");
	if (has_changed || (scraper->discovery != NULL && discovery_has_news(scraper->discovery)))
		update_schedule(scraper);
}

/* Even --once asks twice where the first answer can only be a baseline. */
static double
next_due(const Scraper *scraper, const Fetch *fetch, double now)
{
	double interval = scraper->schedule.interval;
	bool is_baseline = fetch_needs_own_baseline(fetch) && !fetch->has_finished;

	if (scraper->options->once != NULL && !is_baseline)
		return INFINITY;
	return fetch->due + interval * (floor((now - fetch->due) / interval) + 1);
}

/* An endpoint never has two requests at once, since Go profiles CPU for only one. */
static bool
start_due_fetches(Scraper *scraper)
{
	double now = monotonic_seconds();
	bool any_left = false;

	for (int i = 0; i < scraper->schedule.count; i++)
	{
		Fetch *fetch = scraper->schedule.fetches[i];

		if (fetch->handle == NULL && fetch->due <= now)
		{
			fetch_start(fetch);
			fetch->due = next_due(scraper, fetch, now);
		}
		any_left |= fetch_is_sampling(fetch) || fetch->handle != NULL || isfinite(fetch->due);
		scraper->some_failed |= fetch->failing;
	}
	return any_left;
}

/* A turn looks at every request that is open, so with thousands it rests, and events add up. */
static void
advance_transfers(Scraper *scraper)
{
	CURLMsg *message;
	int running;
	int count;

	curl_multi_poll(scraper->fetcher.transfers, NULL, 0, POLL_MS, NULL);
	curl_multi_perform(scraper->fetcher.transfers, &running);
	while ((message = curl_multi_info_read(scraper->fetcher.transfers, &count)) != NULL)
	{
		char *fetch;

		curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &fetch);
		scraper->some_failed |= !fetch_finish((Fetch *) fetch, message->data.result);
	}
	pg_usleep(Min(running * REST_MICROSECONDS_EACH, POLL_MS * 1000L));
}

static void
append_metrics(StringInfo text, void *data)
{
	Scraper *scraper = data;

	pthread_mutex_lock(&scraper->schedule.lock);
	append_target_metrics(text, scraper->schedule.fetches, scraper->schedule.count);
	pthread_mutex_unlock(&scraper->schedule.lock);
	if (scraper->discovery != NULL)
		discovery_append_metrics(scraper->discovery, text);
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
	static Scraper scraper = {.schedule = {&scraper.fetcher, .lock = PTHREAD_MUTEX_INITIALIZER}};
	Exporter exporter = {append_metrics, &scraper};
	double interval;
	bool all_stored;

	if (!parse_duration(options->interval, &interval) || interval < 1 ||
		interval > MAX_INTERVAL_SECONDS)
		usage_error("--interval takes a time from 1s to 1d, not \"%s\"", options->interval);
	prepare_process();
	if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
		pg_fatal("could not set up libcurl");
	scraper.options = options;
	scraper.schedule.interval = interval;
	scraper.discovery = discovery_create(options, (int) interval);
	if (options->narguments == 0 && options->targets == NULL && scraper.discovery == NULL)
		usage_error("scrape needs a URL or --targets, or a way to find targets");
	scraper.fetcher = (Fetcher){
		.http = http_access_from_options(options),
		.timeout_seconds = Max(interval, MIN_TIMEOUT_SECONDS),
		.max_bytes = Min(size_option("max-size", options->max_size), MAX_RESPONSE_BYTES),
		.store = options->store,
		.once = options->once != NULL,
	};
	fetcher_open(&scraper.fetcher);
	targets_file_changed(&scraper);
	if (!read_targets(&scraper))
		return EXIT_FAILURE;
	scraper.fetcher.sender = start_sender(options);
	if (options->listen != NULL)
		exporter_start(&exporter, options->listen);
	if (options->no_maintain == NULL && options->once == NULL)
		upkeep_start();
	if (scraper.discovery != NULL)
		scraper.some_failed = !discovery_start(scraper.discovery);
	update_schedule(&scraper);
	if (scraper.schedule.count == 0 && options->once != NULL)
		pg_fatal("found no targets");

	while (!stop_requested && (start_due_fetches(&scraper) || options->once == NULL))
	{
		advance_transfers(&scraper);
		if (options->once == NULL)
			follow_targets(&scraper);
	}
	exporter_stop(&exporter);
	schedule_replace(&scraper.schedule, &(Endpoints){0});
	fetcher_close(&scraper.fetcher);
	all_stored = sender_finish(scraper.fetcher.sender,
							   stop_requested ? STOP_WAIT_SECONDS : ONCE_WAIT_SECONDS);
	if (options->no_maintain == NULL && options->once != NULL)
		upkeep_maintain_once();
	upkeep_finish();
	if (scraper.discovery != NULL)
		discovery_finish(scraper.discovery);
	return options->once != NULL && (scraper.some_failed || !all_stored) ? EXIT_FAILURE
																		 : EXIT_SUCCESS;
}
