/*
 * read.c
 *	  Making profiles of the JSON of speedscope.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/samples.h"
#include "core/writer.h"
#include "format/speedscope/speedscope.h"
#include "format/speedscope/walk.h"
#include "utils/memutils.h"

/* The columns while threads are added up. */
enum
{
	WHOLE_COLUMN,
	BILLIONTHS_COLUMN
};

/* The file does not say what it measures.  These are the names that Pyroscope gives. */
static void
set_types(ProfileBuilder *builder, Measure measure)
{
	ValueType type = {SLICE("samples"), measure == MEASURE_BYTES ? SLICE("bytes") : SLICE("count")};

	if (measure == MEASURE_TIME)
		type = builder->profile.header.period_type =
			(ValueType){SLICE("cpu"), SLICE("nanoseconds")};
	else if (measure == MEASURE_BYTES)
		builder->profile.header.period_type = (ValueType){SLICE("space"), SLICE("bytes")};
	builder_add_sample_type(builder, type);
	builder_add_sample_type(builder, (ValueType){type.name, SLICE("billionths")});
}

/*
 * Rounds each sample's sum, and carries the difference to the next.  So the total
 * is kept, and no sample is off by a whole unit, however many weights it had.
 */
static StoredProfile *
finish_rounded(ProfileBuilder *builder)
{
	Profile *profile = builder_result(builder);
	int64 *rounded = array_new(int64, profile->nsamples);
	int64 carry = BILLION / 2;

	foreach_index(i, profile->nsamples)
	{
		carry += profile->values[BILLIONTHS_COLUMN][i];
		if (pg_add_s64_overflow(profile->values[WHOLE_COLUMN][i], carry / BILLION, &rounded[i]))
			report_value_overflow(&profile->header.types[WHOLE_COLUMN]);
		carry %= BILLION;
	}
	profile->values[WHOLE_COLUMN] = rounded;
	profile->header.ntypes = 1;
	samples_drop_zeros(profile);
	return profile_store(profile);
}

static void
add_thread(Walk *walk, const Track *track)
{
	Label thread = builder_text_label(walk->builder, SLICE("thread"), track->name);
	uint32 labels = builder_label_set(walk->builder, &thread, 1);

	walk_begin(walk, track, track->unit->scale);
	while (walk_next_sample(walk))
		builder_sample(walk->builder, walk->stack, labels,
					   (int64[]){walk->weight.whole, walk->weight.billionths});
}

/* Of a thread that has been walked.  rbspy's endValue is its number of processes. */
static int64
thread_end(const Walk *walk)
{
	if (walk->track->end.len == 0 || slice_starts_with(walk->outline->exporter, SLICE("rbspy")))
		return walk->clock.whole;
	return Max(walk->clock.whole, walk_amount(walk, walk->track->end).whole);
}

/* py-spy leaves out idle time, and its endValue is just the sum of the weights. */
static bool
tells_duration(const Outline *outline, Measure measure)
{
	return measure == MEASURE_TIME && !slice_starts_with(outline->exporter, SLICE("py-spy"));
}

/* One profile of all the threads with this measure; NULL if there are none. */
static StoredProfile *
read_threads(const Outline *outline, Measure measure)
{
	ProfileBuilder *builder = builder_create(BUILDER_SUM_SAMPLES);
	Walk walk = walk_create(outline, builder);
	int64 start = PG_INT64_MAX;
	int64 end = PG_INT64_MIN;
	int64 duration;

	set_types(builder, measure);
	foreach_index(i, outline->ntracks)
	{
		if (outline->tracks[i].unit->measure != measure)
			continue;
		add_thread(&walk, &outline->tracks[i]);

		/* An empty thread may say 0 where the others have a clock's time. */
		if (thread_end(&walk) == walk.start.whole)
			continue;
		start = Min(start, walk.start.whole);
		end = Max(end, thread_end(&walk));
	}
	if (walk.track == NULL)
		return NULL;
	if (tells_duration(outline, measure) && !pg_sub_s64_overflow(end, start, &duration))
		builder->profile.header.duration_nanos = Max(duration, 0);
	return finish_rounded(builder);
}

static void
import_threads(const Outline *outline, Imported *imported)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "speedscope", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);

	for (Measure measure = 0; measure < NUM_MEASURES; measure++)
	{
		StoredProfile *profile = read_threads(outline, measure);

		if (profile == NULL)
			continue;
		imported_add(imported, profile, NULL, 0);
		MemoryContextReset(scratch);
	}
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(scratch);
}

/* The way back from speedscope_write: a column for each track, in its own unit. */
static StoredProfile *
read_sample_types(const Outline *outline)
{
	ProfileBuilder *builder = builder_create(BUILDER_SUM_SAMPLES);
	Walk walk = walk_create(outline, builder);
	uint32 labels = builder_label_set(builder, NULL, 0);

	foreach_index(column, outline->ntracks)
	{
		const Track *track = &outline->tracks[column];
		const char *unit = track->unit->measure == MEASURE_COUNT ? "count" : track->unit->name;
		int64 values[MAX_SAMPLE_TYPES] = {0};

		builder_add_sample_type(builder, (ValueType){track->name, slice_from_cstring(unit)});
		if (column == outline->active_track && column + 1 < outline->ntracks)
			builder->profile.header.default_type = track->name;
		walk_begin(&walk, track, 0);
		while (walk_next_sample(&walk))
		{
			if (walk.weight.billionths != 0)
				report_bad_track(track,
								 "a weight has a fraction, which its \"exporter\" never writes");
			values[column] = walk.weight.whole;
			builder_sample(builder, walk.stack, labels, values);
		}
	}
	return builder_finish(builder);
}

static void
import_speedscope(Slice file, Imported *imported)
{
	Outline outline = outline_read(file);

	if (slice_equal(outline.exporter, SLICE(SPEEDSCOPE_EXPORTER)))
		imported_add(imported, read_sample_types(&outline), NULL, 0);
	else
		import_threads(&outline, imported);
}

static bool
is_speedscope(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "profiles") && glimpse_has_json_key(glimpse, "shared");
}

const Format speedscope_format = {"speedscope", is_speedscope, import_speedscope,
								  "It looks like speedscope's JSON. Use pprof_import."};
