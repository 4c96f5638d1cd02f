/*
 * folded.h
 *	  Folded stacks: "a;b;c 12", a line for each.
 *
 * Two dialects are also valid as plain folded stacks, and so are read only when
 * named: py-spy's, "a (a.py:1);b (b.py:7) 12", and differentials, "a;b 10 30".
 */
#ifndef PPROF_FOLDED_H
#define PPROF_FOLDED_H

#include "core/builder.h"
#include "format/format.h"

extern const Format folded_format;
extern const Format py_spy_format;
extern const Format folded_diff_format;

/* The text is a stored string. */
extern StoredProfile *folded_read(Slice text, ValueType type);

/* The same, for a caller that edits it before it is stored. */
extern ProfileBuilder *folded_parse(Slice text, ValueType type);

/* Whether its first lines are all stacks, so that it is no other text that it may look like. */
extern bool folded_is_evident(const Glimpse *glimpse);

/* Raises a notice if the text looks like py-spy's. */
extern void folded_suggest_dialect(Slice text);

/* Shown text: a line for each stack that is not zero, in the order of their names. */
extern Slice folded_write(Profile *profile, int type);

#endif
