/*
 * source.h
 *	  The source of a file that a profile names, for the explorer and for pgpprof top.
 */
#ifndef PGPPROF_SOURCE_SOURCE_H
#define PGPPROF_SOURCE_SOURCE_H

#include <jansson.h>

/* Exits unless each is a directory. */
extern void source_check_directories(char *const *directories, int count);

/*
 * "facts" is a row of panel/source, and "first" is at least 1.  Gives {"path", "first", "lines",
 * "doubt", "url"}, of which the last three may be null.
 */
extern json_t *source_describe(char *const *directories, int count, const json_t *facts, int first,
							   int last);

#endif
