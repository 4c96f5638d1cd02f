/*
 * exporters.c
 *	  The habits of the tools that write speedscope's JSON.
 */
#include "postgres.h"

#include "core/array.h"
#include "format/speedscope/exporters.h"

/* Austin names a track for what it measures, and then for its thread. */
static const struct
{
	const char *prefix;
	Measure measure;
	Quantity quantity;
} austin_tracks[] = {
	{"Wall time profile for ", MEASURE_TIME, QUANTITY_WALL},
	{"CPU time profile for ", MEASURE_TIME, QUANTITY_CPU},
	{"Memory allocation profile for ", MEASURE_BYTES, QUANTITY_ALLOCATED},
	{"Memory deallocation profile for ", MEASURE_BYTES, QUANTITY_FREED},
};

static bool
is_by(const Outline *outline, const char *exporter)
{
	return slice_starts_with(outline->exporter, slice_from_cstring(exporter));
}

static bool
mark_frames(Outline *outline, Slice name, FrameRole role)
{
	bool has_any = false;

	foreach_index(i, outline->nframes)
		if (slice_equal(outline->frames[i].name, name))
		{
			outline->frames[i].role = role;
			has_any = true;
		}
	return has_any;
}

/* .NET samples every thread, and ends each stack in a marker.  speedscope may export it anew. */
static bool
mark_dotnet_frames(Outline *outline)
{
	bool has_waits = mark_frames(outline, SLICE("UNMANAGED_CODE_TIME"), FRAME_MARKER);

	if (!has_waits && !is_by(outline, "Microsoft.Diagnostics.Tracing"))
		return false;
	has_waits |= mark_frames(outline, SLICE("BLOCKED_TIME"), FRAME_MARKER);
	return mark_frames(outline, SLICE("CPU_TIME"), FRAME_CPU_MARKER) || has_waits;
}

/* A track's endValue is the sum of its weights, which of CPU time is no duration. */
static void
interpret_austin_track(Track *track)
{
	for (size_t i = 0; i < lengthof(austin_tracks); i++)
		if (track->unit->measure == austin_tracks[i].measure &&
			slice_skip(&track->name, slice_from_cstring(austin_tracks[i].prefix)))
		{
			track->quantity = austin_tracks[i].quantity;
			track->tells_duration = track->quantity == QUANTITY_WALL;
			return;
		}
}

void
interpret_exporter(Outline *outline)
{
	Quantity usual[NUM_MEASURES] = {QUANTITY_CPU, QUANTITY_BYTES, QUANTITY_COUNT};

	outline->marks_cpu = mark_dotnet_frames(outline);
	if (outline->marks_cpu || is_by(outline, "pyinstrument") || is_by(outline, "rbspy"))
		usual[MEASURE_TIME] = QUANTITY_WALL;
	if (is_by(outline, "pyinstrument"))
		mark_frames(outline, SLICE("[self]"), FRAME_MARKER);

	foreach_index(i, outline->ntracks)
	{
		Track *track = &outline->tracks[i];

		track->quantity = usual[track->unit->measure];

		/* py-spy leaves out idle time, and its endValue is just the sum of the weights. */
		track->tells_duration = track->unit->measure == MEASURE_TIME && !is_by(outline, "py-spy");
		if (is_by(outline, "Austin2Speedscope"))
			interpret_austin_track(track);
	}
}
