/*
 * fetch.h
 *	  One endpoint's requests.
 */
#ifndef PGPPROF_FETCH_H
#define PGPPROF_FETCH_H

#include <curl/curl.h>

#include "client/scrape/targets.h"
#include "lib/stringinfo.h"

typedef struct Fetch
{
	Endpoint endpoint;
	double due;	  /* on the monotonic clock */
	CURL *handle; /* NULL between requests; its private pointer is the fetch */
	StringInfoData body;
	size_t max_bytes;
	bool too_large;
	bool failing; /* a run of failures is logged once */
} Fetch;

extern void fetch_start(Fetch *fetch, CURLM *transfers, double timeout_seconds);

/* Queues the profile, or logs why there is none and returns false. */
extern bool fetch_finish(Fetch *fetch, CURLM *transfers, CURLcode code);

/* Abandons the request, if there is one. */
extern void fetch_stop(Fetch *fetch, CURLM *transfers);

#endif
