/*
 * fetch.c
 *	  One endpoint's requests.
 */
#include "postgres_fe.h"

#include "client/activity/address.h"
#include "client/clock.h"
#include "client/log.h"
#include "client/scrape/fetch.h"
#include "common/hashfn.h"

/* libcurl walks a whole cache for every request, so thousands of targets are dealt out among many.
 */
void
fetcher_open(Fetcher *fetcher)
{
	fetcher->transfers = curl_multi_init();

	/* Each cache keeps idle connections for one target, so that a fleet does not use up the
	 * sockets. */
	curl_multi_setopt(fetcher->transfers, CURLMOPT_MAXCONNECTS, (long) NPROFILE_TYPES);
	for (int i = 0; i < NCACHES; i++)
	{
		fetcher->caches[i] = curl_share_init();
		curl_share_setopt(fetcher->caches[i], CURLSHOPT_SHARE, CURL_LOCK_DATA_DNS);
		curl_share_setopt(fetcher->caches[i], CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
	}
}

void
fetcher_close(Fetcher *fetcher)
{
	curl_multi_cleanup(fetcher->transfers);
	for (int i = 0; i < NCACHES; i++)
		curl_share_cleanup(fetcher->caches[i]);
}

static CURLSH *
cache_of(const Fetch *fetch)
{
	const char *target = fetch->endpoint.target;

	return fetch->fetcher
		->caches[hash_bytes((const unsigned char *) target, (int) strlen(target)) % NCACHES];
}

static size_t
receive(char *bytes, size_t unit, size_t count, void *data)
{
	Fetch *fetch = data;

	fetch->too_large = fetch->body.len + count > fetch->fetcher->max_bytes;
	if (fetch->too_large)
		return 0;
	appendBinaryStringInfo(&fetch->body, bytes, count);
	return count;
}

/* A sampler keeps its own schedule. */
static void
start_sampler(Fetch *fetch)
{
	const Endpoint *endpoint = &fetch->endpoint;
	const Fetcher *fetcher = fetch->fetcher;

	if (fetch->sampler == NULL)
		fetch->sampler = sampler_start(
			&(SamplerTarget){endpoint->url, endpoint->name, endpoint->labels, endpoint->seconds,
							 fetcher->once, fetcher->sender, fetcher->store});
}

bool
fetch_is_sampling(Fetch *fetch)
{
	SamplerState state;

	if (fetch->sampler == NULL)
		return false;
	state = sampler_state(fetch->sampler);
	fetch->failing = state.is_failing;
	fetch->has_finished = state.has_tried;
	return !state.has_ended;
}

/* Redirects are not followed: a target must not send the scraper elsewhere. */
void
fetch_start(Fetch *fetch)
{
	if (address_is_postgresql(fetch->endpoint.url))
	{
		start_sampler(fetch);
		return;
	}
	fetch->handle =
		http_request(&fetch->fetcher->http, fetch->endpoint.url,
					 fetch->fetcher->timeout_seconds + fetch->endpoint.seconds, fetch->error);
	initStringInfo(&fetch->body);
	fetch->too_large = false;
	if (!fetch->has_finished)
		fetch->began = monotonic_seconds();
	curl_easy_setopt(fetch->handle, CURLOPT_SHARE, cache_of(fetch));
	curl_easy_setopt(fetch->handle, CURLOPT_WRITEFUNCTION, receive);
	curl_easy_setopt(fetch->handle, CURLOPT_WRITEDATA, fetch);
	curl_easy_setopt(fetch->handle, CURLOPT_PRIVATE, fetch);
	curl_multi_add_handle(fetch->fetcher->transfers, fetch->handle);
}

void
fetch_stop(Fetch *fetch)
{
	if (fetch->sampler != NULL)
		sampler_stop(fetch->sampler);
	fetch->sampler = NULL;
	if (fetch->handle == NULL)
		return;
	curl_multi_remove_handle(fetch->fetcher->transfers, fetch->handle);
	curl_easy_cleanup(fetch->handle);
	fetch->handle = NULL;
	pfree(fetch->body.data);
}

/* Go says in the body why it refuses. */
static void
log_status(const Fetch *fetch, long status)
{
	int quoted = http_echoes_header(&fetch->fetcher->http, fetch->body.data)
					 ? 0
					 : quotable_length(fetch->body.data, fetch->body.len);

	pg_log_error("%s: HTTP status %ld%s%.*s", fetch->endpoint.name, status, quoted > 0 ? ": " : "",
				 quoted, fetch->body.data);
}

static void
log_failure(const Fetch *fetch, CURLcode code, long status)
{
	const char *name = fetch->endpoint.name;

	if (fetch->too_large)
		pg_log_error("%s: the response is larger than --max-size, %zu bytes", name,
					 fetch->fetcher->max_bytes);
	else if (code == CURLE_OK)
		log_status(fetch, status);
	else
	{
		char *problem = http_failure(fetch->handle, code, fetch->error);

		pg_log_error("%s: %s", name, problem);
		if (code == CURLE_PEER_FAILED_VERIFICATION && fetch->fetcher->http.ca_file == NULL)
			pg_log_error_hint("Name a private certificate authority with --cacert.");
		pfree(problem);
	}
	http_log_proxy(fetch->handle, fetch->endpoint.url);
}

/* Runs of --once on a listed target have only the baselines that they leave each other. */
bool
fetch_needs_own_baseline(const Fetch *fetch)
{
	return fetch->endpoint.cumulative && (fetch->endpoint.is_discovered || !fetch->fetcher->once);
}

static void
queue_body(const Fetch *fetch)
{
	sender_add(fetch->fetcher->sender, fetch->endpoint.target,
			   &(Upload){
				   .bytes = fetch->body.data,
				   .size = fetch->body.len,
				   .microseconds = now_in_microseconds(),
				   .labels = fetch->endpoint.labels,
				   .cumulative = fetch->endpoint.cumulative ? "true" : "false",
				   .name = fetch->endpoint.name,
				   .store = fetch->fetcher->store,
				   .watched_seconds =
					   fetch_needs_own_baseline(fetch) ? monotonic_seconds() - fetch->began : 0,
			   });
}

bool
fetch_finish(Fetch *fetch, CURLcode code)
{
	long status = 0;
	bool succeeded;

	curl_easy_getinfo(fetch->handle, CURLINFO_RESPONSE_CODE, &status);
	succeeded = code == CURLE_OK && status == HTTP_OK;
	flockfile(stderr);
	if (!succeeded && !fetch->failing)
		log_failure(fetch, code, status);
	else if (succeeded && fetch->failing)
		pg_log_info("%s: answering again", fetch->endpoint.name);
	funlockfile(stderr);

	if (succeeded)
		queue_body(fetch);
	fetch->failing = !succeeded;
	fetch->has_finished = true;
	fetch_stop(fetch);
	return succeeded;
}
