/*
 * frame.h
 *	  The function that a node of V8's call tree stands for.
 */
#ifndef PPROF_V8_FRAME_H
#define PPROF_V8_FRAME_H

#include "core/builder.h"
#include "format/text/json_reader.h"

typedef struct V8Frame
{
	Slice name;
	Slice url;
	int64 line; /* both from 1, and 0 if unknown */
	int64 column;
} V8Frame;

/* Reads the value of "callFrame". */
extern V8Frame v8_read_frame(JsonReader *json);

/* Before there was "callFrame", its keys were the node's own.  Skips the value of any other. */
extern void v8_read_old_frame_key(JsonReader *json, Slice key, V8Frame *frame);

extern bool v8_frame_is_idle(const V8Frame *frame);

/* NO_INDEX for (root). */
extern uint32 v8_frame_location(ProfileBuilder *builder, const V8Frame *frame);

#endif
