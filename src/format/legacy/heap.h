/*
 * heap.h
 *	  The heap profiles of gperftools and Go, as text.
 */
#ifndef PPROF_LEGACY_HEAP_H
#define PPROF_LEGACY_HEAP_H

#include "core/profile.h"

/* "heap profile: ..." */
extern StoredProfile *legacy_read_heap(Slice text);

#endif
