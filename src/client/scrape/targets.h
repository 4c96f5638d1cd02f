/*
 * targets.h
 *	  The endpoints to scrape: one for each target and type of profile.
 */
#ifndef PGPPROF_TARGETS_H
#define PGPPROF_TARGETS_H

#include "client/options.h"

typedef struct Endpoint
{
	char *url;	  /* may hold a password */
	char *name;	  /* for the log, and never does */
	char *target; /* the same for all of a target's endpoints */
	char *labels; /* JSON */
	bool cumulative;
	int seconds; /* that the target takes to answer */
} Endpoint;

typedef struct Endpoints
{
	Endpoint *items;
	int count;
} Endpoints;

/* From the command line and the targets file.  Logs why if it returns false. */
extern bool endpoints_read(const Options *options, int cpu_seconds, Endpoints *endpoints);

extern void endpoint_free(Endpoint *endpoint);

#endif
