/*
 * extents.h
 *	  The time that each of a source's profiles stands for.
 *
 * docs/rates.md has the rules, with examples.  The source's windows are dealt
 * into tracks, and then each gap of each track is judged: the profile before it
 * holds through it, or the process was idle, or it was away.  What comes out is
 * linear.  A piece's sum, over an extent's divisor, is a rate or a reading for as
 * long as the extent is busy.  So any part of the piece's samples can be added
 * into any steps, and the sums of several sources or stores just add up.
 */
#ifndef PPROF_EXTENTS_H
#define PPROF_EXTENTS_H

#include "datatype/timestamp.h"
#include "store/time/history.h"

/* A live track goes on for so long past now, so that all of them end together. */
#define FORECAST USECS_PER_MINUTE

typedef enum Measure
{
	MEASURE_COUNTER,
	MEASURE_GAUGE,
	MEASURE_BILLED /* a counter whose long gaps are never filled */
} Measure;

typedef struct Extent
{
	int64 since;
	int64 busy_until;
	int64 until; /* the process is present, but idle, from busy_until on */
	double divisor;
	float tracks; /* how many processes this is */
	uint32 piece;
} Extent;

typedef struct Extents
{
	Extent *items;
	uint32 count;
} Extents;

/* In no order.  A counter that says nothing of its window has none, but in a billed bucket. */
extern Extents extents_of(const History *history, Measure measure, int64 now);

#endif
