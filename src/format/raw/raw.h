/*
 * raw.h
 *	  What go tool pprof -raw prints.  docs/formats.md says how its ambiguities are read.
 */
#ifndef PPROF_RAW_H
#define PPROF_RAW_H

#include "format/format.h"

extern const Format raw_format;

/* The text is a stored string, from Go 1.5 or later. */
extern StoredProfile *raw_read(Slice text);

/* Shown text. */
extern Slice raw_write(Profile *profile);

#endif
