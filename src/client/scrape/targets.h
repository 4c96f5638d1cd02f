/*
 * targets.h
 *	  The targets that are listed, on the command line or in a targets file.
 */
#ifndef PGPPROF_TARGETS_H
#define PGPPROF_TARGETS_H

#include "client/options.h"
#include "client/scrape/endpoint.h"

/* One for each target and type of profile.  Logs why if it returns false. */
extern bool endpoints_read(const Options *options, int cpu_seconds, Endpoints *endpoints);

#endif
