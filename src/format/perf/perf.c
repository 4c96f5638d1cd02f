/*
 * perf.c
 *	  Reading the output of perf script.
 */
#include "postgres.h"

#include "core/builder.h"
#include "format/perf/perf.h"
#include "format/text/lines.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

/* A command's name has at most 15 bytes, and so at most 8 words. */
#define MAX_COMMAND_WORDS 8

#define NANOSECOND_DIGITS 9

typedef struct SampleHeader
{
	Slice command;
	Slice pid; /* empty where perf printed one id, which is the thread's */
	Slice tid;
	bool has_time;
	int64 time_nanos;
	bool has_period;
	int64 period;
	Slice event;
	Slice rest;
} SampleHeader;

typedef struct PerfReader
{
	ProfileBuilder *builder;
	StringPool binaries; /* under the same indexes as the builder's mappings */
	bool has_sample;
	SampleHeader sample;
	uint32 *frames;
	uint32 nframes;
	uint32 frame_capacity;
	int64 first_time;
	int64 last_time;
} PerfReader;

static bool
parse_ids(Slice word, SampleHeader *header)
{
	const char *slash = slice_find(word, SLICE("/"));
	int64 id;

	header->pid = slash != NULL ? slice_before(word, slash) : SLICE("");
	header->tid = slash != NULL ? slice_from(word, slash + 1) : word;
	return parse_signed(header->tid, &id) && (slash == NULL || parse_signed(header->pid, &id));
}

static bool
is_cpu(Slice word)
{
	int64 cpu;

	return slice_skip(&word, SLICE("[")) && slice_chop(&word, SLICE("]")) &&
		   parse_signed(word, &cpu);
}

static bool
parse_time(Slice word, int64 *nanos)
{
	return slice_chop(&word, SLICE(":")) &&
		   parse_decimal(word, NANOSECOND_DIGITS, nanos) <= DECIMAL_CUT;
}

/* Parses what follows the ids. */
static bool
parse_fields(Slice rest, SampleHeader *header)
{
	Slice word = slice_take_word(&rest);
	int64 unused;

	if (is_cpu(word))
		word = slice_take_word(&rest);
	header->has_time = parse_time(word, &header->time_nanos);
	if (header->has_time)
	{
		header->rest = rest;
		word = slice_take_word(&rest);
	}
	header->has_period = parse_signed(word, &header->period) && header->period >= 0;
	if (header->has_period)
		word = slice_take_word(&rest);

	header->event = word;
	if (word.len > 1 && !parse_time(word, &unused) && slice_chop(&header->event, SLICE(":")))
	{
		header->rest = rest;
		return true;
	}

	/* With no event, a number that more follows is a frame's address. */
	header->event = SLICE("samples");
	header->has_period &= word.len == 0;
	if (header->has_period)
		header->rest = word;
	return header->has_time;
}

static bool
parse_header(Slice line, SampleHeader *header)
{
	Slice rest = slice_trim(line);

	line = rest;
	slice_take_word(&rest);
	for (int words = 1; words <= MAX_COMMAND_WORDS && rest.len > 0; words++)
	{
		header->command = slice_trim(slice_before(line, rest.data));
		if (parse_ids(slice_take_word(&rest), header) && parse_fields(rest, header))
			return true;
	}
	return false;
}

/* Removes " (dso)" from the end of a frame; the path may hold parentheses itself. */
static Slice
take_binary(Slice *frame)
{
	int depth = 0;

	if (!slice_ends_with(*frame, SLICE(")")))
		return SLICE("");
	for (size_t i = frame->len; i-- > 0;)
	{
		depth += (frame->data[i] == ')') - (frame->data[i] == '(');
		if (depth == 0)
		{
			Slice binary = {frame->data + i + 1, frame->len - i - 2};

			if (i > 0 && !is_blank(frame->data[i - 1]))
				break;
			*frame = slice_trim((Slice){frame->data, i});
			return binary;
		}
	}
	return SLICE("");
}

static uint32
binary_mapping(PerfReader *reader, Slice binary)
{
	uint32 mapping;

	if (binary.len == 0 || slice_equal(binary, SLICE("[unknown]")) ||
		slice_equal(binary, SLICE("inlined")))
		return NO_INDEX;
	mapping = string_pool_add(&reader->binaries, binary);
	if (mapping == reader->builder->profile.nmappings)
		builder_add_mapping(reader->builder,
							&(Mapping){.file = binary, .flags = MAPPING_HAS_FUNCTIONS});
	return mapping;
}

static bool
read_frame(PerfReader *reader, Slice text)
{
	Location location = {.nlines = 1};
	const char *plus;
	uint64 offset;
	Line line = {0};

	if (!parse_hex(slice_take_word(&text), &location.address))
		return false;
	location.mapping = binary_mapping(reader, take_binary(&text));
	plus = slice_find_last(text, SLICE("+0x"));
	if (plus != NULL && parse_hex(slice_from(text, plus + 1), &offset))
		text = slice_before(text, plus);
	line.function =
		builder_function(reader->builder, &(Function){.name = builder_name(reader->builder, text)});

	check_limit(reader->nframes + 1, MAX_STACK_DEPTH, "frames in one stack");
	array_reserve(CurrentMemoryContext, reader->frames, reader->frame_capacity,
				  reader->nframes + 1);
	reader->frames[reader->nframes++] = builder_location(reader->builder, &location, &line);
	return true;
}

static int
event_column(ProfileBuilder *builder, const SampleHeader *sample)
{
	ProfileHeader *header = &builder->profile.header;
	bool is_clock = slice_starts_with(sample->event, SLICE("cpu-clock")) ||
					slice_starts_with(sample->event, SLICE("task-clock"));
	ValueType type = {sample->event,
					  is_clock && sample->has_period ? SLICE("nanoseconds") : SLICE("count")};
	int column = builder_sample_type(builder, type);

	header->default_type = header->types[0].name;
	return column;
}

static void
finish_sample(PerfReader *reader)
{
	ProfileBuilder *builder = reader->builder;
	const SampleHeader *sample = &reader->sample;
	Label labels[] = {
		builder_text_label(builder, SLICE("comm"), sample->command),
		builder_text_label(builder, SLICE("pid"), sample->pid),
		builder_text_label(builder, SLICE("tid"), sample->tid),
	};
	int64 values[MAX_SAMPLE_TYPES] = {0};
	uint32 node = ROOT_NODE;

	/* Without a call chain, the one frame is on the header's line. */
	if (reader->nframes == 0)
		read_frame(reader, sample->rest);
	while (reader->nframes > 0)
		node = builder_push(builder, node, reader->frames[--reader->nframes]);
	values[event_column(builder, sample)] = sample->has_period ? sample->period : 1;
	builder_sample(builder, node, builder_label_set(builder, labels, lengthof(labels)), values);

	if (sample->has_time && sample->time_nanos >= 0)
	{
		reader->first_time = Min(reader->first_time, sample->time_nanos);
		reader->last_time = Max(reader->last_time, sample->time_nanos);
		builder->profile.header.duration_nanos = reader->last_time - reader->first_time;
	}
}

/* What -F +srcline puts under a frame: "  file.c:12", or "  libc.so.6[1f2e]". */
static bool
is_source_line(Slice line)
{
	return slice_skip(&line, SLICE("  ")) && !is_blank(line.data[0]) &&
		   (slice_find(line, SLICE(":")) != NULL || slice_ends_with(line, SLICE("]")));
}

StoredProfile *
perf_read(Slice text)
{
	PerfReader reader = {.builder = builder_create(BUILDER_SUM_SAMPLES),
						 .first_time = PG_INT64_MAX};
	LineReader lines = lines_over(text, "perf script output");

	string_pool_init(&reader.binaries);
	while (lines_next(&lines))
	{
		Slice line = lines.line;
		SampleHeader header;

		if (line.data[0] == '#' || slice_find(line, SLICE(" PERF_RECORD_")) != NULL)
			continue;
		if (line.data[0] != '\t' && parse_header(line, &header))
		{
			if (reader.has_sample)
				finish_sample(&reader);
			reader.sample = header;
			reader.has_sample = true;
		}
		else if (!reader.has_sample || !is_blank(line.data[0]))
			report_bad_line(&lines, "it is not a sample's command, thread id, time and event");
		else if (!read_frame(&reader, line) && !is_source_line(line))
			report_bad_line(&lines, "it is not a frame's address, symbol and binary");
	}
	if (!reader.has_sample)
		report_bad_line(&lines, "the text ends with no sample");
	finish_sample(&reader);
	return builder_finish(reader.builder);
}

static bool
is_perf(const Glimpse *glimpse)
{
	SampleHeader header;

	return parse_header(glimpse->first_line, &header);
}

static void
import_perf(Slice file, Imported *imported)
{
	imported_add(imported, perf_read(file), NULL, 0);
}

const Format perf_format = {"perf", is_perf, import_perf,
							"It looks like the output of perf script. Use pprof_from_perf."};
