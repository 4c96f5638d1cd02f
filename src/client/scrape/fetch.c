/*
 * fetch.c
 *	  One endpoint's requests.
 */
#include "postgres_fe.h"

#include <sys/time.h>

#include "client/activity/address.h"
#include "client/log.h"
#include "client/scrape/fetch.h"

#define HTTP_OK 200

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
	fetch->handle = curl_easy_init();
	if (fetch->handle == NULL)
		pg_fatal("out of memory");
	initStringInfo(&fetch->body);
	fetch->too_large = false;
	curl_easy_setopt(fetch->handle, CURLOPT_URL, fetch->endpoint.url);
	curl_easy_setopt(fetch->handle, CURLOPT_USERAGENT, "pgpprof/" PGPPROF_VERSION);
	curl_easy_setopt(fetch->handle, CURLOPT_TIMEOUT_MS,
					 (long) (1000 * (fetch->fetcher->timeout_seconds + fetch->endpoint.seconds)));
	curl_easy_setopt(fetch->handle, CURLOPT_NOSIGNAL, 1L);
	curl_easy_setopt(fetch->handle, CURLOPT_WRITEFUNCTION, receive);
	curl_easy_setopt(fetch->handle, CURLOPT_WRITEDATA, fetch);
	curl_easy_setopt(fetch->handle, CURLOPT_ERRORBUFFER, fetch->error);
	curl_easy_setopt(fetch->handle, CURLOPT_PRIVATE, fetch);
	http_access_apply(&fetch->fetcher->http, fetch->handle);
#if LIBCURL_VERSION_NUM >= 0x075700
	/* Otherwise a timeout waits for a slow name lookup, and so does every other target. */
	curl_easy_setopt(fetch->handle, CURLOPT_QUICK_EXIT, 1L);
#endif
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

/* libcurl's longer message can quote a proxy's password, so it serves only for certificates. */
static void
log_failure(const Fetch *fetch, CURLcode code, long status)
{
	const char *name = fetch->endpoint.name;
	long tunnel_status = 0;

	curl_easy_getinfo(fetch->handle, CURLINFO_HTTP_CONNECTCODE, &tunnel_status);
	if (fetch->too_large)
		pg_log_error("%s: the response is larger than --max-size, %zu bytes", name,
					 fetch->fetcher->max_bytes);
	else if (code == CURLE_OK)
		log_status(fetch, status);
	else if (tunnel_status > HTTP_OK)
		pg_log_error("%s: the proxy answered with HTTP status %ld", name, tunnel_status);
	else if (code == CURLE_PEER_FAILED_VERIFICATION)
	{
		pg_log_error("%s: %s", name, fetch->error);
		if (fetch->fetcher->http.ca_file == NULL)
			pg_log_error_hint("Name a private certificate authority with --cacert.");
	}
	else
		pg_log_error("%s: %s", name, curl_easy_strerror(code));
	http_log_proxy(fetch->handle, fetch->endpoint.url);
}

static void
queue_body(const Fetch *fetch)
{
	struct timeval now;

	gettimeofday(&now, NULL);
	sender_add(fetch->fetcher->sender, fetch->endpoint.target,
			   &(Upload){
				   .bytes = fetch->body.data,
				   .size = fetch->body.len,
				   .microseconds = now.tv_sec * INT64CONST(1000000) + now.tv_usec,
				   .labels = fetch->endpoint.labels,
				   .cumulative = fetch->endpoint.cumulative ? "true" : "false",
				   .name = fetch->endpoint.name,
				   .store = fetch->fetcher->store,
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
