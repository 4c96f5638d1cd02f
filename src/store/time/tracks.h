/*
 * tracks.h
 *	  Tells apart the processes that send under one source's labels.
 *
 * A process profiles one window at a time, so windows that overlap are those of
 * several.  They are dealt, in the order of their starts, into as few tracks as
 * it takes.  Each joins the track that it overlaps by at most a tenth and that
 * ended nearest its start.  If it took the one that ended first, a single stray
 * window would make two tracks take turns for ever, and both would have their
 * gaps filled.
 *
 * Snapshots with no window are points, and cannot be told apart.  Those of one
 * moment are a round, which is dealt as one.
 */
#ifndef PPROF_TRACKS_H
#define PPROF_TRACKS_H

#include "store/time/history.h"

/* Snapshots closer than this are of one moment, and say nothing of the interval. */
#define ONE_MOMENT USECS_PER_SEC

/* A gap is judged against so many around it, itself among them. */
#define NEARBY_GAPS 7

/* A part of a track: one run of windows, or the runs of a round, or of rounds at an even pace. */
typedef struct Segment
{
	int64 first; /* stamps */
	int64 last;
	int64 count;  /* of windows, or of rounds */
	int64 start;  /* of the first window */
	int64 length; /* of each window */
	int64 end;	  /* of the last window */
	const Run *runs;
	uint32 nruns;
} Segment;

typedef struct Segments
{
	Segment *items;
	uint32 count;
} Segments;

typedef struct Tracks
{
	Segments *items;
	uint32 count;
} Tracks;

/* An empty list, with room for any segments of a history. */
extern Segments segments_for(const History *history);

extern void segments_add_windows(Segments *segments, const Run *run, bool is_stamped_at_end);

/* Adds the rounds of some points in the order of time, and gives those.  It sorts the points. */
extern Segments segments_add_rounds(Segments *segments, Run *points, uint32 count);

/*
 * For each run, the bucket's run in whose idle gaps it lies, or NO_INDEX.  Such a snapshot came
 * late, and is not another process's.
 */
extern uint32 *hosts_of_late_windows(const History *history);

extern Tracks tracks_deal(Segments segments);

static inline int64
segment_pace(const Segment *segment)
{
	return (segment->last - segment->first) / (segment->count - 1);
}

#endif
