/*
 * summary.c
 *	  Judging a selector by what a row of the store says of its labels.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "ops/select/summary.h"

/* A list cannot tell whether every sample has the label, so it never says that all match. */
Verdict
summary_verdict(const Matcher *matcher, const StringTable *values)
{
	if (label_is_unlisted(matcher->name) || (values != NULL && values->count == 0))
		return MATCHES_SOME;
	if (values == NULL)
		return matcher_accepts(matcher, SLICE("")) ? MATCHES_ALL : MATCHES_NONE;
	foreach_index(i, values->count)
		if (matcher_accepts(matcher, values->items[i]))
			return MATCHES_SOME;
	return matcher_accepts(matcher, SLICE("")) ? MATCHES_SOME : MATCHES_NONE;
}
