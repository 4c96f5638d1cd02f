/*
 * events.c
 *	  Which events count, for how much, and in which profile.  The names are Pyroscope's.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/writer.h"
#include "format/jfr/events.h"
#include "format/jfr/labels.h"
#include "format/jfr/settings.h"
#include "format/jfr/stacks.h"
#include "utils/memutils.h"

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

/* A profile has a column for its count, for its amount, or for both. */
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
	{"memory", "live", NULL, NULL, "objects", "count"},
	{"mutex", "contentions", "delay", "nanoseconds", "mutex", "count"},
	{"block", "contentions", "delay", "nanoseconds", "block", "count"},
};

typedef enum Worth
{
	WORTH_INTERVAL,		  /* as the settings say */
	WORTH_WALL_INTERVALS, /* so many of them as its field says */
	WORTH_TICKS,
	WORTH_FIELD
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
	{"profiler.WallClockSample", KIND_WALL, WORTH_WALL_INTERVALS, ROLE_SAMPLES},
	{"jdk.ObjectAllocationInNewTLAB", KIND_NEW_TLAB, WORTH_FIELD, ROLE_TLAB_SIZE},
	{"jdk.ObjectAllocationOutsideTLAB", KIND_OUTSIDE_TLAB, WORTH_FIELD, ROLE_ALLOCATION_SIZE},
	{"jdk.ObjectAllocationSample", KIND_ALLOC_SAMPLE, WORTH_FIELD, ROLE_WEIGHT},
	{"profiler.Malloc", KIND_MALLOC, WORTH_FIELD, ROLE_SIZE},
	{"profiler.LiveObject", KIND_LIVE, WORTH_FIELD, ROLE_NONE},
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
	ProfileBuilder *samples[KINDS]; /* only samples, which refer to those; NULL if there are none */
	uint32 nsamples;
	JfrStacks stacks;
	JfrLabels labels;
	JfrSettings settings;
	StringInfo state;
	bool has_cpu_time; /* this chunk has jdk.CPUTimeSample */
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
		if (kinds[kind].amount != NULL)
			builder_add_sample_type(builder,
									value_type(kinds[kind].amount, kinds[kind].amount_unit));
		builder->profile.header.period_type =
			value_type(kinds[kind].period, kinds[kind].period_unit);
		events->samples[kind] = builder;
		MemoryContextSwitchTo(caller);
	}
	return events->samples[kind];
}

static void
add_sample(JfrEvents *events, JfrChunk *chunk, const JfrStruct *event, Kind kind, int64 amount)
{
	ProfileBuilder *builder = samples_of(events, kind);
	uint32 node = jfr_stack_of(&events->stacks, chunk, event);
	uint32 label_set = jfr_label_set_of(&events->labels, chunk, event);
	uint32 before = builder->profile.nsamples;
	int64 values[] = {1, Max(amount, 0)};

	builder_sample(builder, node, label_set, kinds[kind].count != NULL ? values : values + 1);
	events->nsamples += builder->profile.nsamples - before;
	check_limit(events->nsamples, MAX_SAMPLES, "samples");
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
add_timed_sample(JfrEvents *events, JfrChunk *chunk, const JfrStruct *event)
{
	JfrSettings *settings = &events->settings;
	const JfrEventRule *rule = event->type->rule;
	ThreadState state = state_of(events, chunk, event);
	int64 count = rule->worth == WORTH_INTERVAL ? 1 : jfr_number(event, rule->field);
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
		ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
				errmsg("the sample at byte %zu of the JFR recording is out of range",
					   jfr_offset(&event->input)));
	for (Kind kind = KIND_CPU; kind <= KIND_WALL; kind++)
		if (kind == KIND_CPU ? is_cpu : is_wall)
		{
			add_sample(events, chunk, event, kind, nanos);
			events->samples[kind]->profile.header.period = interval;
		}
}

static void
add_event(JfrEvents *events, JfrChunk *chunk, const JfrStruct *event)
{
	const JfrEventRule *rule = event->type->rule;

	if (rule->field != ROLE_NONE && !jfr_has(event, rule->field))
		jfr_fail(jfr_offset(&event->input), psprintf("\"%s\" lacks its amount", rule->name));
	if (rule->worth == WORTH_FIELD)
		add_sample(events, chunk, event, rule->kind, jfr_number(event, rule->field));
	else if (rule->worth == WORTH_TICKS)
		add_sample(events, chunk, event, rule->kind,
				   jfr_ticks_to_nanos(chunk, jfr_number(event, rule->field)));
	else
		add_timed_sample(events, chunk, event);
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
			events->has_cpu_time = true;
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
		jfr_note_setting(&events->settings, chunk, &setting);
	}
	jfr_settle_settings(&events->settings);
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
