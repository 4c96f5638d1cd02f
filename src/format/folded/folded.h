/*
 * folded.h
 *	  Folded stacks: "a;b;c 12", a line for each.
 *
 * The format has no quoting, so a character of a name that would break a line
 * apart is written as \x3b, and read back from that.
 */
#ifndef PPROF_FOLDED_H
#define PPROF_FOLDED_H

#include "format/format.h"

extern const Format folded_format;
extern const Format py_spy_format;
extern const Format folded_diff_format;

/* The text is a stored string. */
extern StoredProfile *folded_read(Slice text, ValueType type);

/* Shown text: a line for each stack that is not zero, in the order of their names. */
extern Slice folded_write(Profile *profile, int type);

#endif
