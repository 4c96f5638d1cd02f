/*
 * walk.c
 *	  The second pass over a speedscope file.
 */
#include "postgres.h"

#include "core/text.h"
#include "format/speedscope/walk.h"

typedef struct Event
{
	bool opens;
	uint32 frame;
	Amount at;
} Event;

static void report_bad_entry(const Walk *walk, const char *problem) __attribute__((noreturn, cold));

static void
report_bad_entry(const Walk *walk, const char *problem)
{
	report_bad_track(walk->track, psprintf("%s %u %s", walk->track->is_evented ? "event" : "sample",
										   walk->position, problem));
}

Walk
walk_create(const Outline *outline, ProfileBuilder *builder)
{
	return (Walk){.outline = outline,
				  .builder = builder,
				  .locations = array_of_no_index(outline->nframes),
				  .entries = json_reader_begin(outline->text, "speedscope"),
				  .weights = json_reader_begin(outline->text, "speedscope")};
}

Amount
walk_amount(const Walk *walk, Slice numeral)
{
	Amount amount = {0};

	if (numeral.len > 0 && !amount_parse(numeral, walk->scale, &amount))
		report_bad_track(walk->track,
						 psprintf(parse_decimal(numeral, 0, &amount.whole) == DECIMAL_MALFORMED
									  ? "\"%s\" is not a number"
									  : "the number %s is out of range",
								  text_for_message(numeral)));
	return amount;
}

void
walk_begin(Walk *walk, const Track *track, int scale)
{
	walk->track = track;
	walk->scale = scale;
	walk->position = 0;
	walk->start = walk->clock = walk_amount(walk, track->start);
	json_go_to(walk->entries, track->entries);
	if (!track->is_evented)
		json_go_to(walk->weights, track->weights);
}

static uint32
read_frame(Walk *walk)
{
	int64 frame = json_read_number(walk->entries, 0);

	if (frame < 0 || frame >= walk->outline->nframes)
		report_bad_entry(walk, psprintf("has frame " INT64_FORMAT ", but the file has %u frames",
										frame, walk->outline->nframes));
	return frame;
}

static uint32
frame_location(Walk *walk, uint32 index)
{
	if (walk->locations[index] == NO_INDEX)
	{
		const SharedFrame *frame = &walk->outline->frames[index];
		Function function = {.name = builder_name(walk->builder, frame->name),
							 .file = builder_file(walk->builder, frame->file)};
		Line line = {builder_function(walk->builder, &function), Max(frame->line, 0),
					 Max(frame->column, 0)};

		walk->locations[index] = builder_line_location(walk->builder, line);
	}
	return walk->locations[index];
}

static uint32
stack_with(Walk *walk, uint32 frame)
{
	return walk->outline->frames[frame].role == FRAME_FUNCTION
			   ? builder_push(walk->builder, walk->stack, frame_location(walk, frame))
			   : walk->stack;
}

static bool
marks_cpu(const Walk *walk, uint32 leaf)
{
	return leaf != NO_INDEX && walk->outline->frames[leaf].role == FRAME_CPU_MARKER;
}

static bool
next_sample(Walk *walk)
{
	bool has_stack = json_next_element(walk->entries, walk->position == 0);
	bool has_weight = json_next_element(walk->weights, walk->position == 0);
	uint32 depth = 0;
	uint32 leaf = NO_INDEX;

	walk->position++;
	if (has_stack != has_weight)
		report_bad_entry(walk, has_stack ? "has no weight" : "has a weight, but no stack");
	if (!has_stack)
		return false;

	walk->stack = ROOT_NODE;
	foreach_json_element(walk->entries)
	{
		check_limit(++depth, MAX_STACK_DEPTH, "frames in one stack");
		leaf = read_frame(walk);
		walk->stack = stack_with(walk, leaf);
	}
	walk->is_marked_cpu = marks_cpu(walk, leaf);
	walk->weight = walk_amount(walk, json_read_numeral(walk->weights));
	if (walk->weight.whole < 0)
		report_bad_entry(walk, "has a negative weight");
	if (!amount_add(walk->clock, walk->weight, &walk->clock))
		report_bad_entry(walk, "takes the total out of range");
	return true;
}

static Event
read_event(Walk *walk)
{
	Slice type = SLICE("");
	Slice at = SLICE("");
	uint32 frame = NO_INDEX;
	Slice key;

	foreach_json_key(key, walk->entries)
	{
		if (slice_equal(key, SLICE("type")))
			type = json_read_string(walk->entries);
		else if (slice_equal(key, SLICE("frame")))
			frame = read_frame(walk);
		else if (slice_equal(key, SLICE("at")))
			at = json_read_numeral(walk->entries);
		else
			json_skip_value(walk->entries);
	}
	if (!slice_equal(type, SLICE("O")) && !slice_equal(type, SLICE("C")))
		report_bad_entry(walk, "is not of the type \"O\" or \"C\"");
	if (frame == NO_INDEX || at.len == 0)
		report_bad_entry(walk, frame == NO_INDEX ? "has no \"frame\"" : "has no \"at\"");
	return (Event){slice_equal(type, SLICE("O")), frame, walk_amount(walk, at)};
}

/* Names need not differ, so a message has both. */
static char *
describe_frame(const Walk *walk, uint32 frame)
{
	return psprintf("frame %u (\"%s\")", frame,
					text_for_message(walk->outline->frames[frame].name));
}

static void
open_frame(Walk *walk, uint32 frame)
{
	check_limit(walk->depth + 1, MAX_STACK_DEPTH, "frames in one stack");
	array_reserve(CurrentMemoryContext, walk->open, walk->open_capacity, walk->depth + 1);
	walk->open[walk->depth++] = (OpenFrame){frame, stack_with(walk, frame)};
}

static void
close_frame(Walk *walk, uint32 frame)
{
	if (walk->depth == 0)
		report_bad_entry(walk,
						 psprintf("closes %s, but none is open", describe_frame(walk, frame)));
	walk->depth--;
	if (walk->open[walk->depth].frame != frame)
		report_bad_entry(walk,
						 psprintf("closes %s, but the innermost is %s", describe_frame(walk, frame),
								  describe_frame(walk, walk->open[walk->depth].frame)));
}

/* The time up to an event is that of the stack that was open.  If none was, it is nobody's. */
static bool
next_event(Walk *walk)
{
	Event event;

	if (!json_next_element(walk->entries, walk->position == 0))
	{
		if (walk->depth > 0)
			report_bad_track(walk->track,
							 psprintf("%s is never closed",
									  describe_frame(walk, walk->open[walk->depth - 1].frame)));
		return false;
	}
	walk->position++;
	event = read_event(walk);
	if (walk->position == 1)
	{
		if (walk->track->start.len == 0 || event.at.whole < walk->start.whole)
			walk->start = event.at;
		walk->clock = event.at;
	}
	if (!amount_subtract(event.at, walk->clock, &walk->weight))
		report_bad_entry(walk, "is too far from the one before");
	if (walk->weight.whole < 0)
		report_bad_entry(walk, "is earlier than the one before");
	walk->clock = event.at;

	walk->stack = walk->depth > 0 ? walk->open[walk->depth - 1].stack : ROOT_NODE;
	walk->is_marked_cpu = walk->depth > 0 && marks_cpu(walk, walk->open[walk->depth - 1].frame);
	if (walk->depth == 0)
		walk->weight = (Amount){0};
	if (event.opens)
		open_frame(walk, event.frame);
	else
		close_frame(walk, event.frame);
	return true;
}

bool
walk_next_sample(Walk *walk)
{
	while (walk->track->is_evented ? next_event(walk) : next_sample(walk))
		if (walk->weight.whole > 0 || walk->weight.billionths > 0)
			return true;
	return false;
}
