/*
 * heap_counts.h
 *	  The four counts of a line, in the heap profiles of gperftools, Go and jemalloc.
 */
#ifndef PPROF_LEGACY_HEAP_COUNTS_H
#define PPROF_LEGACY_HEAP_COUNTS_H

#include "format/legacy/records.h"

/* "objects: bytes [objects: bytes]", in use and then ever allocated. */
#define COUNTS "#: # [ #: # ] "

/* In the order of the text. */
enum
{
	INUSE_OBJECTS,
	INUSE_BYTES,
	ALLOC_OBJECTS,
	ALLOC_BYTES,
	NCOUNTS
};

#define INUSE_OBJECTS_TYPE ((ValueType){SLICE("inuse_objects"), SLICE("count")})
#define INUSE_SPACE_TYPE ((ValueType){SLICE("inuse_space"), SLICE("bytes")})

/* "objects" and "space" are the types of what is in use. */
extern void heap_describe(ProfileBuilder *builder, int64 period, bool has_allocations,
						  ValueType objects, ValueType space);

/* What one of the counts stands for, where a byte in every "period" was sampled. */
extern double heap_unsampled(const int64 *counts, int which, int64 period);

extern void heap_add_sample(RecordReader *reader, RecordStack stack, const int64 *counts);

#endif
