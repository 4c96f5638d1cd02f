/*
 * fetch.c
 *	  One endpoint's requests.
 */
#include "postgres_fe.h"

#include <sys/time.h>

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

/* Redirects are not followed: a target must not send the scraper elsewhere. */
void
fetch_start(Fetch *fetch)
{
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
	curl_easy_setopt(fetch->handle, CURLOPT_PRIVATE, fetch);
#if LIBCURL_VERSION_NUM >= 0x075700
	/* Otherwise a timeout waits for a slow name lookup, and so does every other target. */
	curl_easy_setopt(fetch->handle, CURLOPT_QUICK_EXIT, 1L);
#endif
	curl_multi_add_handle(fetch->fetcher->transfers, fetch->handle);
}

void
fetch_stop(Fetch *fetch)
{
	if (fetch->handle == NULL)
		return;
	curl_multi_remove_handle(fetch->fetcher->transfers, fetch->handle);
	curl_easy_cleanup(fetch->handle);
	fetch->handle = NULL;
	pfree(fetch->body.data);
}

/* Go says in the body why it refuses. */
static void
log_failure(const Fetch *fetch, CURLcode code, long status)
{
	const char *name = fetch->endpoint.name;
	int quoted = quotable_length(fetch->body.data, fetch->body.len);

	if (fetch->too_large)
		pg_log_error("%s: the response is larger than --max-size, %zu bytes", name,
					 fetch->fetcher->max_bytes);
	else if (code != CURLE_OK)
		pg_log_error("%s: %s", name, curl_easy_strerror(code));
	else
		pg_log_error("%s: HTTP status %ld: %.*s", name, status, quoted, fetch->body.data);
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
	fetch_stop(fetch);
	return succeeded;
}
