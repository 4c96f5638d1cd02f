/*
 * pods.h
 *	  The endpoints that a pod's profiles.grafana.com annotations ask for.
 */
#ifndef PGPPROF_PODS_H
#define PGPPROF_PODS_H

#include "client/discovery/provider.h"

/* A new array, from a pod as the API gives it.  Warns of annotations that cannot be followed. */
extern json_t *pod_endpoints(Provider *provider, const json_t *pod);

/* A member of a member; NULL, or for text "", if it is not there. */
extern json_t *json_at(const json_t *object, const char *outer, const char *inner);
extern const char *text_at(const json_t *object, const char *outer, const char *inner);

#endif
