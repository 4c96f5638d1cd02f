/*
 * discovery.h
 *	  Finding targets, without ever making the scraper wait.
 */
#ifndef PGPPROF_DISCOVERY_H
#define PGPPROF_DISCOVERY_H

#include "client/options.h"
#include "client/scrape/endpoint.h"
#include "lib/stringinfo.h"

typedef struct Discovery Discovery;

/* NULL if the options ask for none.  Exits if they are wrong. */
extern Discovery *discovery_create(const Options *options, int cpu_seconds);

/* With --once it waits for the answers, and returns whether all were good. */
extern bool discovery_start(Discovery *discovery);

/* Whether there is more for discovery_collect.  Changes are gathered for a moment. */
extern bool discovery_has_news(Discovery *discovery);

/* Adds all that have been found, but for those whose place or labels are taken. */
extern void discovery_collect(Discovery *discovery, Endpoints *endpoints);

/* For Prometheus. */
extern void discovery_append_metrics(const Discovery *discovery, StringInfo text);

/* After a stop was requested, or with --once. */
extern void discovery_finish(Discovery *discovery);

#endif
