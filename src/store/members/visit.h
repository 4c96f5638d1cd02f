/*
 * visit.h
 *	  The member's side of a call from its store.
 *
 * A *visit* runs one routine on a member's tables, as their owner, on whichever server
 * has them.  No other role has any right to them: the store has judged the caller by its
 * own grants, and for one under a policy it sends the series that are in *sight*.
 *
 * A question may take several visits: one for its sample types, then one or two for
 * its sums.  The member keeps its snapshot, its plan and whatever else is worth it
 * from one to the next.  If it has lost them, as after a move, it only works them out again.
 */
#ifndef PPROF_VISIT_H
#define PPROF_VISIT_H

#include "core/varint.h"
#include "datatype/timestamp.h"

/* All that a member is told, but for the routine's arguments. */
typedef struct Errand
{
	char *routine;
	int pid;			  /* of the store's session */
	TimestampTz question; /* tells it from the session's others; 0 if there is none */
	NameData caller;
	bool has_policy;
	Slice series_in_sight; /* if it has: their ids, as a sorted array of int64 */
} Errand;

/* It takes along the settings that a routine's result may depend on. */
extern void errand_write(const Errand *errand, StringInfo bytes);

/* The schema that is being visited, or InvalidOid. */
extern Oid visited_schema(void);

/* Whether what is read now must be held to the caller's sight. */
extern bool visit_is_restricted(void);

/* The kinds of id that are in sight. */
typedef enum SightKind
{
	SIGHT_SERIES,
	SIGHT_SOURCES,	   /* of those series, or made by the caller */
	SIGHT_OWN_SOURCES, /* only the latter */
	NSIGHT_KINDS
} SightKind;

/*
 * A place for what a visit leaves to the next one of its question, and the memory for
 * that.  It is NULL if nothing was left.
 */
extern void **visit_leftover(MemoryContext *context);

#endif
