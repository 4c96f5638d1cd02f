/*
 * perf.c
 *	  Making a profile of the output of perf script.
 */
#include "postgres.h"

#include "core/builder.h"
#include "core/meaning.h"
#include "core/sample_type.h"
#include "core/text.h"
#include "format/perf/binaries.h"
#include "format/perf/perf.h"
#include "format/perf/scan.h"
#include "lib/stringinfo.h"

typedef struct PerfReader
{
	ProfileBuilder *builder;
	PerfBinaries *binaries;
	StringInfo buffer;
	int64 first_time;
	int64 last_time;

	/* The sample that is being read. */
	PerfHeader sample;
	int column;
	PerfFrame lone_frame;
	bool has_lone_frame;
	PerfFrame *frames;
	uint32 nframes;
	uint32 frame_capacity;
} PerfReader;

/* "[libc.so.6]", which is valid until the buffer is next used. */
static Slice
name_after_binary(Slice path, StringInfo buffer)
{
	const char *slash = slice_find_last(path, SLICE("/"));
	Slice base = slash != NULL ? slice_from(path, slash + 1) : path;

	if (slice_starts_with(path, SLICE("[")))
		return path;
	resetStringInfo(buffer);
	appendStringInfoChar(buffer, '[');
	appendBinaryStringInfo(buffer, base.data, (int) base.len);
	appendStringInfoChar(buffer, ']');
	return (Slice){buffer->data, buffer->len};
}

static uint32
frame_location(PerfReader *reader, const PerfFrame *frame)
{
	ProfileBuilder *builder = reader->builder;
	bool is_unknown = frame->binary.len > 0 && slice_equal(frame->symbol, SLICE("[unknown]"));
	Slice name = is_unknown ? name_after_binary(frame->binary, reader->buffer) : frame->symbol;
	Function function = {.name = builder_name(builder, name),
						 .file = frame->file.len > 0 ? builder_file(builder, frame->file) : 0};
	Line line = {builder_function(builder, &function), frame->line};
	Location location = {.address = frame->address, .nlines = 1};

	location.mapping = is_unknown || name.len == 0 ? perf_unnamed_mapping(reader->binaries, frame)
												   : perf_named_mapping(reader->binaries, frame);
	return builder_location(builder, &location, &line);
}

static int
event_column(ProfileBuilder *builder, const PerfScan *scan)
{
	ProfileHeader *header = &builder->profile.header;
	Slice event = scan->header.event;
	bool is_clock = sample_type_is_cpu_clock(event) && !slice_equal(event, SLICE("cpu"));
	ValueType type = {event,
					  is_clock && scan->header.has_period ? SLICE("nanoseconds") : SLICE("count")};
	int column;

	for (column = 0; column < header->ntypes; column++)
		if (value_type_equal(&header->types[column], &type))
			return column;
	if (column == MAX_SAMPLE_TYPES)
		ereport(
			ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
			errmsg("perf script output has more than %d events", MAX_SAMPLE_TYPES),
			errdetail("The first one too many is \"%s\", at line %lld.", text_for_message(event),
					  (long long) scan->lines.number),
			errhint(
				"Choose fewer events with perf record -e, or write a file for each with perf script --per-event-dump."));
	builder_add_sample_type(builder, type);
	header->default_type = header->types[0].name;
	return column;
}

static void
add_frame(PerfReader *reader, const PerfFrame *frame)
{
	check_limit(reader->nframes + 1, MAX_STACK_DEPTH, "frames in one stack");
	array_reserve(CurrentMemoryContext, reader->frames, reader->frame_capacity,
				  reader->nframes + 1);
	reader->frames[reader->nframes++] = *frame;
}

static uint32
take_stack(PerfReader *reader)
{
	uint32 node = ROOT_NODE;
	uint32 *locations;

	if (reader->nframes == 0 && reader->has_lone_frame)
		add_frame(reader, &reader->lone_frame);

	/* Leaf first, as in the text, because that decides the order of the mappings. */
	locations = array_new(uint32, reader->nframes);
	foreach_index(i, reader->nframes)
		locations[i] = frame_location(reader, &reader->frames[i]);
	while (reader->nframes > 0)
		node = builder_push(reader->builder, node, locations[--reader->nframes]);
	pfree(locations);
	return node;
}

static void
finish_sample(PerfReader *reader)
{
	ProfileBuilder *builder = reader->builder;
	const PerfHeader *sample = &reader->sample;
	Label labels[] = {
		builder_text_label(builder, SLICE("comm"), sample->command),
		builder_text_label(builder, SLICE("pid"), sample->pid),
		builder_text_label(builder, SLICE("tid"), sample->tid),
	};
	int64 values[MAX_SAMPLE_TYPES] = {0};
	uint32 node = take_stack(reader);

	values[reader->column] = sample->has_period ? sample->period : 1;
	builder_sample(builder, node, builder_label_set(builder, labels, lengthof(labels)), values);

	if (sample->mark == MARK_TIME && sample->time_nanos >= 0)
	{
		reader->first_time = Min(reader->first_time, sample->time_nanos);
		reader->last_time = Max(reader->last_time, sample->time_nanos);
		builder->profile.header.duration_nanos = reader->last_time - reader->first_time;
	}
}

static void
start_sample(PerfReader *reader, const PerfScan *scan)
{
	if (reader->builder->profile.header.ntypes > 0)
		finish_sample(reader);
	if (scan->header.period < 0)
		report_bad_line(&scan->lines, "its period is out of range");
	reader->sample = scan->header;
	reader->column = event_column(reader->builder, scan);
	reader->has_lone_frame =
		scan->header.frame.len > 0 && perf_parse_frame(scan->header.frame, &reader->lone_frame);
}

StoredProfile *
perf_read(Slice text)
{
	PerfScan scan = perf_scan_begin(text);
	PerfReader reader = {.builder = builder_create(BUILDER_SUM_SAMPLES),
						 .buffer = makeStringInfo(),
						 .first_time = PG_INT64_MAX};

	reader.binaries = perf_binaries_create(reader.builder, &scan);
	for (PerfLine kind; (kind = perf_scan_next(&scan)) != PERF_END;)
		if (kind == PERF_HEADER)
			start_sample(&reader, &scan);
		else if (kind == PERF_FRAME)
			add_frame(&reader, &scan.frame);
		else if (kind == PERF_SOURCE)
			perf_parse_source_line(scan.lines.line, reader.nframes > 0
														? &reader.frames[reader.nframes - 1]
														: &reader.lone_frame);
	finish_sample(&reader);
	return builder_finish(reader.builder);
}

static bool
is_perf(const Glimpse *glimpse)
{
	return glimpse->is_text && perf_scan_recognizes(glimpse->file);
}

static void
import_perf(Slice file, Imported *imported)
{
	imported_add(imported, perf_read(file), NULL, 0);
}

const Format perf_format = {"perf", is_perf, import_perf,
							"It looks like the output of perf script. Use pprof_from_perf."};
