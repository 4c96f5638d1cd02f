/*
 * text.h
 *	  Strings as they are stored, and as they are shown.
 *
 * A stored string is meant to be UTF-8, but may be any bytes.  A shown string
 * is valid in the database's encoding: NUL, invalid bytes and characters that
 * the encoding lacks appear as \xff.  Arguments match shown strings.
 */
#ifndef PPROF_TEXT_H
#define PPROF_TEXT_H

#include "core/slice.h"
#include "core/string_pool.h"

/* These return their argument where it needs no change. */
extern Slice text_shown(Slice stored);
extern Slice text_stored(Slice database_text);

/* Every string of a table as shown, under the same indexes. */
extern StringTable text_shown_table(StringTable stored);

/*
 * Removes the first character of a stored string that is not empty.  As in Go, a
 * byte that starts no character counts as U+FFFD; the result is then false.
 */
extern bool text_take_character(Slice *stored, uint32 *code);

/* A stored string as a C string for a message, cut short if it is long. */
extern char *text_for_message(Slice stored);

#endif
