/*
 * http.c
 *	  How to reach the targets: headers, certificates and proxies.
 */
#include "postgres_fe.h"

#include <unistd.h>

#include "client/scrape/http.h"
#include "client/text_lines.h"
#include "common/logging.h"

#define BLANKS " \t"

/* Anything shorter turns up in a text by chance. */
#define MIN_SECRET_BYTES 6

/* The problem never quotes the header.  A blank line is none. */
static const char *
add_header(void *data, char *line)
{
	HttpAccess *http = data;
	size_t name_length = strcspn(line, ":" BLANKS);

	if (line[strspn(line, BLANKS)] == '\0')
		return NULL;
	if (name_length == 0 || line[name_length] != ':' || strpbrk(line, "\r\n") != NULL)
		return "a header must be one line of the form \"Name: value\"";
	http->headers = curl_slist_append(http->headers, line);
	if (http->headers == NULL)
		pg_fatal("out of memory");
	return NULL;
}

HttpAccess
http_access_create(const char *prefix, OptionList headers, const char *ca_file)
{
	HttpAccess http = {.ca_file = ca_file};

	if (http.ca_file != NULL && access(http.ca_file, R_OK) != 0)
		pg_fatal("could not read --%scacert \"%s\": %m", prefix, http.ca_file);
	for (int i = 0; i < headers.count; i++)
	{
		char *header = headers.items[i];
		const char *problem = NULL;

		if (header[0] != '@')
			problem = add_header(&http, header);
		else if (!text_lines_read(header + 1, add_header, &http))
			exit(EXIT_FAILURE);
		if (problem != NULL)
			usage_error("--%sheader number %d: %s", prefix, i + 1, problem);
	}
	return http;
}

HttpAccess
http_access_from_options(const Options *options)
{
	return http_access_create("", options->headers, options->cacert);
}

void
http_access_apply(const HttpAccess *http, CURL *handle)
{
	curl_easy_setopt(handle, CURLOPT_HTTPHEADER, http->headers);
	if (http->ca_file != NULL)
		curl_easy_setopt(handle, CURLOPT_CAINFO, http->ca_file);
}

CURL *
http_request(const HttpAccess *http, const char *url, double timeout_seconds, char *error)
{
	CURL *handle = curl_easy_init();

	if (handle == NULL)
		pg_fatal("out of memory");
	curl_easy_setopt(handle, CURLOPT_URL, url);
	curl_easy_setopt(handle, CURLOPT_USERAGENT, "pgpprof/" PGPPROF_VERSION);
	curl_easy_setopt(handle, CURLOPT_TIMEOUT_MS, (long) (1000 * timeout_seconds));
	curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
	curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, error);
	http_access_apply(http, handle);
#if LIBCURL_VERSION_NUM >= 0x075700
	/* Otherwise a timeout waits for a slow name lookup, and so does every other target. */
	curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
#endif
	return handle;
}

/* libcurl's longer message can quote a proxy's password, so it serves only for certificates. */
char *
http_failure(CURL *handle, CURLcode code, const char *error)
{
	long tunnel_status = 0;

	curl_easy_getinfo(handle, CURLINFO_HTTP_CONNECTCODE, &tunnel_status);
	if (tunnel_status > HTTP_OK)
		return psprintf("the proxy answered with HTTP status %ld", tunnel_status);
	return pstrdup(code == CURLE_PEER_FAILED_VERIFICATION ? error : curl_easy_strerror(code));
}

/* The secret is a value's last word, as in "Bearer TOKEN". */
bool
http_echoes_header(const HttpAccess *http, const char *body)
{
	for (const struct curl_slist *header = http->headers; header != NULL; header = header->next)
	{
		const char *word = strchr(header->data, ':') + 1;

		if (strrchr(word, ' ') != NULL)
			word = strrchr(word, ' ') + 1;
		if (strlen(word) >= MIN_SECRET_BYTES && strstr(body, word) != NULL)
			return true;
	}
	return false;
}

/* The variable that libcurl takes this URL's proxy from, or NULL. */
static const char *
proxy_variable(const char *url)
{
	static const char *const for_http[] = {"http_proxy", "all_proxy", "ALL_PROXY", NULL};
	static const char *const for_https[] = {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY",
											NULL};
	const char *const *name = pg_strncasecmp(url, "https:", 6) == 0 ? for_https : for_http;

	for (; *name != NULL; name++)
	{
		const char *value = getenv(*name);

		if (value != NULL && *value != '\0')
			break;
	}
	return *name;
}

/*
 * libcurl tells whether it used a proxy only from 8.7 on, but a request that
 * reached another port did not.  The variable may hold a password, so only its
 * host and port are logged.
 */
void
http_log_proxy(CURL *handle, const char *url)
{
	const char *variable = proxy_variable(url);
	CURLU *proxy;
	char *host = NULL;
	char *port = NULL;
	long reached = 0;

	if (variable == NULL)
		return;
	proxy = curl_url();
	curl_url_set(proxy, CURLUPART_URL, getenv(variable),
				 CURLU_DEFAULT_SCHEME | CURLU_NON_SUPPORT_SCHEME);
	curl_url_get(proxy, CURLUPART_HOST, &host, 0);
	curl_url_get(proxy, CURLUPART_PORT, &port, 0);
	curl_easy_getinfo(handle, CURLINFO_PRIMARY_PORT, &reached);
	if (host == NULL)
		pg_log_error_detail("%s is set, but is not the URL of a proxy.", variable);
	else if (port == NULL || reached <= 0 || reached == strtol(port, NULL, 10))
		pg_log_error_detail(
			"%s sends requests through the proxy %s%s%s, unless no_proxy lists the target.",
			variable, host, port != NULL ? ":" : "", port != NULL ? port : "");
	curl_free(host);
	curl_free(port);
	curl_url_cleanup(proxy);
}
