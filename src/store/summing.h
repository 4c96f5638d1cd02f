/*
 * summing.h
 *	  Adds up the matching samples of a plan's rows into one profile.
 *
 * The rows of a dictionary are first added up by their numbers alone.  Only
 * that sum has its symbols looked at, as one more input of the merge.
 */
#ifndef PPROF_SUMMING_H
#define PPROF_SUMMING_H

#include "core/profile.h"

/*
 * Takes a _pprof.request, and gives NULL if no sample matches.  The result is on
 * the terms of builder_result.  If it "must_fit" in a value, one that cannot is
 * given up early, before it has taken much memory.
 */
extern Profile *sum_request(Name store, Datum request, bool must_fit);

#endif
