/*
 * summary.h
 *	  Judges a selector by what a row of the store says of its labels.
 *
 * A row has its series' labels, which win, and a summary of those on its
 * samples, which lists each key's values.  A span label's list is empty, or
 * missing where label_is_unlisted says so.
 */
#ifndef PPROF_SUMMARY_H
#define PPROF_SUMMARY_H

#include "core/string_pool.h"
#include "ops/select/selector.h"

/* The least of its matchers' verdicts is a selector's. */
typedef enum Verdict
{
	MATCHES_NONE,
	MATCHES_SOME, /* or none, or all: only the samples can tell */
	MATCHES_ALL
} Verdict;

/* "values" are those that the summary lists for the matcher's label; NULL if it lacks that. */
extern Verdict summary_verdict(const Matcher *matcher, const StringTable *values);

#endif
