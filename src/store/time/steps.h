/*
 * steps.h
 *	  The steps of a timeline, and their sums for each group.
 */
#ifndef PPROF_STEPS_H
#define PPROF_STEPS_H

#include "core/hash_index.h"
#include "store/time/spans.h"

typedef struct Steps
{
	Span range;
	int64 length; /* 0 if the range is one step */
	int64 origin;
	bool hold_their_ends; /* of a stamp that lies on an edge */
	bool spread_buckets;  /* one that does not fit, instead of counting it where it starts */
} Steps;

/* Of a _pprof.steps. */
extern Steps steps_of(Datum record);

/* Not cut to the range. */
extern Span step_at(const Steps *steps, int64 time);

/* Raises 54000 if a timeline could not have so many. */
extern void steps_check_count(const Steps *steps, int64 length);

/* palloc aligns no further. */
typedef long double Integral pg_attribute_aligned(MAXIMUM_ALIGNOF);

/* The sums of a group in a step; or in a bucket, if it is yet to be spread.  All of them add up. */
typedef struct Cell
{
	Span span;
	uint32 group;
	bool is_bucket;
	bool is_timed;	   /* some profile's time is in it */
	bool is_present;   /* some source is */
	bool has_forecast; /* some of it is a guess at profiles that are still being taken */
	int64 profiles;
	int128 total;	   /* of those profiles */
	Integral integral; /* of the rate or reading over the step */
} Cell;

typedef struct Cells
{
	MemoryContext context;
	Cell *items;
	uint32 count;
	uint32 capacity;
	HashIndex index;
} Cells;

extern void cells_init(Cells *cells);

/* Valid until the next call. */
extern Cell *cell_for(Cells *cells, Span span, uint32 group, bool is_bucket);

/* A cell as bytes, without its group, and adding those to a group's. */
extern void cell_write(const Cell *cell, StringInfo bytes);
extern void cells_add_written(Cells *cells, uint32 group, Cursor *bytes);

/* Divides each bucket's total and profiles among its steps, in whole numbers that add up. */
extern void cells_spread_buckets(Cells *cells, const Steps *steps);

#endif
