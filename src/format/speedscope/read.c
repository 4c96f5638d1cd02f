/*
 * read.c
 *	  Making profiles of the JSON of speedscope.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/samples.h"
#include "core/writer.h"
#include "format/speedscope/exporters.h"
#include "format/speedscope/speedscope.h"
#include "format/speedscope/walk.h"
#include "utils/memutils.h"

/* Where the exporter does not tell, these are the names that Pyroscope gives. */
static const struct
{
	const char *name;
	const char *unit;
} quantity_types[NUM_QUANTITIES] = {
	[QUANTITY_WALL] = {"wall", "nanoseconds"},	 [QUANTITY_CPU] = {"cpu", "nanoseconds"},
	[QUANTITY_FREED] = {"freed_space", "bytes"}, [QUANTITY_ALLOCATED] = {"alloc_space", "bytes"},
	[QUANTITY_BYTES] = {"samples", "bytes"},	 [QUANTITY_COUNT] = {"samples", "count"},
};

/* While threads are added up, each quantity has a column, and the next for its billionths. */
static void
set_types(ProfileBuilder *builder, const Outline *outline, Measure measure, int *columns)
{
	bool is_measured[NUM_QUANTITIES] = {[QUANTITY_CPU] =
											measure == MEASURE_TIME && outline->marks_cpu};

	foreach_index(i, outline->ntracks)
		is_measured[outline->tracks[i].quantity] |= outline->tracks[i].unit->measure == measure;
	for (Quantity quantity = 0; quantity < NUM_QUANTITIES; quantity++)
	{
		ValueType type = {slice_from_cstring(quantity_types[quantity].name),
						  slice_from_cstring(quantity_types[quantity].unit)};

		if (!is_measured[quantity])
			continue;
		columns[quantity] = builder_add_sample_type(builder, type);
		builder_add_sample_type(builder, (ValueType){type.name, SLICE("billionths")});
		if (measure != MEASURE_COUNT)
			builder->profile.header.period_type =
				measure == MEASURE_TIME ? type : (ValueType){SLICE("space"), SLICE("bytes")};
	}
}

/*
 * Rounds each sample's sum, and carries the difference to the next.  So the total
 * is kept, and no sample is off by a whole unit, however many weights it had.
 */
static StoredProfile *
finish_rounded(ProfileBuilder *builder)
{
	Profile *profile = builder_result(builder);

	for (int column = 0; column < profile->header.ntypes; column += 2)
	{
		int64 *rounded = array_new(int64, profile->nsamples);
		int64 carry = BILLION / 2;

		foreach_index(i, profile->nsamples)
		{
			carry += profile->values[column + 1][i];
			if (pg_add_s64_overflow(profile->values[column][i], carry / BILLION, &rounded[i]))
				report_value_overflow(&profile->header.types[column]);
			carry %= BILLION;
		}
		profile->values[column / 2] = rounded;
		profile->header.types[column / 2] = profile->header.types[column];
	}
	profile->header.ntypes /= 2;
	samples_drop_zeros(profile);
	return profile_store(profile);
}

static void
set_weight(int64 *values, Amount weight)
{
	values[0] = weight.whole;
	values[1] = weight.billionths;
}

static void
add_thread(Walk *walk, const Track *track, const int *columns)
{
	Label thread = builder_text_label(walk->builder, SLICE("thread"), track->name);
	uint32 labels = builder_label_set(walk->builder, &thread, 1);

	walk_begin(walk, track, track->unit->scale);
	while (walk_next_sample(walk))
	{
		int64 values[2 * NUM_QUANTITIES] = {0};

		set_weight(&values[columns[track->quantity]], walk->weight);
		if (walk->is_marked_cpu && track->quantity == QUANTITY_WALL)
			set_weight(&values[columns[QUANTITY_CPU]], walk->weight);
		builder_sample(walk->builder, walk->stack, labels, values);
	}
}

/* Of a thread that has been walked.  rbspy's endValue is its number of processes. */
static int64
thread_end(const Walk *walk)
{
	if (walk->track->end.len == 0 || slice_starts_with(walk->outline->exporter, SLICE("rbspy")))
		return walk->clock.whole;
	return Max(walk->clock.whole, walk_amount(walk, walk->track->end).whole);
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
	int columns[NUM_QUANTITIES] = {0};

	set_types(builder, outline, measure, columns);
	foreach_index(i, outline->ntracks)
	{
		if (outline->tracks[i].unit->measure != measure)
			continue;
		add_thread(&walk, &outline->tracks[i], columns);

		/* An empty thread may say 0 where the others have a clock's time. */
		if (thread_end(&walk) == walk.start.whole || !walk.track->tells_duration)
			continue;
		start = Min(start, walk.start.whole);
		end = Max(end, thread_end(&walk));
	}
	if (walk.track == NULL)
		return NULL;
	if (!pg_sub_s64_overflow(end, start, &duration))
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
	{
		interpret_exporter(&outline);
		import_threads(&outline, imported);
	}
}

static bool
is_speedscope(const Glimpse *glimpse)
{
	return glimpse_has_json_key(glimpse, "profiles") && glimpse_has_json_key(glimpse, "shared");
}

const Format speedscope_format = {"speedscope", is_speedscope, import_speedscope,
								  "It looks like speedscope's JSON. Use pprof_import."};
