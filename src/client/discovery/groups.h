/*
 * groups.h
 *	  Prometheus's target groups, as files and HTTP discovery give them.
 */
#ifndef PGPPROF_GROUPS_H
#define PGPPROF_GROUPS_H

#include "client/discovery/provider.h"

/*
 * Publishes the endpoints under the origin, which the label of that name holds
 * too.  A bad target is left out with a warning.  If the whole is malformed,
 * nothing changes, and the problem is returned for the caller to free.
 */
extern char *groups_publish(Provider *provider, const char *label, const char *origin,
							const char *bytes, size_t size);

/* Skips a byte order mark.  NULL comes with a problem, which the caller frees. */
extern json_t *parse_json(const char *bytes, size_t size, size_t flags, char **problem);

#endif
