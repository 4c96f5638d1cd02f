/*
 * http_sd.c
 *	  Target groups from a URL.
 */
#include "postgres_fe.h"

#include "client/discovery/groups.h"
#include "client/discovery/request.h"
#include "client/scrape/url.h"

#define TIMEOUT_SECONDS 60

static void
refresh(Provider *provider)
{
	StringInfoData body;
	char *problem;

	initStringInfo(&body);
	problem = request_get(&(GetRequest){provider->place, &provider->config->http, TIMEOUT_SECONDS},
						  &body);
	if (problem == NULL)
		problem = groups_publish(provider, "__meta_url", provider->name, body.data, body.len);
	provider_report(provider, problem);
	pfree(body.data);
}

void
http_sd_prepare(Provider *provider)
{
	CURLU *url = url_option("http-sd", provider->place);

	curl_url_set(url, CURLUPART_USER, NULL, 0);
	curl_url_set(url, CURLUPART_PASSWORD, NULL, 0);
	curl_url_set(url, CURLUPART_QUERY, NULL, 0);
	provider->name = url_part(url, CURLUPART_URL);
	provider->refresh = refresh;
	curl_url_cleanup(url);
}
