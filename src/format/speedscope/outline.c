/*
 * outline.c
 *	  The first pass over a speedscope file.
 */
#include "postgres.h"

#include "core/profile.h"
#include "core/text.h"
#include "format/speedscope/outline.h"

#define MAX_TRACKS (1U << 20)

static const TrackUnit units[] = {
	{"none", MEASURE_COUNT, 0},		   {"bytes", MEASURE_BYTES, 0},
	{"nanoseconds", MEASURE_TIME, 0},  {"microseconds", MEASURE_TIME, 3},
	{"milliseconds", MEASURE_TIME, 6}, {"seconds", MEASURE_TIME, 9},
};

void
report_bad_track(const Track *track, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
			errmsg("invalid speedscope in profile %u: %s", track->number, problem),
			track->name.len > 0
				? errdetail("The profile's name is \"%s\".", text_for_message(track->name))
				: 0);
}

static void
read_frame(JsonReader *json, Outline *outline)
{
	SharedFrame frame = {SLICE(""), SLICE("")};
	Slice key;

	foreach_json_key(key, json)
	{
		if (json_skip_null(json))
			continue;
		if (slice_equal(key, SLICE("name")))
			frame.name = json_read_string(json);
		else if (slice_equal(key, SLICE("file")))
			frame.file = json_read_string(json);
		else if (slice_equal(key, SLICE("line")))
			frame.line = json_read_number(json, 0);
		else if (slice_equal(key, SLICE("col")))
			frame.column = json_read_number(json, 0);
		else
			json_skip_value(json);
	}
	check_limit(outline->nframes + 1, MAX_LOCATIONS, "frames");
	array_reserve(CurrentMemoryContext, outline->frames, outline->frame_capacity,
				  outline->nframes + 1);
	outline->frames[outline->nframes++] = frame;
}

static void
read_shared(JsonReader *json, Outline *outline)
{
	Slice key;

	foreach_json_key(key, json)
	{
		if (slice_equal(key, SLICE("frames")))
		{
			foreach_json_element(json)
				read_frame(json, outline);
		}
		else
			json_skip_value(json);
	}
}

static const TrackUnit *
find_unit(const Track *track, Slice name)
{
	for (size_t i = 0; i < lengthof(units); i++)
		if (slice_equal(name, slice_from_cstring(units[i].name)))
			return &units[i];
	report_bad_track(track, psprintf("the unit \"%s\" is unknown", text_for_message(name)));
}

static void
require(const Track *track, const char *key, const char *found)
{
	if (found == NULL)
		report_bad_track(track, psprintf("it has no \"%s\"", key));
}

static void
set_type(Track *track, Slice type, JsonPlace events, JsonPlace samples)
{
	require(track, "type", type.data);
	track->is_evented = slice_equal(type, SLICE("evented"));
	if (!track->is_evented && !slice_equal(type, SLICE("sampled")))
		report_bad_track(track, psprintf("the type \"%s\" is unknown", text_for_message(type)));
	track->entries = track->is_evented ? events : samples;
	require(track, track->is_evented ? "events" : "samples", track->entries.start);
	if (!track->is_evented)
		require(track, "weights", track->weights.start);
}

static void
read_track(JsonReader *json, Outline *outline)
{
	Track track = {.number = outline->ntracks + 1, .name = SLICE("")};
	JsonPlace events = {0};
	JsonPlace samples = {0};
	Slice type = {0};
	Slice unit = SLICE("none");
	Slice key;

	foreach_json_key(key, json)
	{
		if (json_skip_null(json))
			continue;
		if (slice_equal(key, SLICE("type")))
			type = json_read_string(json);
		else if (slice_equal(key, SLICE("name")))
			track.name = json_read_string(json);
		else if (slice_equal(key, SLICE("unit")))
			unit = json_read_string(json);
		else if (slice_equal(key, SLICE("startValue")))
			track.start = json_read_scalar(json);
		else if (slice_equal(key, SLICE("endValue")))
			track.end = json_read_scalar(json);
		else if (slice_equal(key, SLICE("events")))
			events = json_put_off_value(json);
		else if (slice_equal(key, SLICE("samples")))
			samples = json_put_off_value(json);
		else if (slice_equal(key, SLICE("weights")))
			track.weights = json_put_off_value(json);
		else
			json_skip_value(json);
	}
	set_type(&track, type, events, samples);
	track.unit = find_unit(&track, unit);
	check_limit(track.number, MAX_TRACKS, "threads");
	array_reserve(CurrentMemoryContext, outline->tracks, outline->track_capacity, track.number);
	outline->tracks[outline->ntracks++] = track;
}

Outline
outline_read(Slice text)
{
	JsonReader *json = json_reader_begin(text, "speedscope");
	Outline outline = {.text = text, .exporter = SLICE(""), .active_track = -1};
	bool has_tracks = false;
	Slice key;

	foreach_json_key(key, json)
	{
		if (json_skip_null(json))
			continue;
		if (slice_equal(key, SLICE("shared")))
			read_shared(json, &outline);
		else if (slice_equal(key, SLICE("profiles")))
		{
			has_tracks = true;
			foreach_json_element(json)
				read_track(json, &outline);
		}
		else if (slice_equal(key, SLICE("exporter")))
			outline.exporter = json_read_string(json);
		else if (slice_equal(key, SLICE("activeProfileIndex")))
			outline.active_track = json_read_number(json, 0);
		else
			json_skip_value(json);
	}
	json_reader_end(json);
	if (!has_tracks)
		ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
				errmsg("invalid speedscope: it has no \"profiles\""));
	return outline;
}
