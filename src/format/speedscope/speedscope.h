/*
 * speedscope.h
 *	  speedscope's JSON: a table of frames, and "profiles" that refer to it.
 *
 * Those are threads, except in what is written here: a sampled one for each sample type.
 */
#ifndef PPROF_SPEEDSCOPE_H
#define PPROF_SPEEDSCOPE_H

#include "format/format.h"

#define SPEEDSCOPE_EXPORTER "pprof for PostgreSQL"

extern const Format speedscope_format;

/* Shown text.  speedscope has no negative values, so one is an error. */
extern Slice speedscope_write(Profile *profile);

#endif
