/*
 * querier.c
 *	  Calling Pyroscope's query API.
 */
#include "postgres_fe.h"

#include "client/load/progress.h"
#include "client/load/querier.h"
#include "client/log.h"

#define TENANT_HEADER "X-Scope-OrgID:"

/* Without it, Pyroscope leaves out labels such as "k8s.pod.name". */
#define ACCEPT_HEADER "Accept: */*; allow-utf8-labelnames=true"

#define CONNECT_SECONDS 10L
#define ANSWER_SECONDS 300

/* Each wait is twice the last, so these take 8 seconds. */
#define MAX_TRIES 6
#define FIRST_WAIT_MICROSECONDS 250000L

typedef struct Attempt
{
	const Querier *querier;
	StringInfo answer;
	CURLcode code;
	long status;
} Attempt;

Querier
querier_from_options(const Options *options)
{
	Querier querier = {pg_strdup(options->from_pyroscope), http_access_from_options(options),
					   Min(size_option("max-size", options->max_size), PG_INT32_MAX / 8)};

	if ((pg_strncasecmp(querier.url, "http://", 7) != 0 &&
		 pg_strncasecmp(querier.url, "https://", 8) != 0) ||
		strpbrk(querier.url, "?#") != NULL)
		usage_error("--from-pyroscope takes a URL such as http://pyroscope:4040");
	if (querier.url[strlen(querier.url) - 1] == '/')
		querier.url[strlen(querier.url) - 1] = '\0';
	curl_global_init(CURL_GLOBAL_DEFAULT);
	return querier;
}

const char *
querier_tenant(const Querier *querier)
{
	for (const struct curl_slist *header = querier->http.headers; header != NULL;
		 header = header->next)
		if (pg_strncasecmp(header->data, TENANT_HEADER, strlen(TENANT_HEADER)) == 0)
		{
			const char *value = header->data + strlen(TENANT_HEADER);

			return value + strspn(value, " \t");
		}
	return NULL;
}

static size_t
receive(char *bytes, size_t unit, size_t count, void *data)
{
	Attempt *attempt = data;

	if (attempt->answer->len + count > attempt->querier->max_bytes)
		return 0;
	appendBinaryStringInfo(attempt->answer, bytes, (int) count);
	return count;
}

static void
post(Querier *querier, const Call *call, Attempt *attempt)
{
	char *url = psprintf("%s/querier.v1.QuerierService/%s", querier->url, call->method);
	struct curl_slist accept = {ACCEPT_HEADER, querier->http.headers};
	struct curl_slist headers = {psprintf("Content-Type: %s", call->content_type), &accept};
	CURL *handle;

	if (querier->handle == NULL)
		querier->handle = http_request(&querier->http, url, ANSWER_SECONDS, querier->error);
	handle = querier->handle;
	resetStringInfo(attempt->answer);
	curl_easy_setopt(handle, CURLOPT_HTTPHEADER, &headers);
	curl_easy_setopt(handle, CURLOPT_URL, url);
	curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "gzip");
	curl_easy_setopt(handle, CURLOPT_POSTFIELDS, call->body);
	curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE, (long) call->size);
	curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
	curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
	curl_easy_setopt(handle, CURLOPT_WRITEDATA, attempt);
	attempt->code = curl_easy_perform(handle);
	curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &attempt->status);
	pfree(headers.data);
	pfree(url);
}

static bool
may_pass(const Attempt *attempt)
{
	if (attempt->code == CURLE_OK)
		return attempt->status == 429 || (attempt->status >= 500 && attempt->status != 501);
	return attempt->code != CURLE_WRITE_ERROR && attempt->code != CURLE_PEER_FAILED_VERIFICATION &&
		   attempt->code != CURLE_URL_MALFORMAT && attempt->code != CURLE_OPERATION_TIMEDOUT;
}

/* A query that is too large or too slow is that series' fault; a wrong address or login, or an
 * outage, is not. */
static CallStatus
status_of(const Attempt *attempt)
{
	curl_off_t sent = 0;

	curl_easy_getinfo(attempt->querier->handle, CURLINFO_SIZE_UPLOAD_T, &sent);
	if (attempt->code != CURLE_OK)
		return sent > 0 ? CALL_REFUSED : CALL_UNAVAILABLE;
	if (attempt->status == HTTP_OK)
		return CALL_OK;
	if (attempt->status < 400 || (attempt->status >= 401 && attempt->status <= 407) ||
		attempt->status == 502 || attempt->status == 503)
		return CALL_UNAVAILABLE;
	return CALL_REFUSED;
}

/* Connect's errors are JSON. */
static void
log_status(const Call *call, const Attempt *attempt)
{
	json_t *error = json_loads(attempt->answer->data, 0, NULL);
	const char *message = json_string_value(json_object_get(error, "message"));
	const char *text = message != NULL ? message : attempt->answer->data;
	int quoted =
		http_echoes_header(&attempt->querier->http, text) ? 0 : quotable_length(text, strlen(text));

	pg_log_error("%s: %s gave HTTP status %ld%s%.*s", call->subject, call->method, attempt->status,
				 quoted > 0 ? ": " : "", quoted, text);
	if (attempt->status == 401)
		pg_log_error_hint(
			"Give a login in the URL, or a tenant with --header 'X-Scope-OrgID: NAME'.");
	json_decref(error);
}

static void
log_failure(const Call *call, const Attempt *attempt)
{
	const Querier *querier = attempt->querier;

	flockfile(stderr);
	progress_clear();
	if (attempt->code == CURLE_OK)
		log_status(call, attempt);
	else if (attempt->code == CURLE_WRITE_ERROR)
		pg_log_error("%s: the answer to %s is larger than --max-size, %zu bytes", call->subject,
					 call->method, querier->max_bytes);
	else
	{
		char *reason = http_failure(querier->handle, attempt->code, querier->error);

		pg_log_error("%s: could not ask Pyroscope: %s", call->subject, reason);
		pfree(reason);
	}
	if (attempt->code == CURLE_PEER_FAILED_VERIFICATION && querier->http.ca_file == NULL)
		pg_log_error_hint("Name a private certificate authority with --cacert.");
	http_log_proxy(querier->handle, querier->url);
	funlockfile(stderr);
}

CallStatus
querier_call(Querier *querier, const Call *call, StringInfo answer)
{
	Attempt attempt = {querier, answer};
	CallStatus status;

	post(querier, call, &attempt);
	for (int tries = 1; tries < MAX_TRIES && may_pass(&attempt); tries++)
	{
		pg_usleep(FIRST_WAIT_MICROSECONDS << (tries - 1));
		post(querier, call, &attempt);
	}
	status = status_of(&attempt);
	if (status != CALL_OK)
		log_failure(call, &attempt);
	return status;
}
