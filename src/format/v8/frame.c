/*
 * frame.c
 *	  Reading and naming V8's call frames.
 */
#include "postgres.h"

#include "core/varint.h"
#include "format/v8/frame.h"

/* "origin" is what the first line is called.  Anything less is unknown. */
static int64
read_position(JsonReader *json, int origin)
{
	int64 position = json_read_number(json, 0);

	return position >= origin && position < PG_INT64_MAX ? position + 1 - origin : 0;
}

static void
read_key(JsonReader *json, Slice key, int origin, V8Frame *frame)
{
	if (json_skip_null(json))
		return;
	if (slice_equal(key, SLICE("functionName")))
		frame->name = json_read_string(json);
	else if (slice_equal(key, SLICE("url")))
		frame->url = json_read_string(json);
	else if (slice_equal(key, SLICE("lineNumber")))
		frame->line = read_position(json, origin);
	else if (slice_equal(key, SLICE("columnNumber")))
		frame->column = read_position(json, origin);
	else
		json_skip_value(json);
}

V8Frame
v8_read_frame(JsonReader *json)
{
	V8Frame frame = {SLICE(""), SLICE("")};
	Slice key;

	foreach_json_key(key, json)
		read_key(json, key, 0, &frame);
	return frame;
}

void
v8_read_old_frame_key(JsonReader *json, Slice key, V8Frame *frame)
{
	read_key(json, key, 1, frame);
}

bool
v8_frame_is_idle(const V8Frame *frame)
{
	return frame->url.len == 0 && slice_equal(frame->name, SLICE("(idle)"));
}

static bool
is_anonymous(Slice name)
{
	return name.len == 0 || slice_equal(name, SLICE("(anonymous)")) ||
		   slice_equal(name, SLICE("(anonymous function)"));
}

/*
 * Reports go by name, so a nameless function is called after its place.  It takes
 * the whole URL to tell every index.js apart, and the column for minified code.
 */
static uint32
add_name(ProfileBuilder *builder, const V8Frame *frame)
{
	StringInfoData name;
	uint32 index;

	if (frame->url.len == 0 || !is_anonymous(frame->name))
		return builder_name(builder, frame->name.len > 0 ? frame->name : SLICE("(anonymous)"));

	initStringInfo(&name);
	appendStringInfoString(&name, "(anonymous ");
	appendBinaryStringInfo(&name, frame->url.data, frame->url.len);
	if (frame->line > 0)
		appendStringInfo(&name, ":" INT64_FORMAT, frame->line);
	if (frame->line > 0 && frame->column > 1)
		appendStringInfo(&name, ":" INT64_FORMAT, frame->column);
	appendStringInfoChar(&name, ')');
	index = builder_name(builder, buffer_contents(&name));
	pfree(name.data);
	return index;
}

uint32
v8_frame_location(ProfileBuilder *builder, const V8Frame *frame)
{
	Function function = {.file = builder_file(builder, frame->url), .start_line = frame->line};
	Line line = {.line = frame->line, .column = frame->column};

	if (frame->url.len == 0 && slice_equal(frame->name, SLICE("(root)")))
		return NO_INDEX;
	function.name = add_name(builder, frame);
	line.function = builder_function(builder, &function);
	return builder_line_location(builder, line);
}
