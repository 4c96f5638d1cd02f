/*
 * querier.h
 *	  Calling Pyroscope's query API.
 */
#ifndef PGPPROF_QUERIER_H
#define PGPPROF_QUERIER_H

#include "client/scrape/http.h"
#include "lib/stringinfo.h"

typedef enum CallStatus
{
	CALL_OK,
	CALL_REFUSED,	 /* others may succeed */
	CALL_UNAVAILABLE /* no other would */
} CallStatus;

/* Each thread has its own copy, whose connection is kept from call to call. */
typedef struct Querier
{
	char *url; /* may hold a password */
	HttpAccess http;
	size_t max_bytes;
	CURL *handle;
	char error[CURL_ERROR_SIZE];
} Querier;

typedef struct Call
{
	const char *subject; /* for messages */
	const char *method;
	const char *content_type;
	const char *body;
	size_t size;
} Call;

/* Exits for a mistake. */
extern Querier querier_from_options(const Options *options);

/* The value of the header X-Scope-OrgID, or NULL. */
extern const char *querier_tenant(const Querier *querier);

/* Tries again while the failure may pass, and logs the last. */
extern CallStatus querier_call(Querier *querier, const Call *call, StringInfo answer);

#endif
