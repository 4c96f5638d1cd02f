/*
 * heap.c
 *	  Reading the heap profiles of gperftools and Go:
 *
 *		heap profile: 1: 64 [2: 128] @ heap/1048576
 *		1: 64 [2: 128] @ 0x4011 0x4022
 */
#include "postgres.h"

#include "format/legacy/heap.h"
#include "format/legacy/heap_counts.h"

/* From what follows the header's "@".  Where nothing was sampled, it is 1. */
static int64
read_period(const RecordReader *reader, Slice kind)
{
	int64 period = 1;

	/* This form has always given twice the period. */
	if (take_pattern(&kind, "heap/#", &period))
		period /= 2;
	else if (!take_pattern(&kind, "heap_v2/#", &period) &&
			 !take_pattern(&kind, "heapz_v2/#", &period) &&
			 !slice_skip(&kind, SLICE("heapprofile")) && !slice_skip(&kind, SLICE("growthz")) &&
			 !slice_skip(&kind, SLICE("growth")) && !slice_skip(&kind, SLICE("fragmentationz")))
		report_bad_line(&reader->lines, "it names no known way of sampling");
	if (kind.len > 0)
		report_bad_line(&reader->lines, "the header goes on after its way of sampling");
	return period;
}

static void
read_record(RecordReader *reader, Slice addresses, const int64 *counts)
{
	const ProfileHeader *header = &reader->builder->profile.header;
	RecordStack stack = records_read_stack(reader, addresses);
	int sized =
		counts[INUSE_OBJECTS] == 0 && header->ntypes == NCOUNTS ? ALLOC_OBJECTS : INUSE_OBJECTS;
	int64 size = counts[sized] > 0 ? counts[sized + 1] / counts[sized] : 0;
	int64 estimates[NCOUNTS];

	for (int i = 0; i < NCOUNTS; i++)
		estimates[i] =
			header->period <= 1
				? counts[i]
				: records_whole_number(reader, heap_unsampled(counts, i, header->period));
	if (size > 0)
		records_add_label(reader, &stack,
						  builder_number_label(reader->builder, SLICE("bytes"), size, SLICE("")));
	heap_add_sample(reader, stack, estimates);
}

/* A profiler that does not count what was freed writes zeros, or repeats what is in use. */
static bool
counts_allocations(const int64 *totals)
{
	return (totals[ALLOC_OBJECTS] != 0 && totals[ALLOC_OBJECTS] != totals[INUSE_OBJECTS]) ||
		   (totals[ALLOC_BYTES] != 0 && totals[ALLOC_BYTES] != totals[INUSE_BYTES]);
}

StoredProfile *
legacy_read_heap(Slice text)
{
	RecordReader *reader = records_begin(text, "legacy heap profile");
	Slice line = reader->lines.line;
	int64 totals[NCOUNTS];
	double objects = 0;

	if (!take_pattern(&line, "heap profile: " COUNTS "@ ", totals))
		report_bad_line(&reader->lines, "the header is not of the form 1: 2 [3: 4] @ heap/5");
	if (counts_allocations(totals))
		heap_describe(reader->builder, read_period(reader, line), true, INUSE_OBJECTS_TYPE,
					  INUSE_SPACE_TYPE);
	else
		heap_describe(reader->builder, read_period(reader, line), false,
					  (ValueType){SLICE("objects"), SLICE("count")},
					  (ValueType){SLICE("space"), SLICE("bytes")});

	while (records_next(reader))
	{
		int64 counts[NCOUNTS];

		line = reader->lines.line;
		if (!take_pattern(&line, COUNTS "@", counts))
			report_bad_line(&reader->lines, "it is not of the form 1: 2 [3: 4] @ 0x1f");
		read_record(reader, line, counts);
		objects += (double) counts[INUSE_OBJECTS];
	}
	records_check_total(reader, objects, totals[INUSE_OBJECTS]);
	return builder_finish(reader->builder);
}
