/*
 * target_metrics.h
 *	  Which targets are up, for Prometheus.
 */
#ifndef PGPPROF_TARGET_METRICS_H
#define PGPPROF_TARGET_METRICS_H

#include "client/scrape/fetch.h"

/* A target is up if the last request to each of its endpoints succeeded.  A new one is left out. */
extern void append_target_metrics(StringInfo text, Fetch *const *fetches, int count);

#endif
