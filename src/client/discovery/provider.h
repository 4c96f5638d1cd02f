/*
 * provider.h
 *	  One place to find targets in: files, a URL, a DNS name, or a namespace's pods.
 *
 * Each has a thread, which waits, parses and relabels, and leaves finished
 * endpoints for the scraper.  They are in groups, one for each file or pod, so
 * that a change or a failure touches only its own.  An array of endpoints is
 * never changed once it is published, so threads share it by its reference count.
 */
#ifndef PGPPROF_PROVIDER_H
#define PGPPROF_PROVIDER_H

#include <pthread.h>
#include <stdatomic.h>

#include "client/discovery/relabel.h"
#include "client/repeats.h"
#include "client/scrape/http.h"

/* What all providers share. */
typedef struct DiscoveryConfig
{
	const Options *options;
	int types; /* a bit for each of profile_types */
	int cpu_seconds;
	RelabelRules *rules; /* or NULL */
	HttpAccess http;	 /* for --http-sd, and never for a target */
} DiscoveryConfig;

typedef struct Provider
{
	const DiscoveryConfig *config;
	const char *place; /* as the option gave it, so it may hold a password */
	char *name;		   /* for the log, and never does */
	void (*refresh)(struct Provider *provider);
	double pause_seconds; /* between refreshes */
	json_t *memory;		  /* an object, for refresh to keep what it likes in */
	Repeats log;
	atomic_bool is_failing;
	atomic_bool has_ended;
	atomic_bool has_changed;
	pthread_mutex_t lock; /* to change the groups, or to read them in another thread */
	json_t *groups;		  /* arrays of endpoints, by any key */
} Provider;

/* Takes over the endpoints.  NULL, or none, removes the group. */
extern void provider_publish(Provider *provider, const char *key, json_t *endpoints);

/* Removes the groups whose keys the object lacks. */
extern void provider_retain(Provider *provider, const json_t *keys);

/* Logs the first of a run of failures, or its end if the problem is NULL.  Frees the problem. */
extern void provider_report(Provider *provider, char *problem);

/* Of one target that is left out. */
extern void provider_warn(Provider *provider, const char *subject, const char *problem);

/* Each sets a provider's name and refresh, and exits if the options are wrong. */
extern void file_sd_prepare(Provider *provider);
extern void http_sd_prepare(Provider *provider);
extern void dns_sd_prepare(Provider *provider);
extern void kubernetes_prepare(Provider *provider);

#endif
