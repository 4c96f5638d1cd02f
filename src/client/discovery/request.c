/*
 * request.c
 *	  A GET that waits, for a provider's thread.
 */
#include "postgres_fe.h"

#include "client/discovery/request.h"
#include "client/process.h"
#include "client/scrape/url.h"

#define MAX_ANSWER_MB 256
#define CONNECT_SECONDS 10L

typedef struct Transfer
{
	const GetRequest *request;
	CURL *handle;
	StringInfo body;
	bool too_large;
	bool is_cut_short; /* by read_line */
} Transfer;

static long
status_of(const Transfer *transfer)
{
	long status = 0;

	curl_easy_getinfo(transfer->handle, CURLINFO_RESPONSE_CODE, &status);
	return status;
}

static size_t
receive(char *bytes, size_t unit, size_t count, void *data)
{
	Transfer *transfer = data;
	const GetRequest *request = transfer->request;
	StringInfo body = transfer->body;
	bool by_lines = request->read_line != NULL && status_of(transfer) == HTTP_OK;

	for (size_t done = 0, size; done < count; done += size)
	{
		const char *end = by_lines ? memchr(bytes + done, '\n', count - done) : NULL;

		size = end != NULL ? (size_t) (end + 1 - bytes) - done : count - done;
		transfer->too_large = body->len + size > MAX_ANSWER_MB << 20;
		if (transfer->too_large)
			return 0;
		appendBinaryStringInfo(body, bytes + done, (int) size);
		if (end == NULL)
			continue;
		transfer->is_cut_short = !request->read_line(request->data, body->data, body->len);
		resetStringInfo(body);
		if (transfer->is_cut_short)
			return 0;
	}
	return count;
}

static int
should_stop(void *data, curl_off_t to_get, curl_off_t got, curl_off_t to_send, curl_off_t sent)
{
	return stop_requested;
}

/* Redirects are not followed, so credentials go nowhere else. */
char *
request_get(const GetRequest *request, StringInfo body)
{
	char error[CURL_ERROR_SIZE];
	CURL *handle = http_request(request->http, request->url, request->timeout_seconds, error);
	Transfer transfer = {request, handle, body};
	char *problem = NULL;
	CURLcode code;

	curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
	curl_easy_setopt(handle, CURLOPT_TCP_KEEPALIVE, 1L);
	if (request->read_line == NULL)
		curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "gzip");
	curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
	curl_easy_setopt(handle, CURLOPT_WRITEDATA, &transfer);
	curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, should_stop);
	curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
	code = curl_easy_perform(handle);
	if (transfer.too_large)
		problem = psprintf("the answer is larger than %d MB", MAX_ANSWER_MB);
	else if (code != CURLE_OK && !transfer.is_cut_short)
		problem = http_failure(handle, code, error);
	else if (status_of(&transfer) != HTTP_OK)
		problem = psprintf("HTTP status %ld", status_of(&transfer));
	curl_easy_cleanup(handle);
	return problem;
}

CURLU *
url_option(const char *name, const char *text)
{
	CURLU *url = url_parse(text);

	if (url == NULL)
		usage_error("--%s takes an http or https URL", name);
	return url;
}
