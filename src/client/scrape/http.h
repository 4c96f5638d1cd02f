/*
 * http.h
 *	  How to reach the targets: headers, certificates and proxies.
 */
#ifndef PGPPROF_HTTP_H
#define PGPPROF_HTTP_H

#include <curl/curl.h>

#include "client/options.h"

#define HTTP_OK 200

typedef struct HttpAccess
{
	struct curl_slist *headers; /* may hold secrets */
	const char *ca_file;
} HttpAccess;

/* From --header and --cacert.  Exits if it cannot. */
extern HttpAccess http_access_from_options(const Options *options);

/* The same from --PREFIXheader and --PREFIXcacert. */
extern HttpAccess http_access_create(const char *prefix, OptionList headers, const char *ca_file);

extern void http_access_apply(const HttpAccess *http, CURL *handle);

/* A new GET, which follows no redirect.  The buffer, of CURL_ERROR_SIZE, is for http_failure. */
extern CURL *http_request(const HttpAccess *http, const char *url, double timeout_seconds,
						  char *error);

/* Why there was no answer, with no secret in it.  The caller frees it. */
extern char *http_failure(CURL *handle, CURLcode code, const char *error);

/* Whether a response repeats what may be a secret of the headers. */
extern bool http_echoes_header(const HttpAccess *http, const char *body);

/* Logs a detail that names the proxy, if a failed request may have gone to one. */
extern void http_log_proxy(CURL *handle, const char *url);

#endif
