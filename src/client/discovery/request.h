/*
 * request.h
 *	  A GET that waits, for a provider's thread.
 */
#ifndef PGPPROF_DISCOVERY_REQUEST_H
#define PGPPROF_DISCOVERY_REQUEST_H

#include "client/scrape/http.h"
#include "lib/stringinfo.h"

typedef struct GetRequest
{
	const char *url;
	const HttpAccess *http;
	int timeout_seconds;

	/* If set, it gets each line of a good answer as it comes, and false ends the request. */
	bool (*read_line)(void *data, const char *line, size_t size);
	void *data;
} GetRequest;

/*
 * Appends the answer to the body, even a refusal's.  Returns the problem, which
 * the caller frees, or NULL.  Gives up soon after the program is asked to stop.
 */
extern char *request_get(const GetRequest *request, StringInfo body);

/* Exits unless the option's value is an http or https URL. */
extern CURLU *url_option(const char *name, const char *text);

#endif
