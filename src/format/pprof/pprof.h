/*
 * pprof.h
 *	  The pprof file: profile.proto, usually inside gzip.
 */
#ifndef PPROF_PPROF_H
#define PPROF_PPROF_H

#include "core/builder.h"
#include "format/format.h"

extern const Format pprof_format;

/* Checks an uncompressed file, and stores it. */
extern StoredProfile *pprof_read(Slice file);

/* The same, for a caller that edits it before it is stored. */
extern ProfileBuilder *pprof_parse(Slice file);

/* The uncompressed file. */
extern Slice pprof_write(Profile *profile);

#endif
