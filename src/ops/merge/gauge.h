/*
 * gauge.h
 *	  Weighted sums of the columns that are levels, not amounts.
 *
 * A mean over many snapshots must be rounded once, at the end: one goroutine
 * in each of a thousand snapshots is not a thousand times zero.  So each gauge
 * gets a column for its fraction, which a merge adds up like any other.
 */
#ifndef PPROF_GAUGE_H
#define PPROF_GAUGE_H

#include "core/profile.h"

/* False if it does not fit. */
extern bool gauge_split(long double exact, int64 *whole, int64 *fraction);

/* Adds the fractions to the values.  The largest round up, so that the total is kept. */
extern void gauge_round(int64 *values, const int64 *fractions, uint32 count);

/* Multiplies a loaded column by a weight that is not negative, and adds its fraction's column. */
extern void gauge_weigh(Profile *profile, int type, double weight);

/* Rounds the fractions of a merge of such profiles back into their gauges. */
extern void gauges_round(Profile *profile);

#endif
