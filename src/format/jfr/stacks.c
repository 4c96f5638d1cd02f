/*
 * stacks.c
 *	  Stack traces, frames and methods.
 */
#include "postgres.h"

#include "format/jfr/class_names.h"
#include "format/jfr/stacks.h"

static uint32
function_of(JfrStacks *stacks, JfrChunk *chunk, const JfrStruct *frame)
{
	JfrConstant *constant = jfr_constant(chunk, frame, ROLE_METHOD);
	StringInfo name = stacks->name;
	JfrStruct method;
	uint32 function;

	if (likely(constant != NULL && constant->use == USE_FUNCTION))
		return constant->result;

	resetStringInfo(name);
	if (jfr_follow(chunk, frame, ROLE_METHOD, &method))
	{
		jfr_append_text(chunk, &method, ROLE_TYPE, name);
		jfr_steady_class_name(name);
		appendStringInfoChar(name, '.');
		jfr_append_text(chunk, &method, ROLE_NAME, name);
	}
	else
		appendStringInfoString(name, "[unknown]");
	function = builder_function(
		stacks->builder, &(Function){.name = builder_name(stacks->builder, buffer_contents(name))});
	if (constant != NULL)
		*constant = (JfrConstant){constant->start, constant->end, USE_FUNCTION, function};
	return function;
}

static uint32
location_of(JfrStacks *stacks, JfrChunk *chunk, const JfrStruct *frame)
{
	int64 number = jfr_number(frame, ROLE_LINE_NUMBER); /* -1 in a native method */
	Line line = {function_of(stacks, chunk, frame), Max(number, 0)};

	return builder_location(stacks->builder, &(Location){.mapping = NO_INDEX, .nlines = 1}, &line);
}

static uint32
read_stack(JfrStacks *stacks, JfrChunk *chunk, const JfrStruct *trace)
{
	ProfileBuilder *builder = stacks->builder;
	bool is_truncated = jfr_number(trace, ROLE_TRUNCATED) != 0;
	JfrInput frames;
	uint32 depth = jfr_array(trace, ROLE_FRAMES, &frames);
	uint32 node = ROOT_NODE;

	check_limit(depth + is_truncated, MAX_STACK_DEPTH, "frames in one stack");
	array_reserve(builder->context, stacks->locations, stacks->capacity, depth);
	foreach_index(i, depth)
	{
		JfrStruct frame;

		jfr_read_struct(&frames, trace->type->by_role[ROLE_FRAMES]->type, &frame);
		stacks->locations[i] = location_of(stacks, chunk, &frame);
	}

	/* It has lost its outer frames, and must not pass for one that starts where it was cut. */
	if (is_truncated)
		node = builder_push(builder, node, builder_named_location(builder, SLICE("[truncated]")));
	foreach_index_reverse(i, depth)
		node = builder_push(builder, node, stacks->locations[i]);
	return node;
}

uint32
jfr_stack_of(JfrStacks *stacks, JfrChunk *chunk, const JfrStruct *event)
{
	JfrConstant *constant = jfr_constant(chunk, event, ROLE_STACK_TRACE);
	JfrStruct trace;

	if (constant == NULL)
		return ROOT_NODE;
	if (constant->use != USE_STACK && jfr_follow(chunk, event, ROLE_STACK_TRACE, &trace))
	{
		constant->result = read_stack(stacks, chunk, &trace);
		constant->use = USE_STACK;
	}
	return constant->result;
}
