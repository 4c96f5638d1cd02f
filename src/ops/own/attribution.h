/*
 * attribution.h
 *	  Whose each frame is, and to which frame each stack is charged.
 *
 * It reads a profile's symbols and nodes, and no samples.  Answers are worked
 * out when they are first asked for, so asking about every node takes time in
 * proportion to the nodes, and asking about a few takes little.
 */
#ifndef PPROF_ATTRIBUTION_H
#define PPROF_ATTRIBUTION_H

#include "ops/own/origins.h"
#include "ops/own/owner_rules.h"

typedef struct Attribution Attribution;

typedef struct Ownership
{
	bool is_own;
	uint32 owner; /* in attribution_owners; 0 if it has none, or is not own */
} Ownership;

/* A stack's innermost own frame. */
typedef struct Charge
{
	uint32 node;  /* whose location has the frame; ROOT_NODE if no frame is own */
	uint32 frame; /* numbered as in origins.h and core/frames.h */
	uint32 owner;
} Charge;

/* It lives in the memory context that is current now, and starts with no service. */
extern Attribution *attribution_create(Profile *profile, const Origins *origins, OwnerRules rules);

/* Later answers are for this service, a stored string.  Takes no time for each node. */
extern void attribution_set_service(Attribution *attribution, Slice service);

/* Distinct stored strings, of which the first is empty.  The same for every service. */
extern StringTable attribution_owners(const Attribution *attribution);

/* By itself.  In a stack, a bare frame may yet turn out to be built in: see origins.h. */
extern Ownership attribution_of_frame(Attribution *attribution, uint32 frame);

extern Charge attribution_of_node(Attribution *attribution, uint32 node);

/* An index of label_strings, which is 0 if the set names no service. */
extern uint32 service_of_set(const Profile *profile, uint32 set);

/* Of a profile that has labels, and samples at those nodes.  "service" is for any that name none.
 */
extern Charge *attribution_of_samples(Attribution *attribution, const Profile *profile,
									  Slice service);

#endif
