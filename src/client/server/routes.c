/*
 * routes.c
 *	  The table of routes.
 */
#include "postgres_fe.h"

#include <fnmatch.h>

#include "client/server/health.h"
#include "client/server/messages.h"
#include "client/server/metrics.h"
#include "client/server/page.h"
#include "client/server/panels.h"
#include "client/server/pushes.h"
#include "client/server/queries.h"
#include "client/server/routes.h"

static void
answer_nothing(Request *request)
{
	if (request_find_encoding(request))
		appendStringInfoString(&request->content, request->is_json ? "{}" : "");
}

static void
answer_unimplemented(Request *request)
{
	request_fail(request, FAULT_UNIMPLEMENTED, "pgpprof does not implement %s", request->path);
}

static void
answer_not_found(Request *request)
{
	request_fail(request, FAULT_NOT_FOUND, "there is no route %s", request->path);
}

/* The first that matches wins. */
const Route routes[] = {
	{"POST", "/ingest", PROTOCOL_PLAIN, answer_ingest, ROUTE_PUSHES},
	{"POST", "/pyroscope/ingest", PROTOCOL_PLAIN, answer_ingest, ROUTE_PUSHES},
	{"POST", "/push.v1.PusherService/Push", PROTOCOL_CONNECT, answer_push, ROUTE_PUSHES},
	{"POST", "/v1development/profiles", PROTOCOL_OTLP, answer_otlp, ROUTE_PUSHES},
	{"POST", "/querier.v1.QuerierService/AnalyzeQuery", PROTOCOL_CONNECT, answer_nothing,
	 ROUTE_READS},
	{"POST", "/querier.v1.QuerierService/*", PROTOCOL_CONNECT, answer_querier, ROUTE_READS},
	{"POST", "/settings.v1.SettingsService/Get", PROTOCOL_CONNECT, answer_nothing, ROUTE_READS},
	{"POST", "/capabilities.v1.FeatureFlagsService/GetFeatureFlags", PROTOCOL_CONNECT,
	 answer_nothing, ROUTE_READS},
	{"POST", "/*Service/*", PROTOCOL_CONNECT, answer_unimplemented, ROUTE_READS},
	{"GET", "/pyroscope/render", PROTOCOL_PLAIN, answer_render, ROUTE_READS},
	{"GET", "/pyroscope/render-diff", PROTOCOL_PLAIN, answer_render, ROUTE_READS},
	{"GET", "/", PROTOCOL_PLAIN, answer_page, ROUTE_IS_PAGE},
	{"GET", "/static/*", PROTOCOL_PLAIN, answer_page_file, ROUTE_IS_OPEN},
	{"GET", "/api/download/*", PROTOCOL_PLAIN, answer_download, ROUTE_READS},
	{"GET", "/api/*", PROTOCOL_PLAIN, answer_panel, ROUTE_READS},
	{"GET", "/ready", PROTOCOL_PLAIN, answer_ready, ROUTE_IS_OPEN},
	{"GET", "/metrics", PROTOCOL_PLAIN, answer_metrics, ROUTE_IS_OPEN},
	{NULL, "*", PROTOCOL_PLAIN, answer_not_found, ROUTE_IS_OPEN},
};

bool
request_find_route(Request *request, const char *method)
{
	const Route *route = routes;

	while (route->method != NULL && fnmatch(route->path, request->path, 0) != 0)
		route++;
	request->route = route;
	if (route->method == NULL ||
		strcmp(route->method, strcmp(method, "HEAD") == 0 ? "GET" : method) == 0)
		return true;
	return request_fail(request, FAULT_WRONG_METHOD, "%s takes only %s", request->path,
						route->method);
}
