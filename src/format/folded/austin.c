/*
 * austin.c
 *	  Reading Austin's samples, as a profile of time, one of memory, or both.
 */
#include "postgres.h"

#include "core/builder.h"
#include "format/folded/austin.h"
#include "format/text/lines.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

#define MICROSECOND_SCALE 3

typedef struct AustinReader
{
	LineReader lines;
	Slice mode;
	ProfileBuilder *time; /* either is NULL in a mode without it */
	ProfileBuilder *memory;
	int64 duration;
} AustinReader;

/* A mode that has both clocks, or memory, gives "first" a column before the default one. */
static ProfileBuilder *
create_builder(Slice first, ValueType type, Slice period_name)
{
	ProfileBuilder *builder = builder_create(BUILDER_MERGE_SAMPLES);

	if (first.len > 0)
		builder_add_sample_type(builder, (ValueType){first, type.unit});
	builder_add_sample_type(builder, type);
	builder->profile.header.period_type = (ValueType){period_name, type.unit};
	return builder;
}

static void
set_mode(AustinReader *reader, Slice mode)
{
	bool is_full = slice_equal(mode, SLICE("full"));
	Slice clock = is_full ? SLICE("cpu") : mode;

	if (reader->mode.len > 0)
		report_bad_line(&reader->lines, "it is a second mode, as if files were joined");
	reader->mode = mode;
	if (slice_equal(clock, SLICE("cpu")) || slice_equal(clock, SLICE("wall")))
		reader->time = create_builder(is_full ? SLICE("wall") : SLICE(""),
									  (ValueType){clock, SLICE("nanoseconds")}, clock);
	if (is_full || slice_equal(mode, SLICE("memory")))
		reader->memory =
			create_builder(SLICE("freed_space"), (ValueType){SLICE("alloc_space"), SLICE("bytes")},
						   SLICE("space"));
	if (reader->time == NULL && reader->memory == NULL)
		report_bad_line(&reader->lines, "the mode is not wall, cpu, memory or full");
}

/* Removes the first of the numbers, which commas part. */
static int64
take_metric(AustinReader *reader, Slice *metrics, int scale)
{
	int64 value;

	if (parse_decimal(slice_take_until(metrics, ','), scale, &value) != DECIMAL_EXACT ||
		value == PG_INT64_MIN)
		report_bad_line(&reader->lines, "it does not end in the numbers that the mode has");
	return value;
}

/* "file:function:line".  A file may have a drive's colon, and a native function "::". */
static uint32
frame_location(ProfileBuilder *builder, Slice frame)
{
	const char *last = slice_find_last(frame, SLICE(":"));
	Line line = {0};

	if (last == NULL || !parse_signed(slice_from(frame, last + 1), &line.line))
		return builder_named_location(builder, frame);
	for (size_t i = last - frame.data; i-- > 1;)
		if (frame.data[i] == ':' && frame.data[i - 1] != ':' && frame.data[i + 1] != ':')
		{
			Function function = {
				.name = builder_name(builder,
									 slice_from(slice_before(frame, last), frame.data + i + 1)),
				.file = builder_file(builder, slice_before(frame, frame.data + i))};

			line.function = builder_function(builder, &function);
			return builder_line_location(builder, line);
		}
	return builder_named_location(builder, frame);
}

static void
add_sample(AustinReader *reader, ProfileBuilder *builder, Slice stack, const int64 *values)
{
	Slice process = slice_trim(slice_take_until(&stack, ';'));
	Slice thread = slice_trim(slice_take_until(&stack, ';'));
	Label labels[2];
	uint32 node = ROOT_NODE;

	if (!slice_skip(&process, SLICE("P")) || !slice_skip(&thread, SLICE("T")))
		report_bad_line(&reader->lines, "it does not start with a process and a thread");
	labels[0] = builder_text_label(builder, SLICE("pid"), process);
	labels[1] = builder_text_label(builder, SLICE("thread"), thread);
	for (uint32 depth = 1; stack.len > 0; depth++)
	{
		Slice frame = slice_trim(slice_take_until(&stack, ';'));

		check_limit(depth, MAX_STACK_DEPTH, "frames in one stack");
		if (frame.len > 0)
			node = builder_push(builder, node, frame_location(builder, frame));
	}
	builder_sample(builder, node, builder_label_set(builder, labels, lengthof(labels)), values);
}

/* The full mode has three numbers: microseconds, whether the thread was idle, and bytes. */
static void
read_sample(AustinReader *reader)
{
	Slice stack = slice_trim(reader->lines.line);
	Slice metrics = slice_take_last_word(&stack);

	if (reader->mode.len == 0)
		report_bad_line(&reader->lines, "no \"# mode:\" comes before it");
	if (reader->time != NULL)
	{
		int64 time = take_metric(reader, &metrics, MICROSECOND_SCALE);
		bool is_idle = reader->memory != NULL && take_metric(reader, &metrics, 0) != 0;

		add_sample(reader, reader->time, stack, (int64[]){time, is_idle ? 0 : time});
	}
	if (reader->memory != NULL)
	{
		int64 growth = take_metric(reader, &metrics, 0);

		if (growth != 0)
			add_sample(reader, reader->memory, stack, (int64[]){Max(-growth, 0), Max(growth, 0)});
	}
	if (metrics.len > 0)
		report_bad_line(&reader->lines, "it has more numbers than the mode has");
}

static void
add_profile(Imported *imported, ProfileBuilder *builder, int64 duration)
{
	if (builder == NULL)
		return;
	builder->profile.header.duration_nanos = Max(duration, 0);
	imported_add(imported, builder_finish(builder), NULL, 0);
}

static void
import_austin(Slice file, Imported *imported)
{
	AustinReader reader = {lines_over(file, "Austin samples")};

	while (lines_next(&reader.lines))
	{
		Slice line = slice_trim(reader.lines.line);

		if (slice_skip(&line, SLICE("# mode: ")))
			set_mode(&reader, line);
		else if (slice_skip(&line, SLICE("# duration: ")))
			reader.duration = take_metric(&reader, &line, MICROSECOND_SCALE);
		else if (line.data[0] != '#')
			read_sample(&reader);
	}
	if (reader.mode.len == 0)
		report_bad_line(&reader.lines, "the text has no \"# mode:\"");
	add_profile(imported, reader.time, reader.duration);
	add_profile(imported, reader.memory, reader.duration);
}

static bool
is_austin(const Glimpse *glimpse)
{
	LineReader lines = lines_over(glimpse->is_text ? glimpse->file : SLICE(""), NULL);

	while (lines.number < MAX_SNIFFED_LINES && lines_next(&lines) && lines.line.data[0] == '#')
		if (slice_starts_with(lines.line, SLICE("# austin: ")))
			return true;
	return false;
}

const Format austin_format = {"austin", is_austin, import_austin,
							  "It looks like Austin's samples. Use pprof_import."};
