/*
 * window.h
 *	  The samples of pg_stat_activity that will make one profile.
 */
#ifndef PGPPROF_WINDOW_H
#define PGPPROF_WINDOW_H

#include <jansson.h>

#include "lib/stringinfo.h"
#include "libpq-fe.h"

/* All zeros is an empty one. */
typedef struct Window
{
	json_t *tally;		/* nanoseconds, by what a process was doing */
	json_t *statements; /* the keys of those whose text pg_stat_statements may have */
	int64 start;		/* in nanoseconds since 1970 */
	int64 duration;
} Window;

/* Takes the rows of the statement "activity", which stand for the nanoseconds up to now. */
extern void window_add(Window *window, const PGresult *rows, int64 nanoseconds);

/* Appends it as profile.proto.  "texts" is as in texts.h. */
extern void window_write(const Window *window, const json_t *texts, StringInfo file);

extern void window_clear(Window *window);

#endif
