/*
 * selector.h
 *	  Prometheus's selectors: process_cpu{service_name="api", endpoint=~"/v1/.*"}
 *
 * All strings here are shown text.
 */
#ifndef PPROF_SELECTOR_H
#define PPROF_SELECTOR_H

#include "ops/regex/pattern.h"

typedef struct Matcher
{
	Slice name;
	Slice value;
	Slice synonym;	  /* of a type: a second value, unless it is empty */
	Pattern *pattern; /* for =~ and !~ */
	bool negated;
} Matcher;

typedef struct Selector
{
	Matcher *matchers;
	uint32 count;
} Selector;

/* The selector points into the text. */
extern Selector selector_parse(Slice text);

/* Whether the value is the one that the matcher names, negated or not. */
static inline bool
matcher_names(const Matcher *matcher, Slice value)
{
	if (matcher->pattern != NULL)
		return pattern_matches(matcher->pattern, value);
	return slice_equal(matcher->value, value) ||
		   (matcher->synonym.len > 0 && slice_equal(matcher->synonym, value));
}

/* An absent label is the empty string. */
static inline bool
matcher_accepts(const Matcher *matcher, Slice value)
{
	return matcher_names(matcher, value) != matcher->negated;
}

#endif
