/*
 * stacks.h
 *	  Turns the stack traces of a JFR recording into a builder's stacks.
 */
#ifndef PPROF_JFR_STACKS_H
#define PPROF_JFR_STACKS_H

#include "core/builder.h"
#include "format/jfr/values.h"

typedef struct JfrStacks
{
	ProfileBuilder *builder;
	StringInfo name;
	uint32 *locations; /* of one stack, leaf first */
	uint32 capacity;
	struct RecentFrame *recent;
} JfrStacks;

extern void jfr_stacks_init(JfrStacks *stacks, ProfileBuilder *builder);

/* The node of an event's stack trace; ROOT_NODE if it has none. */
extern uint32 jfr_stack_of(JfrStacks *stacks, JfrChunk *chunk, const JfrStruct *event);

#endif
