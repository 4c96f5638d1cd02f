/*
 * upkeep.h
 *	  Maintaining the store and reporting its health, for the commands that keep running.
 *
 * Each has a thread, and a connection only while it works, so neither holds up a profile.
 */
#ifndef PGPPROF_UPKEEP_H
#define PGPPROF_UPKEEP_H

#include "client/db/login.h"
#include "lib/stringinfo.h"

/* Call it first.  A login that "is_optional" may well not work, and is then seldom tried. */
extern void upkeep_configure(const DbLogin *login, bool is_optional, const char *store);

/* Runs pprof_maintain if it is overdue and the role may: now, or whenever that is so. */
extern void upkeep_maintain_once(void);
extern void upkeep_start(void);

/* After a stop was requested, gives a run a moment to be cancelled. */
extern void upkeep_finish(void);

/* The store's figures for Prometheus, if they can be had soon.  Any thread may ask. */
extern void upkeep_append_metrics(StringInfo text);

#endif
