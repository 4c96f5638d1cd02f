/*
 * fetch.h
 *	  One endpoint's requests.
 */
#ifndef PGPPROF_FETCH_H
#define PGPPROF_FETCH_H

#include <stdatomic.h>

#include "client/activity/sampler.h"
#include "client/scrape/http.h"
#include "client/scrape/sender.h"
#include "client/scrape/targets.h"
#include "lib/stringinfo.h"

#define NCACHES 256

/* What all requests share. */
typedef struct Fetcher
{
	CURLM *transfers;
	CURLSH *caches[NCACHES]; /* of connections and addresses */
	HttpAccess http;
	double timeout_seconds; /* beyond what the endpoint takes to profile */
	size_t max_bytes;
	Sender *sender;
	const char *store;
	bool once;
} Fetcher;

typedef struct Fetch
{
	const Fetcher *fetcher;
	Endpoint endpoint;
	double due;		  /* on the monotonic clock */
	CURL *handle;	  /* NULL between requests; its private pointer is the fetch */
	Sampler *sampler; /* in place of requests, for a PostgreSQL server */
	double began;	  /* its first request, on the same clock */
	StringInfoData body;
	char error[CURL_ERROR_SIZE];
	bool too_large;
	atomic_bool has_finished; /* once at least */
	atomic_bool failing;	  /* a run of failures is logged once */
} Fetch;

/* Makes the transfers and the caches. */
extern void fetcher_open(Fetcher *fetcher);
extern void fetcher_close(Fetcher *fetcher);

extern void fetch_start(Fetch *fetch);

/* Whether its first answer can only be a baseline: see schedule.c. */
extern bool fetch_needs_own_baseline(const Fetch *fetch);

/* Queues the profile, or logs why there is none and returns false. */
extern bool fetch_finish(Fetch *fetch, CURLcode code);

/* Whether it has a sampler that is at work.  Notes if that is failing. */
extern bool fetch_is_sampling(Fetch *fetch);

/* Abandons the request, if there is one. */
extern void fetch_stop(Fetch *fetch);

#endif
