/*
 * walk.h
 *	  The stacks and weights of a speedscope profile, be it sampled or evented.
 */
#ifndef PPROF_SPEEDSCOPE_WALK_H
#define PPROF_SPEEDSCOPE_WALK_H

#include "core/builder.h"
#include "format/speedscope/amount.h"
#include "format/speedscope/outline.h"

typedef struct OpenFrame
{
	uint32 frame;
	uint32 stack; /* that ends in it */
} OpenFrame;

typedef struct Walk
{
	/* What walk_next_sample has found.  The weight is positive. */
	uint32 stack;
	Amount weight;
	bool is_marked_cpu; /* the stack is without its markers */

	/* The track's extent, once it is walked.  Samples follow each other from its start. */
	Amount start;
	Amount clock;

	const Outline *outline;
	ProfileBuilder *builder;
	uint32 *locations; /* by frame; NO_INDEX until it is used */
	JsonReader *entries;
	JsonReader *weights;
	const Track *track;
	int scale;
	uint32 position; /* of the last sample or event, from 1 */
	OpenFrame *open;
	uint32 depth;
	uint32 open_capacity;
} Walk;

/* Its stacks are those of the builder. */
extern Walk walk_create(const Outline *outline, ProfileBuilder *builder);

/* Amounts are multiplied by 10 ^ scale. */
extern void walk_begin(Walk *walk, const Track *track, int scale);
extern bool walk_next_sample(Walk *walk);

/* One of the track's numerals. */
extern Amount walk_amount(const Walk *walk, Slice numeral);

#endif
