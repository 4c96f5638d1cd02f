/*
 * speedscope.h
 *	  speedscope's JSON: one sampled profile for each sample type.
 */
#ifndef PPROF_SPEEDSCOPE_H
#define PPROF_SPEEDSCOPE_H

#include "format/format.h"

extern const Format speedscope_format;

/* Shown text.  speedscope has no negative values, so one is an error. */
extern Slice speedscope_write(Profile *profile);

#endif
