/*
 * url.c
 *	  Taking URLs apart.
 */
#include "postgres_fe.h"

#include "client/scrape/url.h"

CURLU *
url_parse(const char *text)
{
	CURLU *url = curl_url();

	if ((pg_strncasecmp(text, "http://", 7) == 0 || pg_strncasecmp(text, "https://", 8) == 0) &&
		curl_url_set(url, CURLUPART_URL, text, 0) == CURLUE_OK)
		return url;
	curl_url_cleanup(url);
	return NULL;
}

char *
url_part(CURLU *url, CURLUPart part)
{
	char *own = NULL;
	char *copy = pg_strdup(
		curl_url_get(url, part, &own, part == CURLUPART_PORT ? CURLU_DEFAULT_PORT : 0) == CURLUE_OK
			? own
			: "");

	curl_free(own);
	return copy;
}

char *
url_instance(CURLU *url, const char *path)
{
	char *host = url_part(url, CURLUPART_HOST);
	char *port = url_part(url, CURLUPART_PORT);
	char *instance = psprintf("%s:%s%s", host, port, path);

	pg_free(port);
	pg_free(host);
	return instance;
}

bool
url_add_parameter(CURLU *url, const char *name, const char *value)
{
	char *pair = psprintf("%s=%s", name, value);
	CURLUcode code = curl_url_set(url, CURLUPART_QUERY, pair, CURLU_APPENDQUERY | CURLU_URLENCODE);

	pfree(pair);
	return code == CURLUE_OK;
}
