/*
 * escapes.h
 *	  Names that would break a line of folded stacks apart.
 *
 * The format has no quoting, so such a character is written as \x3b, and read
 * back from that.  Both functions return their argument where it needs no change.
 */
#ifndef PPROF_FOLDED_ESCAPES_H
#define PPROF_FOLDED_ESCAPES_H

#include "core/slice.h"
#include "lib/stringinfo.h"

extern Slice folded_escape(Slice name);

/* The result is valid until the buffer is next used. */
extern Slice folded_unescape(Slice name, StringInfo buffer);

#endif
