/*
 * settings.c
 *	  The intervals between samples, and which events are enabled.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/meaning.h"
#include "format/jfr/settings.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

#define MAX_INTERVALS 65536U

/* async-profiler's.  The first is also what Pyroscope assumes. */
#define DEFAULT_CPU_NANOS 10000000
#define DEFAULT_WALL_NANOS 50000000

static const char *const timed_events[] = {"", "cpu", "cpu-clock", "itimer", "ctimer", "wall"};

static void
forget_settings(JfrSettings *settings)
{
	settings->are_inherited = settings->is_wall = settings->keeps_live_objects = false;
	settings->is_timed = true;
	settings->wall_nanos = settings->lock_nanos = JFR_UNSTATED;
	settings->alloc_bytes = settings->malloc_bytes = JFR_UNSTATED;
	settings->nintervals = 0;
}

void
jfr_settings_init(JfrSettings *settings, int64 period)
{
	*settings = (JfrSettings){
		.period = period,
		.event = makeStringInfo(),
		.name = makeStringInfo(),
		.value = makeStringInfo(),
		.context = CurrentMemoryContext,
	};
	forget_settings(settings);
}

static Slice
text_of(JfrChunk *chunk, const JfrStruct *setting, JfrRole role, StringInfo buffer)
{
	resetStringInfo(buffer);
	jfr_append_text(chunk, setting, role, buffer);
	return buffer_contents(buffer);
}

static int64
parse_bytes(Slice text)
{
	int64 bytes;

	return parse_signed(text, &bytes) && bytes >= 0 ? bytes : JFR_UNSTATED;
}

/* "20 ms", "20ms" or "20000000".  JFR_UNSTATED for anything else, such as "everyChunk". */
static int64
parse_nanos(Slice text)
{
	Slice digits = slice_take_digits(&text);
	Slice unit = slice_trim(text);
	int64 scale = unit.len == 0 ? 1 : unit_nanoseconds(unit);
	int64 nanos;

	if (scale == 0 || !parse_signed(digits, &nanos) || pg_mul_s64_overflow(nanos, scale, &nanos))
		return JFR_UNSTATED;
	return nanos;
}

static void
note_event(JfrSettings *settings, Slice event)
{
	resetStringInfo(settings->event);
	put_bytes(settings->event, event);
	settings->is_wall = slice_equal(event, SLICE("wall"));
	settings->is_timed = false;
	for (size_t i = 0; i < lengthof(timed_events); i++)
		settings->is_timed |= slice_equal(event, slice_from_cstring(timed_events[i]));
}

static void
note_interval(JfrSettings *settings, int64 since, int64 nanos)
{
	uint32 count = settings->nintervals;

	check_limit(count + 1, MAX_INTERVALS, "settings of the interval in one JFR chunk");
	array_reserve(settings->context, settings->intervals, settings->capacity, count + 1);
	settings->intervals[settings->nintervals++] = (JfrInterval){since, nanos, count};
}

static void
note_sampler_setting(JfrSettings *settings, Slice name, int64 nanos, int64 since)
{
	if (slice_equal(name, SLICE("wall")))
		settings->wall_nanos = nanos;
	else if (slice_equal(name, SLICE("interval")) ||
			 (slice_equal(name, SLICE("period")) && nanos > 0))
		note_interval(settings, since, nanos);
}

const JfrType *
jfr_note_setting(JfrSettings *settings, JfrChunk *chunk, const JfrStruct *setting)
{
	const JfrType *subject = jfr_type(&chunk->metadata, jfr_number(setting, ROLE_ID));
	Slice name = text_of(chunk, setting, ROLE_NAME, settings->name);
	Slice value = text_of(chunk, setting, ROLE_VALUE, settings->value);

	/* Chunks of both kinds may share a file, and one's settings say nothing of the other's. */
	if (settings->are_inherited)
		forget_settings(settings);

	if (slice_equal(name, SLICE("enabled")))
		return slice_equal(value, SLICE("true")) ? subject : NULL;
	if (slice_equal(name, SLICE("event")))
		note_event(settings, value);
	else if (slice_equal(name, SLICE("alloc")))
		settings->alloc_bytes = parse_bytes(value);
	else if (slice_equal(name, SLICE("live")))
		settings->keeps_live_objects = slice_equal(value, SLICE("true"));
	else if (slice_equal(name, SLICE("lock")))
		settings->lock_nanos = parse_nanos(value);
	else if (slice_equal(name, SLICE("nativemem")))
		settings->malloc_bytes = parse_bytes(value);
	else if (subject != NULL && slice_equal(subject->name, SLICE("jdk.ExecutionSample")))
		note_sampler_setting(settings, name, parse_nanos(value),
							 jfr_number(setting, ROLE_START_TIME));
	return NULL;
}

static int
compare_intervals(const void *first, const void *second)
{
	const JfrInterval *a = first;
	const JfrInterval *b = second;

	if (a->since != b->since)
		return a->since < b->since ? -1 : 1;
	return (a->order > b->order) - (a->order < b->order);
}

void
jfr_settle_settings(JfrSettings *settings)
{
	if (!settings->are_inherited && settings->nintervals > 1)
		qsort(settings->intervals, settings->nintervals, sizeof(JfrInterval), compare_intervals);
	settings->are_inherited = true;
}

/* The last that was stated by then, or else the first. */
static int64
interval_at(const JfrSettings *settings, int64 ticks)
{
	uint32 low = 0;

	if (settings->nintervals == 0 || !settings->is_timed)
		return JFR_UNSTATED;
	for (uint32 high = settings->nintervals; high - low > 1;)
	{
		uint32 middle = (low + high) / 2;

		if (settings->intervals[middle].since <= ticks)
			low = middle;
		else
			high = middle;
	}
	return settings->intervals[low].nanos;
}

int64
jfr_sample_nanos(JfrSettings *settings, int64 ticks, bool is_wall)
{
	int64 nanos = settings->wall_nanos;

	/* A wall clock beside the event has nothing to do with the event's period. */
	if (!is_wall || nanos == JFR_UNSTATED)
		nanos = settings->period > 0 ? settings->period : interval_at(settings, ticks);
	if (likely(nanos > 0))
		return nanos;
	if (nanos == 0)
		return is_wall ? DEFAULT_WALL_NANOS : DEFAULT_CPU_NANOS;

	if (!settings->has_warned)
		ereport(WARNING, errmsg("JFR recording does not state the time between its samples"),
				errdetail("Each was taken to be worth %d ms.", DEFAULT_CPU_NANOS / 1000000),
				errhint("Record the event jdk.ActiveSetting, or pass a period to pprof_from_jfr."));
	settings->has_warned = true;
	return DEFAULT_CPU_NANOS;
}
