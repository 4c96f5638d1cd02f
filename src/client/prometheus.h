/*
 * prometheus.h
 *	  Prometheus's text format.
 */
#ifndef PGPPROF_PROMETHEUS_H
#define PGPPROF_PROMETHEUS_H

#include "lib/stringinfo.h"

/* The name lacks its "pgpprof_", and says by "_total" that it is a counter's. */
static inline void
append_metric_head(StringInfo text, const char *name, const char *help)
{
	appendStringInfo(text, "# HELP pgpprof_%s %s\n# TYPE pgpprof_%s %s\n", name, help, name,
					 strstr(name, "_total") != NULL ? "counter" : "gauge");
}

static inline void
append_metric(StringInfo text, const char *name, unsigned long long value, const char *help)
{
	append_metric_head(text, name, help);
	appendStringInfo(text, "pgpprof_%s %llu\n", name, value);
}

#endif
