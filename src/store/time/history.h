/*
 * history.h
 *	  When one source's profiles were taken.  Times are microseconds.
 *
 * A piece is a snapshot, or a bucket of them.  A bucket keeps only its sums, and
 * the times of its snapshots as runs.  A snapshot is a run of one, so all that
 * follows treats raw rows and rollups alike.
 */
#ifndef PPROF_HISTORY_H
#define PPROF_HISTORY_H

#include "access/tupdesc.h"

/* Stands for an open end; no sum or difference of such times overflows. */
#define FOREVER (PG_INT64_MAX / 16)

/*
 * A run of so many snapshots is solid: it is the joint presence of sources that
 * were summed, from "first" until "last" exactly, and no gap beside it is judged.
 */
#define SOLID_RUN (INT64CONST(1) << 40)

typedef struct Piece
{
	int64 at;
	int64 snapshot_id;	 /* 0 for a bucket */
	int64 bucket_length; /* 0 for a snapshot */
	int64 snapshots;
	double weight;		  /* a gauge's sum over this is its mean */
	double profiled;	  /* a counter's sum over this is its rate; 0 if no window says */
	double run_snapshots; /* in all its runs, which count a round of snapshots as one */
	bool is_stamped_at_end;
	bool gaps_are_idle;
	bool has_window;   /* that of an upload, which holds for gauges too */
	bool is_context;   /* it lies outside the range that was asked about */
	bool is_elsewhere; /* context from a member or its store, which stands for no time here */
} Piece;

/* Snapshots of one process at an even pace, by their stamps. */
typedef struct Run
{
	int64 first;
	int64 last;
	int64 snapshots;
	int64 profiled; /* the length of all their windows */
	uint32 piece;
} Run;

typedef struct History
{
	MemoryContext context;
	Piece *pieces;
	uint32 npieces;
	uint32 piece_capacity;
	Run *runs;
	uint32 nruns;
	uint32 run_capacity;
} History;

/* Where a row of _pprof.piece, or one like it, has each column. */
typedef struct PieceColumns
{
	int level, snapshot_id, at, snapshots, untimed, seconds, starts_at, is_delta, runs, weight,
		run_seconds, gaps_are_idle, has_window;
} PieceColumns;

extern PieceColumns piece_columns(TupleDesc row);

/* The piece is valid until the next is added. */
extern Piece *history_add(History *history, const PieceColumns *column, const Datum *values,
						  const bool *nulls);

/* Of a _pprof.piece[]. */
extern History history_of_pieces(Datum array);

static inline int64
time_bounded(int64 time)
{
	return Max(-FOREVER, Min(time, FOREVER));
}

static inline uint64
time_key(int64 time)
{
	return (uint64) time + ((uint64) 1 << 63);
}

#endif
