/*
 * stack.h
 *	  A printed stack, which is kept until its number comes.
 */
#ifndef PPROF_BPF_STACK_H
#define PPROF_BPF_STACK_H

#include "core/builder.h"

typedef struct PrintedStack
{
	Slice *lines; /* leaf first */
	uint32 depth;
	uint32 capacity;
} PrintedStack;

extern void printed_stack_add(PrintedStack *stack, Slice line);

/* Calls the frames from "limit" down to "start" from a node, by their functions' names. */
extern uint32 printed_stack_push(const PrintedStack *stack, uint32 start, uint32 limit,
								 ProfileBuilder *builder, uint32 node);

#endif
