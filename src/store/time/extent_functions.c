/*
 * extent_functions.c
 *	  What the store's SQL needs of extents.
 */
#include "postgres.h"

#include "access/xact.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/records.h"
#include "store/time/presence.h"

typedef struct Question
{
	Rows *rows;
	Span range;
	bool measures[2]; /* by Measure */
} Question;

static Extents
extents_now(const History *history, Measure measure)
{
	return extents_of(history, measure, GetCurrentTransactionStartTimestamp());
}

/* Whether the range overlaps a snapshot's own window, and not only a gap that it fills. */
static bool
window_overlaps(const Piece *piece, const Extent *extent, Span range)
{
	int64 end = piece->profiled > 0 ? extent->since + (int64) piece->profiled : piece->at;

	return span_length(span_overlap((Span){extent->since, end}, range)) > 0;
}

static void
put_neighbours(void *state, int64 source_id, const History *history)
{
	const Question *question = state;
	bool *reaches = array_zeroed(bool, history->npieces);
	bool *overlaps = array_zeroed(bool, history->npieces);

	for (Measure measure = MEASURE_COUNTER; measure <= MEASURE_GAUGE; measure++)
	{
		Extents extents =
			question->measures[measure] ? extents_now(history, measure) : (Extents){0};

		foreach_index(i, extents.count)
		{
			const Extent *extent = &extents.items[i];

			reaches[extent->piece] |= span_length(span_overlap((Span){extent->since, extent->until},
															   question->range)) > 0;
			overlaps[extent->piece] |=
				measure == MEASURE_COUNTER &&
				window_overlaps(&history->pieces[extent->piece], extent, question->range);
		}
	}
	foreach_index(i, history->npieces)
	{
		const Piece *piece = &history->pieces[i];

		if (!piece->is_context || !reaches[i])
			continue;
		row_begin(question->rows);
		row_end(question->rows,
				(Datum[]){Int64GetDatum(source_id), level_of_length(piece->bucket_length),
						  Int64GetDatum(piece->snapshot_id), TimestampTzGetDatum(piece->at),
						  Int64GetDatum(piece->snapshots), BoolGetDatum(overlaps[i])},
				(bool[6]){[2] = piece->bucket_length > 0});
	}
}

STORE_FUNCTION_INFO(pprof_neighbours);
Datum
pprof_neighbours(PG_FUNCTION_ARGS)
{
	Question question = {
		rows_begin(fcinfo),
		span_of_range(record_field(PG_GETARG_DATUM(1), "asked")),
		{[MEASURE_COUNTER] = PG_GETARG_BOOL(2), [MEASURE_GAUGE] = PG_GETARG_BOOL(3)}};

	read_histories(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), true, put_neighbours, &question);
	return (Datum) 0;
}

/* A piece's time is that of its tracks, over how many times its extents count its amount. */
static void
put_exposures(void *state, int64 source_id, const History *history)
{
	const Question *question = state;
	Extents extents = extents_now(history, MEASURE_COUNTER);
	double *times = array_zeroed(double, history->npieces);
	double *counts = array_zeroed(double, history->npieces);
	double idle_before = 0;

	foreach_index(i, extents.count)
	{
		const Extent *extent = &extents.items[i];
		double busy = (double) (extent->busy_until - extent->since);
		double idle = (double) span_length(
			span_overlap((Span){extent->busy_until, extent->until}, question->range));

		times[extent->piece] += extent->tracks * (busy + idle);
		counts[extent->piece] += busy / extent->divisor;
		if (history->pieces[extent->piece].is_context)
			idle_before += extent->tracks * idle;
	}
	foreach_index(i, history->npieces)
	{
		const Piece *piece = &history->pieces[i];
		double time = piece->profiled;

		if (piece->is_context)
			continue;
		if (piece->gaps_are_idle && counts[i] > 0)
		{
			time = times[i] / counts[i] + idle_before;
			idle_before = 0;
		}
		row_begin(question->rows);
		row_end(question->rows,
				(Datum[]){Int64GetDatum(source_id), TimestampTzGetDatum(piece->at),
						  Int64GetDatum(piece->snapshots), Float8GetDatum(piece->weight),
						  Float8GetDatum(time / USECS_PER_SEC)},
				NULL);
	}
}

STORE_FUNCTION_INFO(pprof_piece_times);
Datum
pprof_piece_times(PG_FUNCTION_ARGS)
{
	Question question = {rows_begin(fcinfo),
						 span_of_range(record_field(PG_GETARG_DATUM(1), "asked"))};

	read_histories(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), false, put_exposures, &question);
	return (Datum) 0;
}

STORE_FUNCTION_INFO(pprof_extents);
Datum
pprof_extents(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	History history = history_of_pieces(PG_GETARG_DATUM(0));
	Extents extents =
		extents_of(&history, PG_GETARG_BOOL(1) ? MEASURE_GAUGE : MEASURE_COUNTER, FOREVER);

	foreach_index(i, extents.count)
	{
		const Extent *extent = &extents.items[i];

		row_begin(rows);
		row_end(rows,
				(Datum[]){Int32GetDatum(extent->piece + 1), TimestampTzGetDatum(extent->since),
						  TimestampTzGetDatum(extent->until), Float8GetDatum(extent->tracks),
						  Float8GetDatum((double) (extent->busy_until - extent->since) /
										 extent->divisor)},
				NULL);
	}
	return (Datum) 0;
}
