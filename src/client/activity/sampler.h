/*
 * sampler.h
 *	  Profiles of a PostgreSQL server, from pg_stat_activity.
 */
#ifndef PGPPROF_SAMPLER_H
#define PGPPROF_SAMPLER_H

#include "client/scrape/sender.h"

typedef struct Sampler Sampler;

typedef struct SamplerTarget
{
	const char *url;
	const char *name;	/* for the log */
	const char *labels; /* JSON */
	double seconds;		/* of each profile */
	bool once;
	Sender *sender;
	const char *store;
} SamplerTarget;

typedef struct SamplerState
{
	bool has_tried;
	bool is_failing;
	bool has_ended; /* only with "once" */
} SamplerState;

/* It has a thread, which queues the profiles.  All strings but the store's name are copied. */
extern Sampler *sampler_start(const SamplerTarget *target);

extern SamplerState sampler_state(Sampler *sampler);

/* Queues what it has sampled, and frees it.  It does not wait for the server. */
extern void sampler_stop(Sampler *sampler);

#endif
