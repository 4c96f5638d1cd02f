/*
 * words.h
 *	  Taking a line of text apart at its blanks.
 */
#ifndef PPROF_WORDS_H
#define PPROF_WORDS_H

#include "core/slice.h"

static inline bool
is_blank(char c)
{
	return c == ' ' || c == '\t' || c == '\r';
}

extern Slice slice_trim(Slice text);
extern Slice slice_trim_end(Slice text);

/* Removes a byte order mark. */
extern Slice slice_without_bom(Slice text);

/* Remove a word and the blanks around it.  It is empty if there is none. */
extern Slice slice_take_word(Slice *text);
extern Slice slice_take_last_word(Slice *text);

/* Removes " (inside)" from the end, and gives the inside, which may hold parentheses itself. */
extern Slice slice_take_parenthesized(Slice *text);

#endif
