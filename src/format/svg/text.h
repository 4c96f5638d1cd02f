/*
 * text.h
 *	  Names and amounts as a flame graph writes them.
 */
#ifndef PPROF_SVG_TEXT_H
#define PPROF_SVG_TEXT_H

#include "core/profile.h"
#include "lib/stringinfo.h"

/*
 * Appends a stored string as the ASCII content of an XML element, on one line
 * and cut to "max_chars".  What XML cannot hold appears as \xff.
 */
extern void svg_append_text(StringInfo out, Slice text, int max_chars);

/* Appends "1.25 s", "340 MB" or "1,024 samples". */
extern void svg_append_amount(StringInfo out, int64 value, const ValueType *type);

/* A function's name without the directories of its package: "http.(*conn).serve". */
extern Slice svg_short_name(Slice name);

/* Its package, module or namespace: "net/http", "std".  A name without any is its own. */
extern Slice svg_package(Slice name);

#endif
