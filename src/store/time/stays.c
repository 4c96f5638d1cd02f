/*
 * stays.c
 *	  Judging which gaps between a source's snapshots are absences.
 *
 * Looking backward is looking forward in a mirror, so most of this knows only
 * the one direction.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/sort.h"
#include "datatype/timestamp.h"
#include "store/time/stays.h"

/* A gap of more than so many usual intervals ends a stay, if it is longer than a minute. */
#define LONGEST_GAP 4

/* Snapshots closer than this are of one moment, and say nothing of the interval. */
#define ONE_MOMENT USECS_PER_SEC

/* The gaps between a source's snapshots, in order, but only as many of a run's as can matter. */
typedef struct Gaps
{
	int64 *items;
	uint32 count;
	uint32 *after_run; /* where the gap that follows each run is, or would be */
} Gaps;

static void
note_gap(Gaps *gaps, int64 gap, int64 times)
{
	for (times = Min(times, NEARBY_GAPS); times > 0 && gap >= ONE_MOMENT; times--)
		gaps->items[gaps->count++] = gap;
}

static Gaps
list_gaps(const Run *runs, uint32 nruns)
{
	Gaps gaps = {array_new(int64, (size_t) nruns * (NEARBY_GAPS + 1)), 0, array_new(uint32, nruns)};

	foreach_index(i, nruns)
	{
		if (runs[i].snapshots >= SOLID_RUN)
		{
			gaps.after_run[i] = gaps.count;
			continue;
		}
		if (runs[i].snapshots > 1)
			note_gap(&gaps, run_pace(&runs[i]), runs[i].snapshots - 1);
		gaps.after_run[i] = gaps.count;
		if (i + 1 < nruns)
			note_gap(&gaps, runs[i + 1].first - runs[i].last, 1);
	}
	return gaps;
}

static int
compare_lengths(const void *a, const void *b)
{
	RETURN_IF_ORDERED(*(const int64 *) a, *(const int64 *) b);
	return 0;
}

/*
 * The third longest of seven.  The median would do for one sender, but two or
 * three with the same labels leave as many short gaps between the long ones.
 */
static int64
usual_interval(const Gaps *gaps, uint32 place)
{
	uint32 count = Min(gaps->count, NEARBY_GAPS);
	uint32 first = Min(place - Min(place, NEARBY_GAPS / 2), gaps->count - count);
	int64 nearby[NEARBY_GAPS];

	memcpy(nearby, gaps->items + first, sizeof(int64) * count);
	qsort(nearby, count, sizeof(int64), compare_lengths);
	return nearby[(count - 1) * 2 / 3];
}

/* A source's runs, facing forward. */
typedef struct History
{
	Run *runs;
	uint32 nruns;
	Gaps gaps;
	int64 duration;
} History;

static History
history_of(const SourceRuns *source, bool backward)
{
	Run *runs = array_copy(Run, source->runs, source->nruns);

	if (backward)
		foreach_index(i, source->nruns)
		{
			const Run *mirrored = &source->runs[source->nruns - 1 - i];

			runs[i] = (Run){-mirrored->last, -mirrored->first, mirrored->snapshots};
		}
	return (History){runs, source->nruns, list_gaps(runs, source->nruns),
					 time_bounded(source->duration)};
}

/* The median interval of the sources that have one; 0 if none has. */
static int64
fleet_interval(const History *histories, uint32 count)
{
	int64 *intervals = array_new(int64, count);
	uint32 known = 0;

	foreach_index(i, count)
		if (histories[i].gaps.count > 1)
			intervals[known++] = usual_interval(&histories[i].gaps, 0);
	qsort(intervals, known, sizeof(int64), compare_lengths);
	return known > 0 ? intervals[known / 2] : 0;
}

/* How long a run's last snapshot stands, and the longest gap after it that is no absence. */
typedef struct Patience
{
	int64 interval;
	int64 longest_gap;
} Patience;

/* One gap alone might as well be an absence, so the other sources are asked. */
static Patience
patience_after(const History *history, uint32 run, int64 others_interval)
{
	const Gaps *gaps = &history->gaps;
	int64 interval = history->duration > 0 ? history->duration : USECS_PER_MINUTE;

	if (gaps->count == 1 && others_interval == 0)
		return (Patience){Min(gaps->items[0], Max(interval, USECS_PER_MINUTE)), FOREVER};
	if (gaps->count > 1 || (gaps->count == 1 && gaps->items[0] <= LONGEST_GAP * others_interval))
		interval = usual_interval(gaps, gaps->after_run[run]);
	return (Patience){interval, Max(LONGEST_GAP * interval, USECS_PER_MINUTE)};
}

static Stays
stays_of_history(const History *history, int64 others_interval)
{
	const Run *runs = history->runs;
	Stays stays = {array_new(Stay, history->nruns), 0};
	uint32 first = 0;

	foreach_index(i, history->nruns)
	{
		Patience patience = runs[i].snapshots >= SOLID_RUN
								? (Patience){0, 0}
								: patience_after(history, i, others_interval);
		int64 last = runs[i].last;

		if (i + 1 < history->nruns && runs[i + 1].first - last <= patience.longest_gap)
			continue;
		stays.items[stays.count++] =
			(Stay){runs[first].first, last, last + patience.interval, patience.interval};
		first = i + 1;
	}
	return stays;
}

Stays *
stays_find(const SourceRuns *sources, uint32 count, bool backward)
{
	History *histories = array_new(History, count);
	Stays *stays = array_new(Stays, count);
	int64 interval;

	foreach_index(i, count)
		histories[i] = history_of(&sources[i], backward);
	interval = fleet_interval(histories, count);
	foreach_index(i, count)
		stays[i] = stays_of_history(&histories[i], interval);
	return stays;
}

SourceRuns *
stays_as_solid_runs(const SourceRuns *sources, uint32 nsources)
{
	const Stays *stays = stays_find(sources, nsources, false);
	SourceRuns *solid = array_copy(SourceRuns, sources, nsources);

	foreach_index(source, nsources)
	{
		solid[source].nruns = stays[source].count;
		solid[source].runs = array_new(Run, stays[source].count);
		foreach_index(i, stays[source].count)
			solid[source].runs[i] =
				(Run){stays[source].items[i].since, stays[source].items[i].until, SOLID_RUN};
	}
	return solid;
}
