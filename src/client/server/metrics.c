/*
 * metrics.c
 *	  The server's own figures, for Prometheus.
 */
#include "postgres_fe.h"

#include "client/clock.h"
#include "client/prometheus.h"
#include "client/server/clients.h"
#include "client/server/metrics.h"
#include "client/server/queue.h"
#include "client/server/reply.h"
#include "client/upkeep.h"

typedef struct RouteCounters
{
	atomic_ullong requests[NFAULTS];
	atomic_ullong microseconds;
} RouteCounters;

Counters counters;
static RouteCounters by_route[MAX_ROUTES];

void
metrics_count(const Request *request)
{
	RouteCounters *route = &by_route[request->route - routes];
	Fault first = 0;

	/* Two faults may share a status, and so a line. */
	while (fault_status(first, request->route->protocol) !=
		   fault_status(request->fault, request->route->protocol))
		first++;
	route->requests[first]++;
	route->microseconds += (uint64) ((monotonic_seconds() - request->started_at) * 1e6);
}

static void
append_routes(StringInfo text)
{
	append_metric_head(text, "requests_total", "Requests answered.");
	for (int i = 0; routes[i].path != NULL; i++)
		for (Fault fault = 0; fault < NFAULTS; fault++)
			if (by_route[i].requests[fault] > 0)
				appendStringInfo(text, "pgpprof_requests_total{route=\"%s\",status=\"%d\"} %llu\n",
								 routes[i].path, fault_status(fault, routes[i].protocol),
								 (unsigned long long) by_route[i].requests[fault]);
	append_metric_head(text, "request_seconds_total",
					   "Time from the head of a request to its answer.");
	for (int i = 0; routes[i].path != NULL; i++)
		if (by_route[i].microseconds > 0)
			appendStringInfo(text, "pgpprof_request_seconds_total{route=\"%s\"} %.6f\n",
							 routes[i].path, (double) by_route[i].microseconds / 1e6);
}

void
answer_metrics(Request *request)
{
	StringInfo text = &request->content;

	request->content_type = METRICS_TYPE;
	append_routes(text);
	append_metric(text, "clients", clients_count(), "Open HTTP connections.");
	append_metric(text, "rows_stored_total", counters.rows_stored,
				  "Rows that pushes added to the store.");
	append_metric(text, "queue_length", queue_length(), "Pushes that wait for the database.");
	append_metric(text, "queue_bytes", queue_bytes(), "What they count for against --queue-size.");
	append_metric(text, "queue_stored_total", counters.queue_stored,
				  "Queued pushes that the database took.");
	append_metric(text, "queue_dropped_total", counters.queue_dropped,
				  "Queued pushes that were refused, or gave way.");
	upkeep_append_metrics(text);
}
