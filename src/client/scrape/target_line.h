/*
 * target_line.h
 *	  A line of a targets file: a URL and its labels.
 */
#ifndef PGPPROF_TARGET_LINE_H
#define PGPPROF_TARGET_LINE_H

#include "client/labels.h"

/*
 * Returns the problem, or NULL.  The URL points into the text, which is changed;
 * it is NULL for a comment or a blank line.
 */
extern const char *target_line_parse(char *text, const char **url, json_t *labels);

#endif
