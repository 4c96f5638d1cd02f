/*
 * column.h
 *	  One sample type of one profile: what a report is about.
 */
#ifndef PPROF_COLUMN_H
#define PPROF_COLUMN_H

#include "core/frames.h"

typedef struct Column
{
	Profile *profile; /* NULL for a side that is missing */
	int type;		  /* -1 if there is no profile, or it has no sample types */
} Column;

/* The two sides of a comparison, in arrays of NSIDES. */
typedef enum Side
{
	SIDE_BASE,
	SIDE_OTHER
} Side;

#define NSIDES 2

/* The profile may be NULL. */
extern Column column_default(Profile *profile);

/*
 * The frames of the sides, over one table of shown names, in bytewise order.
 * Loads the stacks.  A missing side gets NULL.
 */
extern StringTable columns_shared_frames(const Column *sides, Frames **frames);

/* For each of "nnodes" nodes, the sum of the samples that "node_map" (or NULL) puts in it. */
extern int64 *column_self(Column column, const uint32 *node_map, uint32 nnodes);

/* The sum of the absolute values, which is what percentages are of. */
extern int64 column_magnitude(Column column);

#endif
