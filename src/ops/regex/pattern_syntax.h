/*
 * pattern_syntax.h
 *	  Rewrites a regular expression from Go's syntax to PCRE2's.
 *
 * The result has a callout wherever two ways through the pattern can meet, and
 * so in every loop.  pattern.c says what they are for.
 */
#ifndef PPROF_PATTERN_SYNTAX_H
#define PPROF_PATTERN_SYNTAX_H

#include "core/string_pool.h"
#include "ops/regex/pattern.h"

/* The strings of the callouts.  Those without a string only check for interrupts. */
#define CALLOUT_JOIN "j"  /* two ways meet here */
#define CALLOUT_ENTER "s" /* an x* starts here, whose x is never empty */
#define CALLOUT_LEAVE "e" /* and ends here, which is also a join */

typedef struct Translation
{
	Slice text;				 /* ASCII */
	StringTable group_names; /* of group 0 onward; empty where there is none */
	bool has_backreference;
	bool has_lookaround;
} Translation;

/* The source is a stored string.  "place" is as for pattern_compile. */
extern Translation pattern_translate(Slice source, PatternAnchoring anchoring, const char *place);

#endif
