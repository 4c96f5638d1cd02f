/*
 * row_sum.h
 *	  Adds up packed rows into another, without looking at a symbol.
 *
 * This is a rollup's quick way: as pprof_merge, without span labels and comments.
 */
#ifndef PPROF_ROW_SUM_H
#define PPROF_ROW_SUM_H

#include "nodes/pg_list.h"
#include "pack/row.h"

typedef struct RowSum RowSum;

/* "span_labels" are as for packer_create.  The sum lives in the memory context that is current now.
 */
extern RowSum *row_sum_create(StringTable span_labels);

/* For the rows of many processes, which load their binaries anywhere.  It is never unpacked. */
extern RowSum *row_sum_create_for_reports(void);

/* False if the row does not go with the others, or the sum grows too large: it is then of no use.
 */
extern bool row_sum_add(RowSum *sum, PackedRow *row);

/* At least one row must have been added.  Sets the total of each sample type. */
extern Packed *row_sum_finish(RowSum *sum, int64 *totals);

/*
 * The sum as a list of rows: one for each frequent label set, so that a selector can skip it, and
 * one for the rest.  NIL if reading those would save little, or would miss a label set.
 */
extern List *row_sum_finish_by_labels(RowSum *sum);

#endif
