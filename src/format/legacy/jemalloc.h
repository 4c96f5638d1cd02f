/*
 * jemalloc.h
 *	  The heap profiles of jemalloc.
 */
#ifndef PPROF_LEGACY_JEMALLOC_H
#define PPROF_LEGACY_JEMALLOC_H

#include "core/profile.h"

/* "heap_v2/524288" */
extern StoredProfile *legacy_read_jemalloc(Slice text);

#endif
