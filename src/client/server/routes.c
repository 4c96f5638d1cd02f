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
	{"POST", "/ingest", answer_ingest, PROTOCOL_PLAIN, ROUTE_PUSHES},
	{"POST", "/pyroscope/ingest", answer_ingest, PROTOCOL_PLAIN, ROUTE_PUSHES},
	{"POST", "/push.v1.PusherService/Push", answer_push, PROTOCOL_CONNECT, ROUTE_PUSHES},
	{"POST", "/v1development/profiles", answer_otlp, PROTOCOL_OTLP, ROUTE_PUSHES},
	{"POST", "/querier.v1.QuerierService/AnalyzeQuery", answer_nothing, PROTOCOL_CONNECT,
	 ROUTE_READS},
	{"POST", "/querier.v1.QuerierService/*", answer_querier, PROTOCOL_CONNECT, ROUTE_READS},
	{"POST", "/settings.v1.SettingsService/Get", answer_nothing, PROTOCOL_CONNECT, ROUTE_READS},
	{"POST", "/capabilities.v1.FeatureFlagsService/GetFeatureFlags", answer_nothing,
	 PROTOCOL_CONNECT, ROUTE_READS},
	{"POST", "/*Service/*", answer_unimplemented, PROTOCOL_CONNECT, ROUTE_READS},
	{"GET", "/pyroscope/render", answer_render, PROTOCOL_PLAIN, ROUTE_READS},
	{"GET", "/pyroscope/render-diff", answer_render, PROTOCOL_PLAIN, ROUTE_READS},
	{"GET", "/pyroscope/label-values", answer_render, PROTOCOL_PLAIN, ROUTE_READS},
	{"GET", "/", answer_page, PROTOCOL_PLAIN, ROUTE_IS_PAGE},
	{"GET", "/static/*", answer_page_file, PROTOCOL_PLAIN, ROUTE_IS_OPEN},
	{"GET", "/api/download/*", answer_download, PROTOCOL_PLAIN, ROUTE_READS},
	{"POST", "/api/file-*", answer_file_panel, PROTOCOL_PLAIN, ROUTE_READS},
	{"GET", "/api/*", answer_panel, PROTOCOL_PLAIN, ROUTE_READS},
	{"GET", "/ready", answer_ready, PROTOCOL_PLAIN, ROUTE_IS_OPEN},
	{"GET", "/metrics", answer_metrics, PROTOCOL_PLAIN, ROUTE_IS_OPEN},
	{NULL, "*", answer_not_found, PROTOCOL_PLAIN, ROUTE_IS_OPEN},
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
