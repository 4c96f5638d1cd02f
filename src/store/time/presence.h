/*
 * presence.h
 *	  The extents of a plan's sources, by the rows that they belong to.
 *
 * Sources are read from _pprof.history and judged one at a time, each by itself.
 * What is kept takes 64 bytes for each profile in the range.
 */
#ifndef PPROF_PRESENCE_H
#define PPROF_PRESENCE_H

#include "store/scan/scan.h"
#include "store/time/extents.h"
#include "store/time/spans.h"

/* All that is kept of a piece.  Its extents end where the next piece's start. */
typedef struct PieceTimes
{
	int64 at;
	int64 id;		  /* a snapshot's, or minus a bucket's length */
	uint32 snapshots; /* 0 outside the plan */
	uint32 first_extent;
} PieceTimes;

typedef struct SourceTimes
{
	int64 id;
	PieceTimes *pieces; /* by time, and one more that ends the last */
	uint32 npieces;
	Extent *extents;
	Spans present; /* within the range */
} SourceTimes;

typedef struct Presence
{
	Span range;			  /* the one asked for, but see presence_load */
	SourceTimes *sources; /* by id */
	uint32 nsources;
	double track_time; /* within the range */
	int64 first_time;  /* of any snapshot */
} Presence;

/* What it allocates is freed after each source. */
typedef void (*HistoryTaker)(void *state, int64 source_id, const History *history);

/* With "skips_middle", only the pieces near the edges of the range are judged rightly. */
extern void read_histories(Name store, Datum plan, bool skips_middle, HistoryTaker take,
						   void *state);

extern Presence presence_load(Name store, Datum plan, Measure measure, Span range, int64 now);

/* NULL if it has no piece in or near the range. */
extern SourceTimes *presence_find(const Presence *presence, int64 source_id);

/* The first piece from a time on. */
extern const PieceTimes *source_piece_from(const SourceTimes *source, int64 time);

extern Extents row_extents(const SourceTimes *source, const StoreRow *row);

#endif
