/*
 * tracks.c
 *	  Dealing a source's windows into tracks.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/sort.h"
#include "datatype/timestamp.h"
#include "store/time/tracks.h"

#define LONGEST_ROUND (5 * USECS_PER_SEC)

Segments
segments_for(const History *history)
{
	return (Segments){array_new(Segment, history->nruns), 0};
}

void
segments_add_windows(Segments *segments, const Run *run, bool is_stamped_at_end)
{
	/* Windows that are longer than their pace are more processes', and do not reach further. */
	int64 length =
		Min(run->profiled / run->snapshots,
			run->snapshots > 1 ? (run->last - run->first) / (run->snapshots - 1) : FOREVER);
	int64 lead = is_stamped_at_end ? length : 0;

	segments->items[segments->count++] = (Segment){
		run->first, run->last, run->snapshots, run->first - lead, length, run->last - lead + length,
		run,		1};
}

static void
sort_runs(Run *runs, uint32 count)
{
	const Run *unsorted = array_copy(Run, runs, count);
	SortItem *order = array_new(SortItem, count);

	foreach_index(i, count)
		order[i] = (SortItem){time_key(runs[i].first), i};
	sort_items(order, count, NULL, NULL);
	foreach_index(i, count)
		runs[i] = unsorted[order[i].index];
}

static bool
joins_round(const Segment *round, const Run *run)
{
	return run->first <= round->last ||
		   (round->count == 1 && run->snapshots == 1 && run->first - run[-1].first < ONE_MOMENT &&
			run->first - round->first < LONGEST_ROUND);
}

Segments
segments_add_rounds(Segments *segments, Run *points, uint32 count)
{
	uint32 before = segments->count;
	Segment *round = NULL;

	sort_runs(points, count);
	foreach_index(i, count)
	{
		const Run *run = &points[i];

		if (round == NULL || !joins_round(round, run))
		{
			round = &segments->items[segments->count++];
			*round = (Segment){run->first, run->first, 1, run->first, 0, run->first, run, 0};
		}
		round->nruns++;
		round->count = Max(round->count, run->snapshots);
		if (round->count > 1)
			round->end = round->last = Max(round->last, run->last);
	}
	return (Segments){segments->items + before, segments->count - before};
}

uint32 *
hosts_of_late_windows(const History *history)
{
	uint32 *hosts = array_of_no_index(history->nruns);
	SortItem *order = array_new(SortItem, history->nruns);
	uint32 count = 0;
	uint32 host = NO_INDEX;
	int64 room = 0;

	foreach_index(i, history->nruns)
		if (history->runs[i].profiled > 0 && history->pieces[history->runs[i].piece].gaps_are_idle)
			order[count++] = (SortItem){time_key(history->runs[i].first), i};
	sort_items(order, count, NULL, NULL);
	foreach_index(i, count)
	{
		const Run *run = &history->runs[order[i].index];

		if (run->snapshots > 1)
		{
			host = order[i].index;
			room = run->last - run->first - (run->profiled - run->profiled / run->snapshots);
		}
		else if (history->pieces[run->piece].bucket_length == 0 && 2 * room >= run->profiled &&
				 run->first < history->runs[host].last)
		{
			hosts[order[i].index] = host;
			room -= run->profiled;
		}
	}
	return hosts;
}

typedef struct TrackEnd
{
	int64 end;
	uint32 track;
} TrackEnd;

/* How many of some ends, which are in order, are no later than a time. */
static uint32
count_until(const TrackEnd *ends, uint32 count, int64 time)
{
	uint32 low = 0;

	while (low < count)
	{
		uint32 middle = low + (count - low) / 2;

		if (ends[middle].end <= time)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

/* Of one end or more, which are in order; the later of two that are as near. */
static uint32
nearest_end(const TrackEnd *ends, uint32 count, int64 time)
{
	uint32 after = count_until(ends, count, time);

	if (after == count || (after > 0 && time - ends[after - 1].end < ends[after].end - time))
		return after - 1;
	return after;
}

/* Replaces each key, which is a start, with a track, and returns how many there are. */
static uint32
choose_tracks(const Segment *segments, SortItem *order, uint32 count)
{
	TrackEnd *ends = array_new(TrackEnd, count);
	uint32 ntracks = 0;

	foreach_index(i, count)
	{
		const Segment *segment = &segments[order[i].index];
		uint32 free = count_until(ends, ntracks, segment->start + segment->length / 10);
		uint32 place = free > 0 ? nearest_end(ends, free, segment->start) : ntracks++;
		TrackEnd taken = {segment->end, free > 0 ? ends[place].track : place};

		for (; place + 1 < ntracks && ends[place + 1].end < taken.end; place++)
			ends[place] = ends[place + 1];
		for (; place > 0 && ends[place - 1].end > taken.end; place--)
			ends[place] = ends[place - 1];
		ends[place] = taken;
		order[i].key = taken.track;
	}
	return ntracks;
}

Tracks
tracks_deal(Segments segments)
{
	SortItem *order = array_new(SortItem, segments.count);
	Segment *dealt = array_new(Segment, segments.count);
	Tracks tracks;

	foreach_index(i, segments.count)
		order[i] = (SortItem){time_key(segments.items[i].start), i};
	sort_items(order, segments.count, NULL, NULL);
	tracks.count = choose_tracks(segments.items, order, segments.count);
	tracks.items = array_zeroed(Segments, tracks.count);

	foreach_index(i, segments.count)
		tracks.items[order[i].key].count++;
	foreach_index(track, tracks.count)
	{
		uint32 room = tracks.items[track].count;

		tracks.items[track] = (Segments){dealt, 0};
		dealt += room;
	}
	foreach_index(i, segments.count)
	{
		Segments *track = &tracks.items[order[i].key];

		track->items[track->count++] = segments.items[order[i].index];
	}
	return tracks;
}
