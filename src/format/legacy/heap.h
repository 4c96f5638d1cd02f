/*
 * heap.h
 *	  The heap profiles of gperftools, Go and jemalloc, as text.
 */
#ifndef PPROF_LEGACY_HEAP_H
#define PPROF_LEGACY_HEAP_H

#include "core/profile.h"

/* "heap profile: ..." */
extern StoredProfile *legacy_read_heap(Slice text);

/* "heap_v2/524288" */
extern StoredProfile *legacy_read_jemalloc(Slice text);

#endif
