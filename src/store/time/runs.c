/*
 * runs.c
 *	  The runs of a new bucket.
 *
 * Within each track, windows that keep one pace and one length are joined.  No gap
 * is judged yet, since a late snapshot may fill it: each query does that.
 */
#include "postgres.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "core/array.h"
#include "funcapi.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/time/spans.h"
#include "store/time/tracks.h"
#include "utils/timestamp.h"

/* So many gaps that agree are sure to be usual, so joining them loses nothing. */
#define MIN_EVEN_GAPS (NEARBY_GAPS / 2 + 1)

/* A lost upload doubles a gap, and must end its run to leave room for itself. */
static bool
are_alike(int64 a, int64 b)
{
	return 2 * a <= 3 * b && 2 * b <= 3 * a;
}

static Run
run_of(const Segment *segment)
{
	return (Run){segment->first, segment->last, segment->count,
				 segment->nruns == 1 ? segment->runs->profiled : 0};
}

static bool
keeps_pace(const Run *run, const Segment *next)
{
	int64 gap = next->first - run->last;
	int64 usual = run->snapshots > 1 ? (run->last - run->first) / (run->snapshots - 1) : gap;

	return are_alike(gap, usual) && (next->count == 1 || are_alike(segment_pace(next), usual)) &&
		   are_alike(next->length, run->profiled / run->snapshots);
}

/* No idle gap is an absence, so there the pace does not matter. */
static bool
may_join(const Run *run, const Segment *next, bool gaps_are_idle)
{
	return gaps_are_idle ? (run->profiled > 0) == (next->length > 0) : keeps_pace(run, next);
}

static bool
has_no_breaks(const Run *run)
{
	int64 length = run->profiled / run->snapshots;

	return length > 0 && run->snapshots > 1 &&
		   (run->last - run->first) / (run->snapshots - 1) <= length + length / 10;
}

/*
 * Among several tracks, a short break beside windows that touch may be a hop from one process to
 * another, whose uploads are late.  It must end the run, or they would find no room.
 */
static bool
may_be_hop(const Run *run, const Segment *next)
{
	Run after = run_of(next);
	bool is_break = next->start - next[-1].end > next->length / 10;

	if (is_break)
		return has_no_breaks(run) || has_no_breaks(&after);
	return run->snapshots == 2 && run->profiled > 0 && !has_no_breaks(run);
}

static void
put_run(Rows *rows, Run run)
{
	row_begin(rows);
	row_end(rows,
			(Datum[]){TimestampTzGetDatum(run.first), TimestampTzGetDatum(run.last),
					  Int64GetDatum(run.snapshots),
					  Float8GetDatum((double) run.profiled / USECS_PER_SEC)},
			NULL);
}

static void
put_track(Rows *rows, const History *history, Segments track, bool is_one_of_several)
{
	for (uint32 first = 0; first < track.count && continue_unless_interrupted();)
	{
		bool gaps_are_idle = history->pieces[track.items[first].runs->piece].gaps_are_idle;
		Run joined = run_of(&track.items[first]);
		uint32 end = first + 1;

		for (; end < track.count && may_join(&joined, &track.items[end], gaps_are_idle); end++)
		{
			Run next = run_of(&track.items[end]);

			if (is_one_of_several && !gaps_are_idle && may_be_hop(&joined, &track.items[end]))
				break;
			joined.last = Max(joined.last, next.last);
			joined.snapshots = Min(joined.snapshots + next.snapshots, SOLID_RUN - 1);
			joined.profiled = time_bounded(joined.profiled + next.profiled);
		}
		if (joined.snapshots > MIN_EVEN_GAPS)
		{
			put_run(rows, joined);
			first = end;
		}
		else
			put_run(rows, run_of(&track.items[first++]));
	}
}

static void
absorb_late_windows(History *history)
{
	const uint32 *hosts = hosts_of_late_windows(history);
	uint32 kept = 0;

	foreach_index(i, history->nruns)
		if (hosts[i] != NO_INDEX)
		{
			Run *host = &history->runs[hosts[i]];

			host->snapshots = Min(host->snapshots + 1, SOLID_RUN - 1);
			host->profiled += history->runs[i].profiled;
		}
	foreach_index(i, history->nruns)
		if (hosts[i] == NO_INDEX)
			history->runs[kept++] = history->runs[i];
	history->nruns = kept;
}

STORE_FUNCTION_INFO(pprof_joined_runs);
Datum
pprof_joined_runs(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	History history = history_of_pieces(PG_GETARG_DATUM(0));
	Segments segments = segments_for(&history);
	Run *points = array_new(Run, history.nruns);
	uint32 npoints = 0;
	Spans solid = {CurrentMemoryContext};
	Tracks tracks;

	absorb_late_windows(&history);
	foreach_index(i, history.nruns)
	{
		const Run *run = &history.runs[i];

		if (run->snapshots == SOLID_RUN)
			spans_add(&solid, (Span){run->first, run->last});
		else if (run->profiled > 0)
			segments_add_windows(&segments, run, history.pieces[run->piece].is_stamped_at_end);
		else
			points[npoints++] = *run;
	}
	segments_add_rounds(&segments, points, npoints);
	tracks = tracks_deal(segments);
	foreach_index(track, tracks.count)
		put_track(rows, &history, tracks.items[track], tracks.count > 1);

	spans_unite(&solid);
	foreach_index(i, solid.count)
		put_run(rows, (Run){solid.items[i].since, solid.items[i].until, SOLID_RUN});
	return (Datum) 0;
}
