/*
 * events.c
 *	  Which events count, for how much, and in which profile.  The names are Pyroscope's.
 */
#include "postgres.h"

#include <math.h>

#include "common/int.h"
#include "core/writer.h"
#include "format/jfr/events.h"
#include "format/jfr/first_samples.h"
#include "format/jfr/labels.h"
#include "format/jfr/settings.h"
#include "format/jfr/stacks.h"
#include "utils/memutils.h"

/* async-profiler's, where "alloc" is 0. */
#define DEFAULT_ALLOC_BYTES 524287

/* Chunks of one recording meet more closely than this. */
#define MAX_SEAM_NANOS 1000000

typedef enum Kind
{
	KIND_CPU,
	KIND_WALL,
	KIND_NEW_TLAB,
	KIND_OUTSIDE_TLAB,
	KIND_ALLOC_SAMPLE,
	KIND_MALLOC,
	KIND_LIVE,
	KIND_MUTEX,
	KIND_BLOCK,
	KINDS
} Kind;

/* A profile has a column for its amount, and may have one for its count. */
static const struct
{
	const char *name;
	const char *count;
	const char *amount;
	const char *amount_unit;
	const char *period;
	const char *period_unit;
} kinds[KINDS] = {
	{"process_cpu", NULL, "cpu", "nanoseconds", "cpu", "nanoseconds"},
	{"wall", NULL, "wall", "nanoseconds", "wall", "nanoseconds"},
	{"memory", "alloc_in_new_tlab_objects", "alloc_in_new_tlab_bytes", "bytes", "space", "bytes"},
	{"memory", "alloc_outside_tlab_objects", "alloc_outside_tlab_bytes", "bytes", "space", "bytes"},
	{"memory", "alloc_sample_objects", "alloc_sample_bytes", "bytes", "space", "bytes"},
	{"memory", "malloc_objects", "malloc_bytes", "bytes", "", ""},
	{"memory", "live", "inuse_space", "bytes", "objects", "count"},
	{"mutex", "contentions", "delay", "nanoseconds", "mutex", "count"},
	{"block", "contentions", "delay", "nanoseconds", "block", "count"},
};

typedef enum Worth
{
	WORTH_INTERVAL,		  /* as the settings say */
	WORTH_WALL_INTERVALS, /* so many of them as its field says */
	WORTH_LOST_SAMPLES,
	WORTH_TICKS,
	WORTH_BYTES,
	WORTH_WEIGHT, /* the bytes since its thread's last */
	WORTH_NOTHING /* it only tells about other events */
} Worth;

typedef struct JfrEventRule
{
	const char *name;
	Kind kind;
	Worth worth;
	JfrRole field;
} JfrEventRule;

static const JfrEventRule rules[] = {
	{"jdk.ExecutionSample", KIND_CPU, WORTH_INTERVAL, ROLE_NONE},
	{"jdk.CPUTimeSample", KIND_CPU, WORTH_TICKS, ROLE_SAMPLING_PERIOD},
	{"jdk.CPUTimeSamplesLost", KIND_CPU, WORTH_LOST_SAMPLES, ROLE_LOST_SAMPLES},
	{"profiler.WallClockSample", KIND_WALL, WORTH_WALL_INTERVALS, ROLE_SAMPLES},
	{"jdk.ObjectAllocationInNewTLAB", KIND_NEW_TLAB, WORTH_BYTES, ROLE_TLAB_SIZE},
	{"jdk.ObjectAllocationOutsideTLAB", KIND_OUTSIDE_TLAB, WORTH_BYTES, ROLE_ALLOCATION_SIZE},
	{"jdk.ObjectAllocationSample", KIND_ALLOC_SAMPLE, WORTH_WEIGHT, ROLE_WEIGHT},
	{"jdk.ThreadStart", KIND_ALLOC_SAMPLE, WORTH_NOTHING, ROLE_NONE},
	{"profiler.Malloc", KIND_MALLOC, WORTH_BYTES, ROLE_SIZE},
	{"profiler.LiveObject", KIND_LIVE, WORTH_BYTES, ROLE_ALLOCATION_SIZE},
	{"jdk.JavaMonitorEnter", KIND_MUTEX, WORTH_TICKS, ROLE_DURATION},
	{"jdk.ThreadPark", KIND_BLOCK, WORTH_TICKS, ROLE_DURATION},
};

typedef enum ThreadState
{
	THREAD_UNSTATED, /* as async-profiler's CPU samplers leave it */
	THREAD_SLEEPING,
	THREAD_AWAKE
} ThreadState;

struct JfrEvents
{
	ProfileBuilder *shared;			/* the symbols, stacks and labels of all kinds */
	ProfileBuilder *samples[KINDS]; /* only samples, which refer to those; NULL if not recorded */
	double fractions[KINDS];		/* of estimated events, left over by rounding */
	uint32 nsamples;
	JfrStacks stacks;
	JfrLabels labels;
	JfrSettings settings;
	JfrFirstSamples firsts;
	StringInfo state;
	int64 end_nanos;	  /* of the chunk before */
	bool has_cpu_time;	  /* this chunk has jdk.CPUTimeSample */
	int64 cpu_time_ticks; /* the least of their periods: the others span several */
};

JfrEvents *
jfr_events_create(Slice contexts, int64 period)
{
	JfrEvents *events = palloc0(sizeof(JfrEvents));

	events->shared = builder_create(BUILDER_SUM_SAMPLES);
	events->state = makeStringInfo();
	jfr_stacks_init(&events->stacks, events->shared);
	jfr_labels_init(&events->labels, events->shared, contexts);
	jfr_settings_init(&events->settings, period);
	jfr_first_samples_init(&events->firsts);
	return events;
}

static ValueType
value_type(const char *name, const char *unit)
{
	return (ValueType){slice_from_cstring(name), slice_from_cstring(unit)};
}

static ProfileBuilder *
samples_of(JfrEvents *events, Kind kind)
{
	if (unlikely(events->samples[kind] == NULL))
	{
		MemoryContext caller = MemoryContextSwitchTo(events->shared->context);
		ProfileBuilder *builder = builder_create(BUILDER_SUM_SAMPLES);

		if (kinds[kind].count != NULL)
			builder_add_sample_type(builder, value_type(kinds[kind].count, "count"));
		builder_add_sample_type(builder, value_type(kinds[kind].amount, kinds[kind].amount_unit));
		if (kind == KIND_LIVE)
			builder->profile.header.default_type = slice_from_cstring(kinds[kind].count);
		builder->profile.header.period_type =
			value_type(kinds[kind].period, kinds[kind].period_unit);
		events->samples[kind] = builder;
		MemoryContextSwitchTo(caller);
	}
	return events->samples[kind];
}

static void
report_out_of_range(const JfrStruct *event)
{
	ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
			errmsg("the sample at byte %zu of the JFR recording is out of range",
				   jfr_offset(&event->input)));
}

static JfrSample
sample_of(JfrEvents *events, JfrChunk *chunk, const JfrStruct *event, int64 amount)
{
	bool has_class = event->type->rule->kind == KIND_LIVE;
	uint32 node = jfr_stack_of(&events->stacks, chunk, event);

	return (JfrSample){node, jfr_label_set_of(&events->labels, chunk, event, has_class),
					   Max(amount, 0)};
}

static void
add_sample(JfrEvents *events, Kind kind, JfrSample sample, int64 count)
{
	ProfileBuilder *builder = samples_of(events, kind);
	uint32 before = builder->profile.nsamples;
	int64 values[] = {count, sample.amount};

	builder_sample(builder, sample.node, sample.label_set,
				   kinds[kind].count != NULL ? values : values + 1);
	events->nsamples += builder->profile.nsamples - before;
	check_limit(events->nsamples, MAX_SAMPLES, "samples");
}

static void
add_first_samples(JfrEvents *events)
{
	JfrSample sample;

	while (jfr_release_first_sample(&events->firsts, &sample) && continue_unless_interrupted())
		add_sample(events, KIND_ALLOC_SAMPLE, sample, 1);
}

static ThreadState
state_of(JfrEvents *events, JfrChunk *chunk, const JfrStruct *event)
{
	JfrConstant *constant = jfr_constant(chunk, event, ROLE_STATE);

	if (constant == NULL)
		return THREAD_UNSTATED;
	if (constant->use != USE_STATE)
	{
		Slice name;

		resetStringInfo(events->state);
		jfr_append_text(chunk, event, ROLE_STATE, events->state);
		name = buffer_contents(events->state);
		constant->result = slice_equal(name, SLICE("STATE_DEFAULT"))	? THREAD_UNSTATED
						   : slice_equal(name, SLICE("STATE_SLEEPING")) ? THREAD_SLEEPING
																		: THREAD_AWAKE;
		constant->use = USE_STATE;
	}
	return constant->result;
}

static void
add_timed_sample(JfrEvents *events, JfrChunk *chunk, const JfrStruct *event, int64 count)
{
	JfrSettings *settings = &events->settings;
	const JfrEventRule *rule = event->type->rule;
	ThreadState state = state_of(events, chunk, event);
	int64 interval;
	int64 nanos;

	/* Before it had an event for them, async-profiler told wall samples by their state. */
	bool is_wall = rule->kind == KIND_WALL || settings->is_wall ||
				   (settings->wall_nanos != JFR_UNSTATED && state != THREAD_UNSTATED);

	/* Where two samplers saw the same CPU time, only the better one counts. */
	bool is_cpu =
		state != THREAD_SLEEPING && (!is_wall || settings->is_wall) && !events->has_cpu_time;

	if (!is_cpu && !is_wall)
		return;
	interval = jfr_sample_nanos(settings, jfr_number(event, ROLE_START_TIME), is_wall);
	if (pg_mul_s64_overflow(interval, count, &nanos))
		report_out_of_range(event);
	for (Kind kind = KIND_CPU; kind <= KIND_WALL; kind++)
		if (kind == KIND_CPU ? is_cpu : is_wall)
		{
			add_sample(events, kind, sample_of(events, chunk, event, nanos), 1);
			events->samples[kind]->profile.header.period = interval;
		}
}

/* How much passes between two of async-profiler's samples of an amount, or JFR_UNSTATED. */
static int64
sampling_interval(const JfrSettings *settings, Kind kind)
{
	switch (kind)
	{
		case KIND_NEW_TLAB:
		case KIND_OUTSIDE_TLAB:
		case KIND_LIVE:
			return settings->alloc_bytes;
		case KIND_MALLOC:
			return settings->malloc_bytes;
		case KIND_MUTEX:
		case KIND_BLOCK:
			return settings->lock_nanos;
		default:
			return JFR_UNSTATED;
	}
}

/*
 * The chance that async-profiler had of recording an event, and the amount that the
 * chance is of.  It keeps a running sum, and records the event that takes that past
 * the interval.  Before 4.0 "lock" was a threshold; such waits have a chance of 1 here.
 */
static double
chance_of(const JfrSettings *settings, const JfrStruct *event, Kind kind, int64 *amount)
{
	int64 interval = sampling_interval(settings, kind);

	/* From JDK 11 the JVM picks the objects, at random distances, and the TLAB is made up. */
	if (interval != JFR_UNSTATED && (kind == KIND_NEW_TLAB || kind == KIND_LIVE))
	{
		int64 mean = interval > 0 ? interval : DEFAULT_ALLOC_BYTES;
		int64 size = jfr_number(event, ROLE_ALLOCATION_SIZE);

		if (size > 0 && (kind == KIND_LIVE || *amount == Max(size, mean)))
		{
			*amount = size;
			return -expm1(-(double) size / (double) mean);
		}
	}
	return *amount > 0 && *amount < interval ? (double) *amount / (double) interval : 1;
}

/* One that had a chance of 1 in n stands for n. */
static void
add_measured_sample(JfrEvents *events, JfrChunk *chunk, const JfrStruct *event, int64 amount)
{
	Kind kind = event->type->rule->kind;
	double chance = chance_of(&events->settings, event, kind, &amount);
	double count = 1;

	if (chance < 1)
	{
		double estimate = rint((double) amount / chance);

		count = rint(events->fractions[kind] + 1 / chance);
		events->fractions[kind] += 1 / chance - count;
		if (!FLOAT8_FITS_IN_INT64(estimate) || !FLOAT8_FITS_IN_INT64(count))
			report_out_of_range(event);
		amount = (int64) estimate;
	}
	add_sample(events, kind, sample_of(events, chunk, event, amount), (int64) count);
}

static void
add_allocation_sample(JfrEvents *events, JfrChunk *chunk, const JfrStruct *event, int64 weight)
{
	JfrSample sample = sample_of(events, chunk, event, weight);

	if (!jfr_hold_first_sample(&events->firsts, chunk, event, &sample))
		add_sample(events, KIND_ALLOC_SAMPLE, sample, 1);
}

static void
add_event(JfrEvents *events, JfrChunk *chunk, const JfrStruct *event)
{
	const JfrEventRule *rule = event->type->rule;
	int64 number = 0;

	if (rule->field != ROLE_NONE)
	{
		if (!jfr_has(event, rule->field))
			jfr_fail(jfr_offset(&event->input), psprintf("\"%s\" lacks its amount", rule->name));
		number = jfr_number(event, rule->field);
	}
	switch (rule->worth)
	{
		case WORTH_INTERVAL:
			add_timed_sample(events, chunk, event, 1);
			break;
		case WORTH_WALL_INTERVALS:
			add_timed_sample(events, chunk, event, number);
			break;
		case WORTH_LOST_SAMPLES:
			if (pg_mul_s64_overflow(number, events->cpu_time_ticks, &number))
				report_out_of_range(event);
			if (number > 0)
				add_measured_sample(events, chunk, event, jfr_ticks_to_nanos(chunk, number));
			break;
		case WORTH_TICKS:
			add_measured_sample(events, chunk, event, jfr_ticks_to_nanos(chunk, number));
			break;
		case WORTH_BYTES:
			add_measured_sample(events, chunk, event, number);
			break;
		case WORTH_WEIGHT:
			add_allocation_sample(events, chunk, event, number);
			break;
		case WORTH_NOTHING:
			jfr_note_thread_start(&events->firsts, chunk, event);
			break;
	}
}

/* An event that is enabled has a profile even if it never occurs, which says that none did. */
static void
note_enabled(JfrEvents *events, const JfrType *type)
{
	const JfrEventRule *rule = type != NULL ? type->rule : NULL;

	if (rule != NULL && rule->worth != WORTH_NOTHING && rule->worth != WORTH_LOST_SAMPLES)
		samples_of(events, rule->kind);
}

/* async-profiler does not say "enabled" of these. */
static void
note_enabled_samplers(JfrEvents *events)
{
	const JfrSettings *settings = &events->settings;

	if (settings->is_wall || settings->wall_nanos != JFR_UNSTATED)
		samples_of(events, KIND_WALL);
	if (settings->malloc_bytes != JFR_UNSTATED)
		samples_of(events, KIND_MALLOC);
	if (settings->keeps_live_objects)
		samples_of(events, KIND_LIVE);
}

static void
note_cpu_time(JfrEvents *events, JfrInput *body, const JfrType *type)
{
	JfrStruct event;
	int64 ticks;

	jfr_read_struct(body, type, &event);
	ticks = jfr_number(&event, ROLE_SAMPLING_PERIOD);
	if (ticks > 0 && (events->cpu_time_ticks == 0 || ticks < events->cpu_time_ticks))
		events->cpu_time_ticks = ticks;
	events->has_cpu_time = true;
}

/* Finds what events depend on, which may come after them. */
static void
survey_chunk(JfrEvents *events, JfrChunk *chunk)
{
	const JfrType *setting_type = jfr_type_named(&chunk->metadata, "jdk.ActiveSetting");
	const JfrType *cpu_time_type = jfr_type_named(&chunk->metadata, "jdk.CPUTimeSample");
	JfrInput records = chunk->records;
	JfrInput with_settings = {0}; /* from the first to the last */
	JfrInput body;
	JfrStruct setting;

	events->has_cpu_time = false;
	events->cpu_time_ticks = 0;
	while (cursor_remaining(&records.cursor) > 0 && continue_unless_interrupted())
	{
		const uint8 *start = records.cursor.next;
		uint64 id = jfr_next_record(&records, &body);
		const JfrType *type = jfr_type(&chunk->metadata, id);

		if (id == JFR_CHECKPOINT_ID)
			jfr_index_checkpoint(chunk, &body);
		else if (id == JFR_METADATA_ID || type == NULL)
			continue;
		else if (type == cpu_time_type)
			note_cpu_time(events, &body, type);
		else if (type == setting_type)
		{
			if (with_settings.file == NULL)
				with_settings = (JfrInput){{start}, records.file, records.is_compressed};
			with_settings.cursor.end = records.cursor.next;
		}
	}

	/* Their strings may be constants. */
	while (with_settings.cursor.next != with_settings.cursor.end && continue_unless_interrupted())
	{
		uint64 id = jfr_next_record(&with_settings, &body);

		if (id <= JFR_CHECKPOINT_ID || jfr_type(&chunk->metadata, id) != setting_type)
			continue;
		jfr_read_struct(&body, setting_type, &setting);
		note_enabled(events, jfr_note_setting(&events->settings, chunk, &setting));
	}
	jfr_settle_settings(&events->settings);
	note_enabled_samplers(events);
}

void
jfr_events_add_chunk(JfrEvents *events, JfrChunk *chunk)
{
	JfrInput records = chunk->records;

	for (size_t i = 0; i < lengthof(rules); i++)
	{
		JfrType *type = jfr_type_named(&chunk->metadata, rules[i].name);

		if (type != NULL)
			type->rule = &rules[i];
	}
	survey_chunk(events, chunk);

	/* What follows a gap is another recording, whose threads have another past. */
	if (llabs(chunk->start_nanos - events->end_nanos) > MAX_SEAM_NANOS)
		add_first_samples(events);
	events->end_nanos = chunk->start_nanos + chunk->duration_nanos;

	while (cursor_remaining(&records.cursor) > 0 && continue_unless_interrupted())
	{
		JfrInput body;
		uint64 id = jfr_next_record(&records, &body);
		const JfrType *type = jfr_type(&chunk->metadata, id);
		JfrStruct event;

		if (id <= JFR_CHECKPOINT_ID || type == NULL || type->rule == NULL)
			continue;

		/* Integers are read faster where they cannot run out, so check its end afterwards. */
		body.cursor.end = records.cursor.end;
		jfr_read_struct(&body, type, &event);
		if (body.cursor.next > records.cursor.next)
			jfr_fail(jfr_offset(&event.input), "an event is longer than its record");
		add_event(events, chunk, &event);
	}
}

/* What no sample reaches is left out when it is stored. */
static StoredProfile *
store_kind(JfrEvents *events, Kind kind)
{
	const Profile *own = builder_result(events->samples[kind]);
	Profile *profile = builder_result(events->shared);

	profile->header = own->header;
	profile->nsamples = own->nsamples;
	profile->sample_nodes = own->sample_nodes;
	profile->sample_label_sets = own->sample_label_sets;
	memcpy(profile->values, own->values, sizeof(profile->values));
	return profile_store(profile);
}

void
jfr_events_finish(JfrEvents *events, int64 time_nanos, int64 duration_nanos, Imported *imported)
{
	add_first_samples(events);
	for (Kind kind = 0; kind < KINDS; kind++)
	{
		FileLabel labels[] = {{TYPE_LABEL, slice_from_cstring(kinds[kind].name)},
							  {SLICE("jfr_event"), buffer_contents(events->settings.event)}};
		MemoryContext scratch;
		MemoryContext caller;

		if (events->samples[kind] == NULL)
			continue;
		events->samples[kind]->profile.header.time_nanos = time_nanos;
		events->samples[kind]->profile.header.duration_nanos = duration_nanos;

		scratch =
			AllocSetContextCreate(CurrentMemoryContext, "JFR profile", ALLOCSET_DEFAULT_SIZES);
		caller = MemoryContextSwitchTo(scratch);
		imported_add(imported, store_kind(events, kind), labels, lengthof(labels));
		MemoryContextSwitchTo(caller);
		MemoryContextDelete(scratch);
	}
}
