/*
 * blocks.h
 *	  Cutting a side of a comparison into blocks of time.
 *
 * Profiles that are near in time share their load, and a gauge remembers its past.
 * So noise is judged between a few long blocks, and not between profiles.
 */
#ifndef PPROF_BLOCKS_H
#define PPROF_BLOCKS_H

#include "core/varint.h"

#define MAX_BLOCKS 20

/* A snapshot, or a bucket of them. */
typedef struct BlockPiece
{
	int64 at;
	int64 source_id;
	double snapshots;
	double weight;	/* what a gauge's sum is divided by */
	double seconds; /* for which a counter was profiled or idle; 0 if it does not say */
} BlockPiece;

typedef struct Blocks
{
	uint32 count;
	int64 first_times[MAX_BLOCKS]; /* of each block's first piece */
	int64 first_sources[MAX_BLOCKS];
	double exposures[MAX_BLOCKS]; /* a cost is a sum over the sum of these */
	double exposure;			  /* that sum */
	double snapshots;
	bool is_timed; /* a counter has durations */
} Blocks;

/* Reorders the pieces.  Unless "work" is 0, costs will be for each unit of it. */
extern Blocks blocks_cut(BlockPiece *pieces, uint32 count, bool is_gauge, double work);

/* There must be one. */
extern uint32 block_holding(const Blocks *blocks, int64 at, int64 source_id);

/* As bytes, with only what block_holding needs. */
extern void blocks_write_starts(const Blocks *blocks, StringInfo bytes);
extern Blocks blocks_read_starts(Cursor *bytes);

#endif
