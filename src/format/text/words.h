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

/* Removes the text up to a separator, or all of it, and the separator. */
static inline Slice
slice_take_until(Slice *text, char separator)
{
	Slice all = *text;
	const char *end = memchr(all.data, separator, all.len);

	*text = end != NULL ? slice_from(all, end + 1) : SLICE("");
	return end != NULL ? slice_before(all, end) : all;
}

/* Removes " (inside)" from the end, and gives the inside, which may hold parentheses itself. */
extern Slice slice_take_parenthesized(Slice *text);

#endif
