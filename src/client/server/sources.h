/*
 * sources.h
 *	  The rows of /api/source.
 */
#ifndef PGPPROF_SERVER_SOURCES_H
#define PGPPROF_SERVER_SOURCES_H

#include "lib/stringinfo.h"

/* "rows" are panel/source's, as JSON.  The URL's "first" and "last" may be NULL. */
extern void append_source_rows(StringInfo answer, const char *rows, const char *first,
							   const char *last);

#endif
