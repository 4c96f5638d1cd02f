/*
 * pprof.h
 *	  The pprof file: profile.proto, usually inside gzip.
 */
#ifndef PPROF_PPROF_H
#define PPROF_PPROF_H

#include "format/format.h"

extern const Format pprof_format;

/* Checks an uncompressed file, and stores it. */
extern StoredProfile *pprof_read(Slice file);

/* The uncompressed file. */
extern Slice pprof_write(Profile *profile);

#endif
