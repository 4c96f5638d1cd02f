/*
 * frame.h
 *	  A frame of perf script, and what perf prints under and after it.
 *
 *		address symbol+offset (binary+offset)
 *		  file:line
 */
#ifndef PPROF_PERF_FRAME_H
#define PPROF_PERF_FRAME_H

#include "core/slice.h"

/* perf pads an address to this. */
#define ADDRESS_COLUMNS 16

typedef struct PerfFrame
{
	uint64 address;
	Slice symbol;
	Slice binary; /* empty where perf names none */
	bool has_offset;
	uint64 offset; /* in the binary: the field dsoff */
	bool is_in_chain;
	Slice file;
	int64 line;
} PerfFrame;

/* False if the text does not start with an address. */
extern bool perf_parse_frame(Slice text, PerfFrame *frame);

/* Whether it is an address, a symbol and a binary, which little else looks like. */
extern bool perf_is_whole_frame(Slice text);

/* Whether the line is a tab and an address, as wide as perf prints it. */
extern bool perf_is_aligned_frame(Slice line);

/* The field srcline: "  file.c:12", or "  libc.so.6[1f2e]" where perf has none. */
extern bool perf_is_source_line(Slice line);
extern void perf_parse_source_line(Slice line, PerfFrame *frame);

/*
 * A trailer is the fields that follow a stack: registers, branches, instructions
 * and the like.  It has a line of its own after a call chain, and else shares one.
 */
extern bool perf_starts_trailer(Slice word);
extern Slice perf_without_trailer(Slice text);

#endif
