/*
 * summing.h
 *	  Adds up the matching samples of a plan's rows into one profile.
 *
 * The rows of a dictionary are first added up by their numbers alone.  Only
 * that sum has its symbols looked at, as one more input of the merge.
 */
#ifndef PPROF_SUMMING_H
#define PPROF_SUMMING_H

#include "ops/report/column.h"
#include "store/scan/parallel.h"

/*
 * Takes a _pprof.request, and gives NULL if no sample matches.  The result is on
 * the terms of builder_result.  If it "must_fit" in a value, one that cannot is
 * given up early, before it has taken much memory.
 */
extern Profile *sum_request(Name store, Datum request, bool must_fit);

/* A member's part of one task of that. */
extern Slice sum_part(Name store, Datum request, Slice task);

/* The same as sum_request, but without the members' rows. */
extern Profile *sum_own_rows(Name store, Datum request);

/* For a report that can do without the merge.  What it allocates is freed after each term. */
typedef struct TermReader
{
	void (*take)(void *state, Column term);
	void *state;
	bool merges_plain_rows; /* into one term; else each is one, with its locations */
} TermReader;

/* Whether it is for one column, which is no gauge; and whether it is by names too. */
extern bool request_is_for_one_counter(Datum request);
extern bool request_has_terms(Datum request);

/*
 * Passes on one participant's terms of such a request's sum: a tree of names for each
 * dictionary, and the plain rows.  False, perhaps after some of them, if a value is
 * negative, or they do not fit when added up.
 */
extern bool sum_terms(const ParallelScan *scan, TermReader reader);

#endif
