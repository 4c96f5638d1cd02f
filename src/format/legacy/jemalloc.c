/*
 * jemalloc.c
 *	  Reading jemalloc's heap profiles.
 *
 * They give the counts of all threads and of each, first for the whole heap:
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
#include "format/legacy/heap_counts.h"
#include "format/legacy/jemalloc.h"
#include "utils/builtins.h"

#define MAX_THREADS (1U << 20)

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
			thread->estimates[i] = heap_unsampled(numbers + 1, i, reader->period);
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
		heap_add_sample(reader->records, labelled, shares);
	}

	for (int i = 0; i < NCOUNTS; i++)
	{
		shares[i] = totals[i] - given[i];
		has_rest |= shares[i] != 0;
	}
	if (has_rest)
		heap_add_sample(reader->records, (RecordStack){.node = stack.node}, shares);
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
	heap_describe(records->builder, reader.period, counts[ALLOC_BYTES] > 0, INUSE_OBJECTS_TYPE,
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
			totals[i] =
				records_whole_number(records, rint(heap_unsampled(counts, i, reader.period)));
		read_thread_lines(&reader);
		share_among_threads(&reader, stack, totals);
	}
	return builder_finish(records->builder);
}
