/*
 * extents.c
 *	  Judging the gaps of each track.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/sort.h"
#include "store/time/extents.h"
#include "store/time/tracks.h"

/* A gap of more than so many usual intervals is an absence, if it is longer than a minute. */
#define LONGEST_GAP 4

/* One gap alone might as well be an absence, and is taken for the interval only up to this. */
#define LONGEST_LONE_GAP (15 * USECS_PER_MINUTE)

/* A job that runs for 30 seconds each night must not be billed for the day. */
#define LONGEST_BILLED_GAP (15 * USECS_PER_MINUTE)

/* A track is overdue after so many intervals, and at least a minute. */
#define OVERDUE_INTERVALS 2

/* A track whose gaps are idle is expected to go on only after so many windows with none between. */
#define MIN_BUSY_GAPS 3

/* The gaps between a track's stamps, in order, but only as many of a segment's as can matter. */
typedef struct Gaps
{
	int64 *items;
	uint32 count;
	uint32 *after; /* where the gap that follows each segment is, or would be */
} Gaps;

typedef struct Judge
{
	const History *history;
	Measure measure;
	int64 now;
	Segments track;
	Gaps gaps;
	Extents extents;
} Judge;

static void
note_gap(Gaps *gaps, int64 gap, int64 times)
{
	for (times = Min(times, NEARBY_GAPS); times > 0 && gap >= ONE_MOMENT; times--)
		gaps->items[gaps->count++] = gap;
}

static void
start_track(Judge *judge, Segments track)
{
	size_t room = 0;
	Gaps *gaps = &judge->gaps;

	foreach_index(i, track.count)
		room += Min(track.items[i].count, NEARBY_GAPS + 1);
	judge->track = track;
	*gaps = (Gaps){array_new(int64, room), 0, array_new(uint32, track.count)};
	foreach_index(i, track.count)
	{
		const Segment *segment = &track.items[i];

		if (segment->count > 1)
			note_gap(gaps, segment_pace(segment), segment->count - 1);
		gaps->after[i] = gaps->count;
		if (i + 1 < track.count)
			note_gap(gaps, segment[1].first - segment->last, 1);
	}
}

/* The gaps around the one that follows a segment, shortest first. */
static uint32
nearby_gaps(const Gaps *gaps, uint32 segment, int64 *nearby)
{
	uint32 place = gaps->after[segment];
	uint32 count = Min(gaps->count, NEARBY_GAPS);
	const int64 *first =
		gaps->items + Min(place - Min(place, NEARBY_GAPS / 2), gaps->count - count);

	for (uint32 i = 0; i < count; i++)
	{
		uint32 j = i;

		for (; j > 0 && nearby[j - 1] > first[i]; j--)
			nearby[j] = nearby[j - 1];
		nearby[j] = first[i];
	}
	return count;
}

/*
 * The third longest of seven gaps.  The median would do for one process, but two
 * or three that cannot be told apart leave as many short gaps between the long ones.
 */
static int64
usual_interval(const Judge *judge, uint32 segment)
{
	const Run *run = judge->track.items[segment].runs;
	int64 duration = run->profiled / run->snapshots;
	int64 nearby[NEARBY_GAPS];
	uint32 count = nearby_gaps(&judge->gaps, segment, nearby);

	if (count > 1 || (count == 1 && nearby[0] <= Max(LONGEST_LONE_GAP, LONGEST_GAP * duration)))
		return nearby[(count - 1) * 2 / 3];
	return duration > 0 ? duration : USECS_PER_MINUTE;
}

static bool
is_absence(const Judge *judge, uint32 segment, int64 gap)
{
	return gap > USECS_PER_MINUTE && gap > LONGEST_GAP * usual_interval(judge, segment);
}

static const Piece *
piece_of(const Judge *judge, const Run *run)
{
	return &judge->history->pieces[run->piece];
}

/* A round of counters with no duration covers the time since the last.  A lone one covers none. */
static void
give_windows(Judge *judge, Segments rounds)
{
	start_track(judge, rounds);
	for (uint32 i = 0; i < rounds.count && judge->gaps.count > 0; i++)
	{
		Segment *round = &rounds.items[i];
		int64 lead = i > 0 ? round->first - round[-1].last : 0;

		if (i == 0 || is_absence(judge, i - 1, lead))
			lead = usual_interval(judge, i - (i > 0));
		round->start = round->first - lead;
		round->length = round->count > 1 ? segment_pace(round) : lead;
	}
}

/* A counter stands from the start of its window, and a gauge from its stamp. */
static int64
since_of(const Judge *judge, const Segment *segment)
{
	return judge->measure == MEASURE_GAUGE ? segment->first : segment->start;
}

static bool
is_too_long_to_bill(const Judge *judge, int64 gap)
{
	return judge->measure == MEASURE_BILLED && gap > LONGEST_BILLED_GAP;
}

/* With idle gaps, a gauge that is the mean of the window after its stamp says nothing of later. */
static bool
ends_with_window(const Judge *judge, const Segment *segment)
{
	const Piece *piece = piece_of(judge, segment->runs);

	return judge->measure == MEASURE_GAUGE && piece->gaps_are_idle && piece->has_window &&
		   !piece->is_stamped_at_end && segment->length > 0;
}

static bool
has_idle_gaps(const Judge *judge, const Segment *segment)
{
	if (judge->measure == MEASURE_GAUGE)
		return ends_with_window(judge, segment);
	return piece_of(judge, segment->runs)->gaps_are_idle ||
		   (judge->measure == MEASURE_BILLED &&
			is_too_long_to_bill(judge, (segment->count > 1
											? segment_pace(segment)
											: usual_interval(judge, segment - judge->track.items)) -
										   segment->length));
}

/* Where no process is idle, its last profile before an absence stands for the usual interval. */
static int64
end_of_stay(const Judge *judge, uint32 i)
{
	const Segment *segment = &judge->track.items[i];
	int64 usual = usual_interval(judge, i);

	if (has_idle_gaps(judge, segment))
		return segment->end;
	if (judge->measure == MEASURE_GAUGE)
		return segment->last + usual;

	/* A window that was cut short ended with its process. */
	return segment->end + Max(0, usual - Max(segment->length, i > 0 ? segment[-1].length : 0));
}

/* Whether its track's next window is still to be expected. */
static bool
is_live(const Judge *judge, uint32 i)
{
	int64 silence = judge->now - judge->track.items[i].end;

	return silence > -FORECAST &&
		   silence < Max(OVERDUE_INTERVALS * usual_interval(judge, i), USECS_PER_MINUTE);
}

static bool
leaves_a_gap(const Segment *segment, int64 interval)
{
	return 2 * interval > 3 * segment->length;
}

/* Silence is no news from a process that is often idle, so its last window must not be repeated. */
static Extent
times_of_last(const Judge *judge, uint32 i)
{
	const Segment *segment = &judge->track.items[i];
	int64 since = since_of(judge, segment);
	int64 until = judge->now + FORECAST;

	if (!is_live(judge, i) || is_too_long_to_bill(judge, judge->now - segment->end))
		until = end_of_stay(judge, i);
	else if (has_idle_gaps(judge, segment) && segment->runs->profiled > 0)
	{
		int64 nearby[NEARBY_GAPS];
		uint32 count = nearby_gaps(&judge->gaps, i, nearby);

		if (count > 0 && leaves_a_gap(segment, usual_interval(judge, i)))
			return (Extent){since, segment->end, Max(segment->end, judge->now)};
		if (count < MIN_BUSY_GAPS || leaves_a_gap(segment, nearby[count - 1]))
			until = segment->end;
	}
	return (Extent){since, until, until};
}

static Extent
times_of(const Judge *judge, uint32 i)
{
	const Segment *segment = &judge->track.items[i];
	int64 since = since_of(judge, segment);
	int64 last_since =
		judge->measure == MEASURE_GAUGE ? segment->last : segment->end - segment->length;
	int64 until;

	if (i + 1 == judge->track.count)
		return times_of_last(judge, i);
	until = Max(since, since_of(judge, segment + 1));
	if (has_idle_gaps(judge, segment) && until - segment->end > segment->length / 10)
		return (Extent){since, segment->end,
						judge->measure == MEASURE_GAUGE ? segment->end : until};
	if (is_absence(judge, i, until - last_since) ||
		is_too_long_to_bill(judge, until - segment->end))
		until = Min(until, end_of_stay(judge, i));
	return (Extent){since, until, until};
}

/*
 * Above 1 where windows are usually longer than their interval, since they are then
 * those of more processes than there are tracks.  Mere jitter must not count.
 */
static double
density_of(const Judge *judge, uint32 i, int64 stood)
{
	const Segment *segment = &judge->track.items[i];
	double profiled = (double) segment->runs->profiled;

	if (has_idle_gaps(judge, segment) && segment->count > 1)
		return profiled / (double) (segment->end - segment->start);
	if (segment->length == 0 || profiled <= (double) stood)
		return 1;

	/* A gauge that is stamped at its end stands through the next window, which may be shorter. */
	stood = Max(stood, Min(segment->end, i + 1 < judge->track.count ? segment[1].start : FOREVER) -
						   segment->start);
	if (segment->count == 1)
		stood = Max(stood, usual_interval(judge, i));
	return Max(1, profiled / (double) stood);
}

/* The snapshots of a round add up if they are counters, and are averaged if they are gauges. */
static void
add_extents(Judge *judge, uint32 i)
{
	const Segment *segment = &judge->track.items[i];
	Extent extent = times_of(judge, i);
	double density = density_of(judge, i, extent.busy_until - extent.since);
	double snapshots = 0;

	foreach_index(r, segment->nruns)
		snapshots += (double) segment->runs[r].snapshots;
	foreach_index(r, segment->nruns)
	{
		const Run *run = &segment->runs[r];
		const Piece *piece = piece_of(judge, run);

		extent.piece = run->piece;
		if (judge->measure == MEASURE_GAUGE)
		{
			extent.divisor = piece->weight * snapshots / (density * (double) run->snapshots);
			extent.tracks = (float) (density * (double) run->snapshots / snapshots);
		}
		else if (run->profiled > 0)
		{
			extent.divisor = piece->profiled / density;
			extent.tracks = (float) Max(density, 1);
		}
		else
		{
			double share = (double) run->snapshots / piece->run_snapshots;

			extent.divisor = (double) (segment->end - segment->start) / share;
			extent.tracks = (float) (share * (double) piece->snapshots / (double) segment->count);
		}
		if (extent.divisor > 0 && extent.until > extent.since && !piece->is_elsewhere)
			judge->extents.items[judge->extents.count++] = extent;
	}
}

static void
add_solid_extent(Judge *judge, const Run *run)
{
	const Piece *piece = piece_of(judge, run);
	double divisor = judge->measure == MEASURE_GAUGE ? piece->weight : piece->profiled;

	if (divisor > 0)
		judge->extents.items[judge->extents.count++] =
			(Extent){run->first, run->last, run->last, divisor, 1, run->piece};
}

/* The run around it already stands for its gaps. */
static void
add_late_extent(Judge *judge, const Run *run)
{
	int64 since = run->first - (piece_of(judge, run)->is_stamped_at_end ? run->profiled : 0);
	int64 until = since + run->profiled;

	if (!piece_of(judge, run)->is_elsewhere)
		judge->extents.items[judge->extents.count++] =
			(Extent){since, until, until, (double) run->profiled, 1, run->piece};
}

/*
 * A bill must keep the amounts of a bucket's snapshots that have no window.  They
 * are what its windows leave of its sum, and stay at the times of their runs.
 */
static void
add_untimed_extents(Judge *judge, const Run *runs, uint32 count)
{
	const Piece *piece = piece_of(judge, runs);
	double share = 1;
	double snapshots = 0;

	if (piece->bucket_length == 0 || runs->snapshots == SOLID_RUN ||
		(piece->profiled > 0 ? piece->is_stamped_at_end : piece->gaps_are_idle))
		return;
	foreach_index(i, count)
		if (runs[i].profiled == 0)
			snapshots += (double) runs[i].snapshots;
		else if (piece->profiled > 0)
			share -= (double) runs[i].profiled / piece->profiled;
	for (const Run *run = runs; run < runs + count && share > 0; run++)
		if (run->profiled == 0)
			judge->extents.items[judge->extents.count++] =
				(Extent){run->first, run->last + 1, run->last + 1,
						 (double) (run->last + 1 - run->first) * snapshots /
							 (share * (double) run->snapshots),
						 .piece = run->piece};
}

/* A piece's runs follow each other. */
static void
add_all_untimed_extents(Judge *judge)
{
	const History *history = judge->history;

	for (uint32 first = 0, end = 0; first < history->nruns; first = end)
	{
		while (end < history->nruns && history->runs[end].piece == history->runs[first].piece)
			end++;
		add_untimed_extents(judge, history->runs + first, end - first);
	}
}

Extents
extents_of(const History *history, Measure measure, int64 now)
{
	Judge judge = {history, measure, time_bounded(now),
				   .extents = {array_new(Extent, history->nruns)}};
	Segments segments = segments_for(history);
	Run *points = array_new(Run, history->nruns);
	uint32 npoints = 0;
	const uint32 *hosts = hosts_of_late_windows(history);
	Segments rounds;
	Tracks tracks;

	foreach_index(i, history->nruns)
	{
		const Run *run = &history->runs[i];
		const Piece *piece = piece_of(&judge, run);

		if (run->snapshots == SOLID_RUN)
			add_solid_extent(&judge, run);
		else if (measure != MEASURE_GAUGE && hosts[i] != NO_INDEX)
			add_late_extent(&judge, run);
		else if (run->profiled > 0 && (measure != MEASURE_GAUGE || piece->has_window))
			segments_add_windows(&segments, run, piece->is_stamped_at_end);
		else if (measure == MEASURE_GAUGE || (piece->gaps_are_idle && piece->profiled == 0))
			points[npoints++] = *run;
	}
	rounds = segments_add_rounds(&segments, points, npoints);
	if (measure != MEASURE_GAUGE)
		give_windows(&judge, rounds);

	tracks = tracks_deal(segments);
	foreach_index(track, tracks.count)
	{
		start_track(&judge, tracks.items[track]);
		foreach_index(i, judge.track.count)
			add_extents(&judge, i);
	}
	if (measure == MEASURE_BILLED)
		add_all_untimed_extents(&judge);
	return judge.extents;
}
