/*
 * row_sum.h
 *	  Adds up packed rows into another, without looking at a symbol.
 *
 * This is a rollup's quick way: as pprof_merge, without span labels and comments.
 */
#ifndef PPROF_ROW_SUM_H
#define PPROF_ROW_SUM_H

#include "pack/row.h"

typedef struct RowSum RowSum;

/* "span_labels" are as for packer_create.  The sum lives in the memory context that is current now.
 */
extern RowSum *row_sum_create(StringTable span_labels);

/* False if the row does not go with the others, or the sum grows too large: it is then of no use.
 */
extern bool row_sum_add(RowSum *sum, PackedRow *row);

/* At least one row must have been added.  Sets the total of each sample type. */
extern Packed *row_sum_finish(RowSum *sum, int64 *totals);

#endif
