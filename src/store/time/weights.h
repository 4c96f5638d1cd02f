/*
 * weights.h
 *	  What a request multiplies each row's gauges by.
 *
 * For a mean, that is the time for which the row stands in the plan's range, over
 * the time for which any source that has the gauge is present.
 */
#ifndef PPROF_WEIGHTS_H
#define PPROF_WEIGHTS_H

#include "store/scan/records.h"
#include "store/time/presence.h"

typedef struct Weights
{
	int ncolumns;
	Fields sources; /* in order; none if there is no gauge */
	Fields factors; /* of each of those, by column */
	Presence presence;
	Spans *present; /* by column; NULL unless it is a mean */
	int64 *time_present;
	double *of_row; /* by column */
} Weights;

extern Weights weights_of(Name store, Datum request, int ncolumns);

/* When the sources are present, and taking in that of another member's. */
extern void weights_write_presence(const Weights *weights, StringInfo bytes);
extern void weights_add_presence(Weights *weights, Cursor bytes);

/* Sets of_row.  False for a row that adds nothing. */
extern bool weights_find(Weights *weights, const StoreRow *row);

#endif
