/*
 * cpu.c
 *	  Reading gperftools' CPU profile.
 *
 * The file is words of the profiled machine, and then its memory map as text:
 *
 *		header		0, 3, version, microseconds a sample, 0
 *		records		samples, depth, that many addresses from the leaf up
 *		trailer		0, 1, 0
 */
#include "postgres.h"

#include "common/int.h"
#include "format/legacy/cpu.h"
#include "format/legacy/memory_map.h"

#define HEADER_WORDS 5
#define VERSION_WORD 2
#define PERIOD_WORD 3
#define JAVA_VERSION 1

/* google/pprof's rule for the signal handler's frames; see find_handler_frame. */
#define MAX_HANDLER_FRAMES 2
#define RECORDS_PER_EXCEPTION 32

/* Positions count words. */
typedef struct CpuFile
{
	Slice bytes;
	size_t word_size;
	bool is_big_endian;
	size_t nwords;
	size_t records_end;
	size_t nrecords;
	uint64 handler_frames[MAX_HANDLER_FRAMES];
	int nhandler_frames;
} CpuFile;

static uint64
word_at(const CpuFile *file, size_t position)
{
	const uint8 *bytes = (const uint8 *) file->bytes.data + position * file->word_size;
	uint64 word = 0;

	for (size_t i = 0; i < file->word_size; i++)
		word = word << 8 | bytes[file->is_big_endian ? i : file->word_size - 1 - i];
	return word;
}

/* Only one size and order of words makes the first two 0 and 3. */
static bool
open_file(Slice bytes, CpuFile *file)
{
	for (size_t size = sizeof(uint32); size <= sizeof(uint64); size *= 2)
		for (int is_big_endian = 0; is_big_endian <= 1; is_big_endian++)
		{
			*file = (CpuFile){bytes, size, is_big_endian, bytes.len / size};
			if (file->nwords >= 2 && word_at(file, 0) == 0 && word_at(file, 1) == 3)
				return true;
		}
	return false;
}

bool
legacy_is_cpu(Slice bytes)
{
	CpuFile file;

	return open_file(bytes, &file);
}

static void __attribute__((noreturn, cold))
report_bad_word(const CpuFile *file, size_t position, const char *problem)
{
	ereport(
		ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
		errmsg("invalid legacy CPU profile at byte %zu: %s", position * file->word_size, problem));
}

/* Gives the period in nanoseconds. */
static int64
read_header(const CpuFile *file)
{
	uint64 microseconds;

	if (file->nwords < HEADER_WORDS)
		report_bad_word(file, file->nwords, "the file ends within its header");
	if (word_at(file, VERSION_WORD) == JAVA_VERSION)
		report_bad_word(file, VERSION_WORD,
						"Java's variant is not read; convert it with go tool pprof -proto");
	if (word_at(file, VERSION_WORD) != 0)
		report_bad_word(file, VERSION_WORD, "its version is unknown");
	microseconds = word_at(file, PERIOD_WORD);
	if (microseconds == 0 || microseconds > PG_INT64_MAX / 1000)
		report_bad_word(file, PERIOD_WORD, "its period is out of range");
	return (int64) microseconds * 1000;
}

static size_t
record_end(const CpuFile *file, size_t record)
{
	return record + 2 + word_at(file, record + 1);
}

#define foreach_record(record, file) \
	for (size_t record = HEADER_WORDS; \
		 (record) < (file)->records_end && continue_unless_interrupted(); \
		 (record) = record_end((file), (record)))

/* Checks that the records are whole, counts them, and gives the text after the trailer. */
static Slice
measure_records(CpuFile *file)
{
	size_t record = HEADER_WORDS;

	for (; record * file->word_size < file->bytes.len; record = record_end(file, record))
	{
		CHECK_FOR_INTERRUPTS();
		if (file->nwords - record < 2 || word_at(file, record + 1) > file->nwords - record - 2)
			report_bad_word(file, record, "the file ends within this record");
		if (word_at(file, record) == 0 && word_at(file, record + 1) == 1 &&
			word_at(file, record + 2) == 0)
		{
			file->records_end = record;
			return slice_from(file->bytes,
							  file->bytes.data + record_end(file, record) * file->word_size);
		}
		check_limit(word_at(file, record + 1), MAX_STACK_DEPTH, "frames in one stack");
		file->nrecords++;
	}
	ereport(WARNING, errmsg("legacy CPU profile has no trailer"),
			errdetail("Its last samples and its memory map are missing."),
			errhint("Let the program exit, or call ProfilerStop, before reading its profile."));
	file->records_end = record;
	return SLICE("");
}

/* Where the callers start, past the handler's frames.  It may be the record's end or beyond. */
static size_t
first_caller(const CpuFile *file, size_t record)
{
	size_t caller = record + 3;

	for (int i = 0; i < file->nhandler_frames; i++)
		if (caller < record_end(file, record) && word_at(file, caller) == file->handler_frames[i])
			caller++;
	return caller;
}

/* Where the profiler is a shared library, no part of its handler is in the main binary. */
static bool
may_be_in_handler(const MemoryMap *map, uint64 address)
{
	const Profile *profile = builder_profile(map->builder);

	if (memory_map_find(map, address) != 0)
		return true;
	for (uint32 i = 1; i < profile->nmappings; i++)
		if (slice_find(profile->mappings[i].file, SLICE("profiler.so")) != NULL)
			return false;
	return true;
}

/*
 * The leaf comes from the signal's context, and the rest from unwinding, which
 * may start inside the handler.  The tools take a first caller that nearly all
 * records share for such a frame.  A majority vote finds the only candidate.
 */
static bool
find_handler_frame(CpuFile *file, const MemoryMap *map)
{
	uint64 candidate = 0;
	size_t lead = 0;
	size_t count = 0;

	foreach_record(record, file)
	{
		size_t caller = first_caller(file, record);

		if (caller >= record_end(file, record))
			continue;
		if (lead == 0)
			candidate = word_at(file, caller);
		lead = word_at(file, caller) == candidate ? lead + 1 : lead - 1;
	}
	foreach_record(record, file)
	{
		size_t caller = first_caller(file, record);

		count += caller < record_end(file, record) && word_at(file, caller) == candidate;
	}
	if (count < file->nrecords - file->nrecords / RECORDS_PER_EXCEPTION ||
		!may_be_in_handler(map, candidate))
		return false;
	file->handler_frames[file->nhandler_frames++] = candidate;
	return true;
}

static uint32
read_stack(const CpuFile *file, size_t record, const MemoryMap *map)
{
	size_t leaf = record + 2;
	size_t caller = first_caller(file, record);
	size_t end = record_end(file, record);
	uint32 node = ROOT_NODE;

	if (leaf == end)
		return node;

	/* Unwinding may have found the leaf again. */
	if (caller < end && word_at(file, caller) == word_at(file, leaf))
		caller++;

	/* A return address is just past its call, perhaps on another line. */
	for (size_t frame = end - 1; frame >= caller; frame--)
		node = builder_push(map->builder, node,
							memory_map_location(map, word_at(file, frame) - 1, NULL));
	return builder_push(map->builder, node, memory_map_location(map, word_at(file, leaf), NULL));
}

StoredProfile *
legacy_read_cpu(Slice bytes)
{
	ProfileBuilder *builder = builder_create(BUILDER_SUM_SAMPLES);
	ProfileHeader *header = &builder->profile.header;
	uint32 no_labels = builder_label_set(builder, NULL, 0);
	CpuFile file;
	MemoryMap map;

	if (!open_file(bytes, &file))
		report_bad_word(&file, 0, "it does not start with the words 0 and 3");
	header->period = read_header(&file);
	header->period_type = (ValueType){SLICE("cpu"), SLICE("nanoseconds")};
	builder_add_sample_type(builder, (ValueType){SLICE("samples"), SLICE("count")});
	builder_add_sample_type(builder, header->period_type);

	map = memory_map_read(lines_over(measure_records(&file), "memory map of a legacy CPU profile"),
						  builder);
	while (file.nhandler_frames < MAX_HANDLER_FRAMES && find_handler_frame(&file, &map))
		continue;

	foreach_record(record, &file)
	{
		int64 values[2] = {(int64) word_at(&file, record)};

		if (values[0] < 0 || pg_mul_s64_overflow(values[0], header->period, &values[1]))
			report_bad_word(&file, record, "this record's count is out of range");
		builder_sample(builder, read_stack(&file, record, &map), no_labels, values);
	}
	return builder_finish(builder);
}
