/*
 * cpuprofile.h
 *	  V8's .cpuprofile: a tree of nodes, and the node that each sample hit.
 */
#ifndef PPROF_CPUPROFILE_H
#define PPROF_CPUPROFILE_H

#include "format/format.h"

extern const Format cpuprofile_format;

/* The text is a stored string. */
extern StoredProfile *cpuprofile_read(Slice text);

#endif
