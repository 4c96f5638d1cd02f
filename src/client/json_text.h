/*
 * json_text.h
 *	  Writing JSON.
 */
#ifndef PGPPROF_JSON_TEXT_H
#define PGPPROF_JSON_TEXT_H

#include "lib/stringinfo.h"

/* Whether the text is UTF-8 is for the reader to check. */
extern void append_json_string(StringInfo json, const char *text);

#endif
