/*
 * candidate.h
 *	  From the labels of a target that was found to an endpoint to scrape.
 */
#ifndef PGPPROF_CANDIDATE_H
#define PGPPROF_CANDIDATE_H

#include "client/discovery/provider.h"
#include "client/scrape/endpoint.h"

/*
 * Relabels a copy of the labels, and appends the endpoint unless a rule drops it.
 * Returns the problem, or NULL.  Of two endpoints at one place, the one whose
 * rank sorts last is scraped.
 */
extern const char *candidate_add(const DiscoveryConfig *config, const json_t *labels,
								 const ProfileType *type, const char *rank, json_t *endpoints);

/* The same for every type that is wanted. */
extern const char *candidate_add_all(const DiscoveryConfig *config, const json_t *labels,
									 json_t *endpoints);

/* The strings are borrowed. */
extern Endpoint candidate_endpoint(json_t *candidate);
extern const char *candidate_rank(const json_t *candidate);

/* Sets __address__. */
extern void candidate_set_address(json_t *labels, const char *ip, const char *port);

#endif
