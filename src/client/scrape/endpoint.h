/*
 * endpoint.h
 *	  Where one type of profile is to be had from one target, and sets of those.
 */
#ifndef PGPPROF_ENDPOINT_H
#define PGPPROF_ENDPOINT_H

#include "client/labels.h"
#include "client/scrape/url.h"

#define PPROF_PATH "/debug/pprof"
#define NPROFILE_TYPES 5

typedef struct ProfileType
{
	const char *option;		/* its name in --types, */
	const char *annotation; /* in a pod's annotations, */
	const char *label;		/* and in the store */
	const char *path;
	bool cumulative;
	bool timed;
} ProfileType;

extern const ProfileType profile_types[NPROFILE_TYPES];

/* A bit for each type that --types names.  Exits if it cannot. */
extern int profile_types_option(const char *list);

typedef struct Endpoint
{
	char *url;	  /* may hold a password */
	char *name;	  /* for the log, and never does */
	char *target; /* the same for all of a target's endpoints */
	char *labels; /* JSON */
	bool cumulative;
	int seconds; /* that the target takes to answer */
	char *place; /* what is asked for, however the URL spells it; NULL unless by HTTP */
	bool is_discovered;
} Endpoint;

/* All zeros is an empty one. */
typedef struct Endpoints
{
	Endpoint *items;
	int count;
	json_t *numbers; /* of the items, by their labels */
} Endpoints;

/* The URL has the type's path already.  The labels are the target's. */
extern Endpoint endpoint_create(CURLU *url, const char *instance, json_t *labels,
								const ProfileType *type, int cpu_seconds);
extern Endpoint endpoint_copy(const Endpoint *endpoint);
extern void endpoint_free(Endpoint *endpoint);

/* Adds a copy, unless its labels are taken: the two would be subtracted from each other. */
extern bool endpoints_add(Endpoints *endpoints, const Endpoint *endpoint);

/* The number of the one with these labels, or -1. */
extern int endpoints_find(const Endpoints *endpoints, const char *labels);

extern void endpoints_free(Endpoints *endpoints);

#endif
