/*
 * presence.c
 *	  When the sources of a fleet were there.
 *
 * Looking backward is looking forward in a mirror, so all but presence_shares
 * knows only the one direction.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/sort.h"
#include "datatype/timestamp.h"
#include "ops/presence.h"

/* A gap is judged against so many around it, itself among them. */
#define NEARBY_GAPS 7

/* So many gaps that agree are sure to be usual, so joining them loses nothing. */
#define MIN_EVEN_GAPS (NEARBY_GAPS / 2 + 1)

/* A gap of more than so many usual intervals ends a stay, if it is longer than a minute. */
#define LONGEST_GAP 4

/* Snapshots closer than this are of one moment, and say nothing of the interval. */
#define ONE_MOMENT USECS_PER_SEC

/* Stands for an open end; no sum or difference of such times overflows. */
#define FOREVER (PG_INT64_MAX / 16)

typedef struct Span
{
	int64 since;
	int64 until;
} Span;

/* An unbroken presence.  From "last" on, it is the tail for which the last snapshot stands. */
typedef struct Stay
{
	int64 since;
	int64 last;
	int64 until;
	int64 interval;
} Stay;

typedef struct Stays
{
	Stay *items;
	uint32 count;
} Stays;

static int64
bounded(int64 time)
{
	return Max(-FOREVER, Min(time, FOREVER));
}

static uint64
time_key(int64 time)
{
	return time + FOREVER;
}

static int64
pace(const Run *run)
{
	return (run->last - run->first) / (run->snapshots - 1);
}

static bool
are_alike(int64 a, int64 b)
{
	return a <= 2 * b && b <= 2 * a;
}

static bool
keeps_pace(const Run *run, const Run *next)
{
	int64 gap = next->first - run->last;
	int64 usual = run->snapshots > 1 ? pace(run) : gap;

	return are_alike(gap, usual) && (next->snapshots == 1 || are_alike(pace(next), usual));
}

static void
absorb(Run *run, const Run *next)
{
	run->last = Max(run->last, next->last);
	run->snapshots = run->first == run->last ? 1 : bounded(run->snapshots + next->snapshots);
}

/* A late snapshot lies within a run, and only makes it denser. */
static uint32
sort_without_overlaps(Run *runs, uint32 count)
{
	Run *unsorted = array_copy(Run, runs, count);
	SortItem *order = array_new(SortItem, count);
	uint32 kept = 0;

	foreach_index(i, count)
	{
		Run *run = &unsorted[i];

		run->first = bounded(run->first);
		run->last = Max(run->first, bounded(run->last));
		run->snapshots = run->first == run->last ? 1 : Max(2, bounded(run->snapshots));
		order[i] = (SortItem){time_key(run->first), i};
	}
	sort_items(order, count, NULL, NULL);
	foreach_index(i, count)
	{
		const Run *run = &unsorted[order[i].index];

		if (kept > 0 && run->first <= runs[kept - 1].last)
			absorb(&runs[kept - 1], run);
		else
			runs[kept++] = *run;
	}
	pfree(unsorted);
	pfree(order);
	return kept;
}

uint32
runs_join(Run *runs, uint32 count)
{
	uint32 kept = 0;

	count = sort_without_overlaps(runs, count);
	for (uint32 first = 0; first < count && continue_unless_interrupted();)
	{
		Run joined = runs[first];
		uint32 next = first + 1;

		while (next < count && keeps_pace(&joined, &runs[next]))
			absorb(&joined, &runs[next++]);
		if (joined.snapshots > MIN_EVEN_GAPS)
		{
			runs[kept++] = joined;
			first = next;
		}
		else
			runs[kept++] = runs[first++];
	}
	return kept;
}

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
			note_gap(&gaps, pace(&runs[i]), runs[i].snapshots - 1);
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
					 bounded(source->duration)};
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

/* How long the last snapshot of a run would stand, and the longest gap after it that is no absence.
 */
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
find_stays(const History *history, int64 others_interval)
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

static Stays *
stays_of(const SourceRuns *sources, uint32 count, bool backward)
{
	History *histories = array_new(History, count);
	Stays *stays = array_new(Stays, count);
	int64 interval;

	foreach_index(i, count)
		histories[i] = history_of(&sources[i], backward);
	interval = fleet_interval(histories, count);
	foreach_index(i, count)
		stays[i] = find_stays(&histories[i], interval);
	return stays;
}

SourceRuns *
presence_as_solid_runs(const SourceRuns *sources, uint32 nsources)
{
	const Stays *stays = stays_of(sources, nsources, false);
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

/* The stays that overlap a span. */
static Stays
stays_within(Stays stays, Span span)
{
	uint32 low = 0;
	uint32 end;

	for (uint32 high = stays.count; low < high;)
	{
		uint32 middle = low + (high - low) / 2;

		if (stays.items[middle].until <= span.since)
			low = middle + 1;
		else
			high = middle;
	}
	for (end = low; end < stays.count && stays.items[end].since < span.until; end++)
		CHECK_FOR_INTERRUPTS();
	return (Stays){stays.items + low, end - low};
}

/* The tails of all stays, to be passed in the order of their starts. */
typedef struct Tails
{
	Span *items;
	SortItem *order;
	uint32 count;
	uint32 passed;
	int64 reach; /* how far those that have been passed go */
} Tails;

static Tails
list_tails(const Stays *stays, uint32 nsources)
{
	Tails tails = {.reach = -FOREVER};
	size_t count = 0;

	foreach_index(source, nsources)
		count += stays[source].count;
	tails.items = array_new(Span, count);
	tails.order = array_new(SortItem, count);
	foreach_index(source, nsources)
		foreach_index(i, stays[source].count)
		{
			const Stay *stay = &stays[source].items[i];

			tails.items[tails.count] = (Span){stay->last, stay->until};
			tails.order[tails.count] = (SortItem){time_key(stay->last), tails.count};
			tails.count++;
		}
	sort_items(tails.order, tails.count, NULL, NULL);
	return tails;
}

/* How far the tails go that start before a time.  The times must not fall. */
static int64
tails_reach(Tails *tails, int64 time)
{
	for (; tails->passed < tails->count; tails->passed++)
	{
		const Span *tail = &tails->items[tails->order[tails->passed].index];

		if (tail->since >= time)
			break;
		tails->reach = Max(tails->reach, tail->until);
	}
	return tails->reach;
}

/*
 * A pod that is replaced just after a step starts has no snapshot in it, so the
 * step cannot count it, and its successor is not there yet.  Leaving that
 * moment out keeps a rolling deploy from showing as a dip.
 */
static Span
after_handover(Span step, const Stays *visitors, uint32 count, int64 unseen_until)
{
	int64 last_arrival = step.since;

	foreach_index(i, count)
	{
		const Stay *stay = visitors[i].items;

		if (visitors[i].count > 0 && stay->since <= step.since + stay->interval)
			last_arrival = Max(last_arrival, stay->since);
	}
	return (Span){Max(step.since, Min(last_arrival, unseen_until)), step.until};
}

static int64
length_within(const Stay *stay, Span span)
{
	return Max(Min(stay->until, span.until) - Max(stay->since, span.since), 0);
}

/* The time in a span for which any of the visitors is present. */
static int64
joint_length(const Stays *visitors, uint32 count, Span span)
{
	size_t total = 0;
	const Stay **stays;
	SortItem *order;
	uint32 nstays = 0;
	int64 length = 0;

	foreach_index(i, count)
		total += visitors[i].count;
	stays = array_new(const Stay *, total);
	order = array_new(SortItem, total);
	foreach_index(i, count)
		foreach_index(j, visitors[i].count)
		{
			stays[nstays] = &visitors[i].items[j];
			order[nstays] = (SortItem){time_key(stays[nstays]->since), nstays};
			nstays++;
		}
	sort_items(order, nstays, NULL, NULL);
	foreach_index(i, nstays)
	{
		const Stay *stay = stays[order[i].index];

		length += length_within(stay, span);
		span.since = Max(span.since, stay->until);
	}
	pfree(stays);
	pfree(order);
	return length;
}

/* A delta at the very start of a step stands for none of it; alone, it still counts. */
static double
share_of(Stays visitor, Span span, int64 joint)
{
	int64 own = 0;

	foreach_index(i, visitor.count)
		own += length_within(&visitor.items[i], span);
	return joint > 0 ? (double) own / (double) joint : 1;
}

static int
compare_source_ids(const void *id, const void *source)
{
	return compare_lengths(id, &((const SourceRuns *) source)->source);
}

static Span
step_of(const Visit *visit, bool backward)
{
	Span step = {bounded(visit->since), bounded(visit->until)};

	return backward ? (Span){-step.until, -step.since} : step;
}

double *
presence_shares(const SourceRuns *sources, uint32 nsources, const Visit *visits, uint32 nvisits,
				bool backward)
{
	const Stays *stays = stays_of(sources, nsources, backward);
	Stays *visitors = array_zeroed(Stays, nvisits);
	SortItem *order = array_new(SortItem, nvisits);
	double *shares = array_new(double, nvisits);
	Tails tails = list_tails(stays, nsources);

	foreach_index(i, nvisits)
		order[i] = (SortItem){time_key(step_of(&visits[i], backward).since), i};
	sort_items(order, nvisits, NULL, NULL);

	for (uint32 first = 0, end = 0; first < nvisits; first = end)
	{
		Span step = step_of(&visits[order[first].index], backward);
		int64 joint;

		for (; end < nvisits && order[end].key == order[first].key; end++)
		{
			const SourceRuns *source = bsearch(&visits[order[end].index].source, sources, nsources,
											   sizeof(SourceRuns), compare_source_ids);

			if (source != NULL)
				visitors[end] = stays_within(stays[source - sources], step);
		}

		/* In the mirror, a snapshot right on this edge is another step's. */
		step = after_handover(step, visitors + first, end - first,
							  tails_reach(&tails, step.since + backward));
		joint = joint_length(visitors + first, end - first, step);
		for (uint32 i = first; i < end; i++)
			shares[order[i].index] = share_of(visitors[i], step, joint);
	}
	return shares;
}
