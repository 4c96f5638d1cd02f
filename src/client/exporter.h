/*
 * exporter.h
 *	  An HTTP server that has only /metrics, for pgpprof scrape.
 */
#ifndef PGPPROF_EXPORTER_H
#define PGPPROF_EXPORTER_H

#include "lib/stringinfo.h"

typedef struct Exporter
{
	void (*append_metrics)(StringInfo text, void *argument); /* called by another thread */
	void *argument;
	bool checks_host;
	struct MHD_Daemon *daemon;
} Exporter;

/* The caller sets the first two fields.  Exits if it cannot listen on HOST:PORT. */
extern void exporter_start(Exporter *exporter, const char *address);
extern void exporter_stop(Exporter *exporter);

#endif
