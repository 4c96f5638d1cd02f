/*
 * jfr.c
 *	  Reading a JFR recording, chunk by chunk.
 */
#include "postgres.h"

#include "format/jfr/events.h"
#include "format/jfr/jfr.h"
#include "utils/memutils.h"

#define MAX_CHUNKS 65536U

typedef struct TimeSpan
{
	int64 start;
	int64 end;
} TimeSpan;

static int
compare_starts(const void *first, const void *second)
{
	const TimeSpan *a = first;
	const TimeSpan *b = second;

	return (a->start > b->start) - (a->start < b->start);
}

/* Files that were joined leave gaps, and async-profiler's chunks overlap the JDK's. */
static int64
time_covered(const TimeSpan *sorted, uint32 count)
{
	int64 covered = 0;
	int64 reached = 0;

	foreach_index(i, count)
		if (sorted[i].end > reached)
		{
			covered += sorted[i].end - Max(sorted[i].start, reached);
			reached = sorted[i].end;
		}
	return covered;
}

void
jfr_import(Slice file, Slice contexts, int64 period, Imported *imported)
{
	MemoryContext caller = CurrentMemoryContext;
	MemoryContext per_chunk = AllocSetContextCreate(caller, "JFR chunk", ALLOCSET_DEFAULT_SIZES);
	JfrEvents *events = jfr_events_create(contexts, period);
	uint32 capacity = 1;
	TimeSpan *spans = array_zeroed(TimeSpan, capacity);
	uint32 nchunks = 0;
	uint64 spelled_bytes = 0;
	size_t offset = 0;
	JfrChunk chunk;

	check_limit(file.len, MAX_FILE_BYTES, "bytes in its JFR recording");
	MemoryContextSwitchTo(per_chunk);
	while ((offset == 0 || offset < file.len) && jfr_open_chunk(file, &offset, &chunk))
	{
		check_limit(nchunks + 1, MAX_CHUNKS, "chunks in its JFR recording");
		array_reserve(caller, spans, capacity, nchunks + 1);
		spans[nchunks++] = (TimeSpan){chunk.start_nanos, chunk.start_nanos + chunk.duration_nanos};
		chunk.spelled_bytes = &spelled_bytes;
		jfr_events_add_chunk(events, &chunk);
		MemoryContextReset(per_chunk);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(per_chunk);

	qsort(spans, nchunks, sizeof(TimeSpan), compare_starts);
	jfr_events_finish(events, spans[0].start, time_covered(spans, nchunks), imported);
}

static bool
is_jfr(const Glimpse *glimpse)
{
	return slice_starts_with(glimpse->file, JFR_MAGIC);
}

static void
read_jfr(Slice file, Imported *imported)
{
	jfr_import(file, SLICE(""), 0, imported);
}

const Format jfr_format = {"jfr", is_jfr, read_jfr,
						   "It looks like a JFR recording, which pprof_import_all reads."};
