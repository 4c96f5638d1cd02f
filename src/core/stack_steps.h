/*
 * stack_steps.h
 *	  The stacks of a stored value as it holds them: a walk through their tree.
 *
 * Each sample keeps some locations of the one before, and pushes more.  A
 * question that needs only one pass is answered from these, without a tree.
 */
#ifndef PPROF_STACK_STEPS_H
#define PPROF_STACK_STEPS_H

#include "core/damage.h"
#include "core/profile.h"

typedef struct StackSteps
{
	Cursor pops;
	Cursor pushes;
	const uint8 *locations; /* of each node but the root */
	int width;
	uint32 nlocations;
	uint32 nnodes;

	/* The sample that was reached last */
	uint32 kept;  /* how many locations it shares with the one before */
	uint32 depth; /* how many it has */
	uint32 first; /* the first node that it pushed, if any */
	uint32 node;  /* its own, which is the last that was pushed */
} StackSteps;

/* Starts before the first sample of a profile from the reader. */
extern StackSteps profile_stack_steps(Profile *profile);

/* Goes to the next sample. */
static pg_attribute_always_inline void
steps_next(StackSteps *steps)
{
	uint32 pops = get_count(&steps->pops, steps->depth);
	uint32 pushes;

	steps->kept = steps->depth - pops;
	pushes = get_count(&steps->pushes,
					   Min(steps->nnodes - 1 - steps->node, MAX_STACK_DEPTH - steps->kept));
	if (unlikely((pushes == 0) & (pops > 0)))
		report_damage("The samples are out of order.");
	steps->depth = steps->kept + pushes;
	steps->first = steps->node + 1;
	steps->node += pushes;
}

/* After the last sample. */
static inline void
steps_finish(const StackSteps *steps)
{
	if (steps->node != steps->nnodes - 1)
		report_damage("The samples do not reach all the stacks.");
}

/* "width" is the steps' own, so that a loop can be compiled for the usual one. */
static pg_attribute_always_inline uint32
steps_location(const StackSteps *steps, int width, uint32 node)
{
	const uint8 *bytes = steps->locations + (size_t) (node - 1) * width;

	return checked_index(bytes[0] | (width > 1 ? bytes[1] << 8 : 0) |
							 (width > 2 ? bytes[2] << 16 : 0),
						 steps->nlocations);
}

#endif
