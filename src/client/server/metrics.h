/*
 * metrics.h
 *	  What the server counts, for Prometheus.
 */
#ifndef PGPPROF_SERVER_METRICS_H
#define PGPPROF_SERVER_METRICS_H

#include "client/server/request.h"

#define METRICS_TYPE "text/plain; version=0.0.4; charset=utf-8"

typedef struct Counters
{
	atomic_ullong rows_stored;
	atomic_ullong queue_stored;
	atomic_ullong queue_dropped;
} Counters;

extern Counters counters;

/* Call it once the request has its answer. */
extern void metrics_count(const Request *request);

extern void answer_metrics(Request *request);

#endif
