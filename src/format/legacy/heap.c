/*
 * heap.c
 *	  Reading heap profiles.
 *
 * Counts are "objects: bytes [objects: bytes]", in use and then ever allocated.
 * gperftools and Go write:
 *
 *		heap profile: 1: 64 [2: 128] @ heap/1048576
 *		1: 64 [2: 128] @ 0x4011 0x4022
 *
 * jemalloc gives the counts of all threads and of each, first for the whole heap:
 *
 *		heap_v2/524288
 *		  t*: 1: 64 [0: 0]
 *		  t3: 1: 64 [0: 0] worker
 *		@ 0x4011 0x4022
 *		  t*: 1: 64 [0: 0]
 *		  t3: 1: 64 [0: 0]
 */
#include "postgres.h"

#include <math.h>

#include "format/id_map.h"
#include "format/legacy/heap.h"
#include "format/legacy/records.h"
#include "utils/builtins.h"

#define COUNTS "#: # [ #: # ] "
#define MAX_THREADS (1U << 20)

/* In the order of the text. */
enum
{
	INUSE_OBJECTS,
	INUSE_BYTES,
	ALLOC_OBJECTS,
	ALLOC_BYTES,
	NCOUNTS
};

/* For pprof_prune, once the frames have names. */
#define ALLOCATOR_FRAMES \
	"(__libc_|je_|tc_)?((m|c|re|v|pv)allocx?|(posix_)?memalign|aligned_alloc)|" \
	"tc_new.*|operator new.*|tcmalloc::.*"

static void
describe_heap(ProfileBuilder *builder, int64 period, bool has_allocations, ValueType objects,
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

#define INUSE_OBJECTS_TYPE ((ValueType){SLICE("inuse_objects"), SLICE("count")})
#define INUSE_SPACE_TYPE ((ValueType){SLICE("inuse_space"), SLICE("bytes")})

/*
 * What a count stands for.  Sampling picks a byte in every "period" on average,
 * so it finds an object of size s with the probability 1 - exp(-s / period).
 */
static double
unsampled(const int64 *counts, int which, int64 period)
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

static void
add_sample(RecordReader *reader, RecordStack stack, const int64 *counts)
{
	int64 values[NCOUNTS] = {counts[ALLOC_OBJECTS], counts[ALLOC_BYTES], counts[INUSE_OBJECTS],
							 counts[INUSE_BYTES]};

	records_add_sample(reader, stack, values + NCOUNTS - reader->builder->profile.header.ntypes);
}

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
		estimates[i] = header->period <= 1
						   ? counts[i]
						   : records_whole_number(reader, unsampled(counts, i, header->period));
	if (size > 0)
		records_add_label(reader, &stack,
						  builder_number_label(reader->builder, SLICE("bytes"), size, SLICE("")));
	add_sample(reader, stack, estimates);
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
		describe_heap(reader->builder, read_period(reader, line), true, INUSE_OBJECTS_TYPE,
					  INUSE_SPACE_TYPE);
	else
		describe_heap(reader->builder, read_period(reader, line), false,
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

typedef struct ThreadCounts
{
	uint32 name; /* a label string */
	double estimates[NCOUNTS];
} ThreadCounts;

typedef struct JemallocReader
{
	RecordReader *records;
	bool has_line;
	int64 period;
	IdMap names; /* of threads, as label strings */
	uint32 nnames;

	/* The lines of the current stack. */
	ThreadCounts *threads;
	uint32 nthreads;
	uint32 thread_capacity;
} JemallocReader;

static void
read_all_threads_line(JemallocReader *reader, int64 *counts)
{
	bool has_line = records_next(reader->records);
	Slice line = reader->records->lines.line;

	if (!has_line || !take_pattern(&line, "t*: " COUNTS, counts))
		report_bad_line(&reader->records->lines, "a line of the form t*: 1: 2 [3: 4] is missing");
}

/* A thread goes by the name that follows its first line, else by its number. */
static uint32
thread_name(JemallocReader *reader, int64 number, Slice name)
{
	uint32 known = id_map_find(&reader->names, number);
	char digits[MAXINT8LEN + 1];

	if (known != NO_INDEX)
		return known;
	check_limit(++reader->nnames, MAX_THREADS, "threads");
	if (name.len == 0)
		name = (Slice){digits, pg_lltoa(number, digits)};
	known = builder_label_string(reader->records->builder, name);
	id_map_add(&reader->names, number, known);
	return known;
}

/* Reads up to the next stack. */
static void
read_thread_lines(JemallocReader *reader)
{
	reader->nthreads = 0;
	while ((reader->has_line = records_next(reader->records)))
	{
		Slice line = reader->records->lines.line;
		int64 numbers[1 + NCOUNTS];
		ThreadCounts *thread;

		if (line.data[0] == '@')
			return;
		if (!take_pattern(&line, "t#: " COUNTS, numbers))
			report_bad_line(&reader->records->lines,
							"it is neither a stack nor of the form t0: 1: 2 [3: 4]");
		check_limit(reader->nthreads + 1, MAX_THREADS, "threads");
		array_reserve(CurrentMemoryContext, reader->threads, reader->thread_capacity,
					  reader->nthreads + 1);
		thread = &reader->threads[reader->nthreads++];
		thread->name = thread_name(reader, numbers[0], line);
		for (int i = 0; i < NCOUNTS; i++)
			thread->estimates[i] = unsampled(numbers + 1, i, reader->period);
	}
}

/*
 * Estimates for single threads need not add up to the one for all, which is
 * what jeprof reports.  So that is shared out in proportion to them.
 */
static void
share_among_threads(JemallocReader *reader, RecordStack stack, const int64 *totals)
{
	ProfileBuilder *builder = reader->records->builder;
	double sums[NCOUNTS] = {0};
	double running[NCOUNTS] = {0};
	int64 given[NCOUNTS] = {0};
	int64 shares[NCOUNTS];
	bool has_rest = false;

	foreach_index(thread, reader->nthreads)
		for (int i = 0; i < NCOUNTS; i++)
			sums[i] += reader->threads[thread].estimates[i];
	foreach_index(thread, reader->nthreads)
	{
		Label label = {.key = builder_label_string(builder, SLICE("thread")),
					   .text = reader->threads[thread].name};
		RecordStack labelled = {.node = stack.node};

		for (int i = 0; i < NCOUNTS; i++)
		{
			running[i] += reader->threads[thread].estimates[i];
			shares[i] = 0;
			if (sums[i] > 0)
				shares[i] = records_whole_number(reader->records, rint((double) totals[i] *
																	   (running[i] / sums[i]))) -
							given[i];
			given[i] += shares[i];
		}
		records_add_label(reader->records, &labelled, label);
		add_sample(reader->records, labelled, shares);
	}

	for (int i = 0; i < NCOUNTS; i++)
	{
		shares[i] = totals[i] - given[i];
		has_rest |= shares[i] != 0;
	}
	if (has_rest)
		add_sample(reader->records, (RecordStack){.node = stack.node}, shares);
}

StoredProfile *
legacy_read_jemalloc(Slice text)
{
	JemallocReader reader = {.records = records_begin(text, "jemalloc heap profile")};
	RecordReader *records = reader.records;
	Slice line = records->lines.line;
	int64 counts[NCOUNTS];

	if (!take_pattern(&line, "heap_v2/#", &reader.period))
		report_bad_line(&records->lines, "the header is not of the form heap_v2/524288");
	id_map_init(&reader.names, 0);
	read_all_threads_line(&reader, counts);
	describe_heap(records->builder, reader.period, counts[ALLOC_BYTES] > 0, INUSE_OBJECTS_TYPE,
				  INUSE_SPACE_TYPE);
	read_thread_lines(&reader);

	while (reader.has_line)
	{
		RecordStack stack;
		int64 totals[NCOUNTS];

		line = records->lines.line;
		stack = records_read_stack(records, slice_from(line, line.data + 1));
		read_all_threads_line(&reader, counts);
		for (int i = 0; i < NCOUNTS; i++)
			totals[i] = records_whole_number(records, rint(unsampled(counts, i, reader.period)));
		read_thread_lines(&reader);
		share_among_threads(&reader, stack, totals);
	}
	return builder_finish(records->builder);
}
