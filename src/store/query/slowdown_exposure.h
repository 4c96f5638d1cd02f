/*
 * slowdown_exposure.h
 *	  When the sources of one side were profiled, and the blocks of any set of them.
 *
 * A block holds an equal number of a group's pieces, whichever members have them.  So the
 * members send every piece, as how it differs from the one before.
 */
#ifndef PPROF_SLOWDOWN_EXPOSURE_H
#define PPROF_SLOWDOWN_EXPOSURE_H

#include "core/string_pool.h"
#include "nodes/pg_list.h"
#include "ops/stats/blocks.h"

/* The blocks of some sources, which all groups with just those share. */
typedef struct Exposure
{
	Blocks blocks;
	bool has_joint_source; /* one costs what all its pods did together: maintain/forgetting.sql */
	bool has_single_source;
} Exposure;

typedef struct SidePiece
{
	BlockPiece piece;
	bool is_joint;
} SidePiece;

typedef struct SideTimes
{
	double work;
	SidePiece *pieces;
	uint32 count;
	uint32 capacity;
	bool is_sorted; /* by source */
	StringPool source_sets;
	List *exposures; /* by set */
} SideTimes;

/* Of a _pprof.side.  They live in the memory context that is current now. */
extern SideTimes side_times_of(Datum side);

/* The pieces as bytes, and adding those to others of which no exposure has been taken. */
extern void side_times_write(const SideTimes *times, StringInfo bytes);
extern void side_times_add_written(SideTimes *times, Cursor *bytes);

/* "sources" is an array of distinct ids. */
extern const Exposure *exposure_of(SideTimes *times, const StringInfoData *sources, bool is_gauge);

#endif
