/*
 * pattern.h
 *	  Go's regular expressions.
 *
 * Patterns and subjects are shown text (see core/text.h).  A pattern lives
 * until the memory context that was current at pattern_compile is reset.
 */
#ifndef PPROF_PATTERN_H
#define PPROF_PATTERN_H

#include "core/slice.h"

typedef struct Pattern Pattern;

typedef enum PatternAnchoring
{
	PATTERN_ANYWHERE, /* as in go tool pprof */
	PATTERN_WHOLE	  /* as in Prometheus */
} PatternAnchoring;

/* "place" completes the error "invalid regular expression in <place>: ...". */
extern Pattern *pattern_compile(Slice source, PatternAnchoring anchoring, const char *place);

extern bool pattern_matches(Pattern *pattern, Slice subject);

/* False only if it does not match.  It takes a fraction of the time. */
extern bool pattern_may_match(const Pattern *pattern, Slice subject);

/*
 * The template with $1, ${1}, $name and $$ replaced from the last match, as Go's
 * Regexp.Expand does.  That match's subject must still be there.
 */
extern Slice pattern_expand(const Pattern *pattern, Slice template);

#endif
