/*
 * text.h
 *	  Prefixes, and text that is safe to show.
 */
#ifndef PGPPROF_TEXT_H
#define PGPPROF_TEXT_H

#include "lib/stringinfo.h"

static inline bool
starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Moves past the prefix, if the text has it. */
static inline bool
skip_prefix(const char **text, const char *prefix)
{
	if (!starts_with(*text, prefix))
		return false;
	*text += strlen(prefix);
	return true;
}

/* Writes control characters, which could drive a terminal, and bytes that are not UTF-8 as \xNN. */
extern void append_printable(StringInfo out, const char *text, size_t length);

/* The same, for the caller to free. */
extern char *printable(const char *text);

#endif
