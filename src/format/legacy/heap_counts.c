/*
 * heap_counts.c
 *	  Making samples of a heap profile's counts.
 */
#include "postgres.h"

#include <math.h>

#include "format/legacy/heap_counts.h"

/* For pprof_prune, once the frames have names. */
#define ALLOCATOR_FRAMES \
	"(__libc_|je_|tc_)?((m|c|re|v|pv)allocx?|(posix_)?memalign|aligned_alloc)|" \
	"tc_new.*|operator new.*|tcmalloc::.*"

void
heap_describe(ProfileBuilder *builder, int64 period, bool has_allocations, ValueType objects,
			  ValueType space)
{
	builder->profile.header.period_type = (ValueType){SLICE("space"), SLICE("bytes")};
	builder->profile.header.period = period;
	if (has_allocations)
	{
		builder_add_sample_type(builder, (ValueType){SLICE("alloc_objects"), SLICE("count")});
		builder_add_sample_type(builder, (ValueType){SLICE("alloc_space"), SLICE("bytes")});
	}
	builder_add_sample_type(builder, objects);
	builder_add_sample_type(builder, space);

	/* Go, which writes no memory map, has left out its allocator already. */
	if (builder_profile(builder)->nmappings > 0)
		builder->profile.notes.drop_frames = SLICE(ALLOCATOR_FRAMES);
}

/* Sampling finds an object of size s with the probability 1 - exp(-s / period). */
double
heap_unsampled(const int64 *counts, int which, int64 period)
{
	int objects = which < ALLOC_OBJECTS ? INUSE_OBJECTS : ALLOC_OBJECTS;
	double size;

	if (period <= 1 || counts[objects] == 0)
		return (double) counts[which];
	if (counts[objects + 1] == 0)
		return 0;
	size = (double) counts[objects + 1] / (double) counts[objects];
	return (double) counts[which] * (1 / (1 - exp(-size / (double) period)));
}

void
heap_add_sample(RecordReader *reader, RecordStack stack, const int64 *counts)
{
	int64 values[NCOUNTS] = {counts[ALLOC_OBJECTS], counts[ALLOC_BYTES], counts[INUSE_OBJECTS],
							 counts[INUSE_BYTES]};

	records_add_sample(reader, stack, values + NCOUNTS - reader->builder->profile.header.ntypes);
}
