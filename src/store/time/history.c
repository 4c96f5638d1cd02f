/*
 * history.c
 *	  Reading pieces from the store's rows, which may hold any numbers.
 */
#include "postgres.h"

#include <math.h>

#include "access/htup_details.h"
#include "catalog/pg_type.h"
#include "core/damage.h"
#include "pg/args.h"
#include "store/scan/records.h"
#include "store/time/history.h"
#include "utils/timestamp.h"
#include "utils/typcache.h"

#define MAX_EQUAL_RUNS 256

PieceColumns
piece_columns(TupleDesc row)
{
	return (PieceColumns){
		.level = column_index(row, "level"),
		.snapshot_id = column_index(row, "snapshot_id"),
		.at = column_index(row, "at"),
		.snapshots = column_index(row, "snapshots"),
		.untimed = column_index(row, "untimed"),
		.seconds = column_index(row, "seconds"),
		.starts_at = column_index(row, "starts_at"),
		.is_delta = column_index(row, "is_delta"),
		.runs = column_index(row, "runs"),
		.weight = column_index(row, "weight"),
		.run_seconds = column_index(row, "run_seconds"),
		.gaps_are_idle = column_index(row, "gaps_are_idle"),
		.has_window = column_index(row, "has_window"),
	};
}

static int64
length_bounded(double length)
{
	return length > 0 ? llround(Min(length, (double) FOREVER)) : 0;
}

static Run *
add_run(History *history, int64 first, int64 last, int64 snapshots)
{
	Run *run;

	array_reserve(history->context, history->runs, history->run_capacity, history->nruns + 1);
	run = &history->runs[history->nruns++];
	*run =
		(Run){time_bounded(first), time_bounded(Max(first, last)), .piece = history->npieces - 1};
	run->snapshots = run->first == run->last ? 1 : Max(2, Min(snapshots, SOLID_RUN));
	history->pieces[run->piece].run_snapshots += (double) run->snapshots;
	return run;
}

static void
add_runs(History *history, Datum array)
{
	Fields firsts = fields_of(array, "first_at");
	Fields lasts = fields_of(array, "last_at");
	Fields counts = fields_of(array, "snapshots");

	foreach_index(i, firsts.count)
		add_run(history, DatumGetTimestampTz(firsts.items[i]), DatumGetTimestampTz(lasts.items[i]),
				DatumGetInt64(counts.items[i]));
}

static void
take_lengths(Run *runs, uint32 count, Datum run_seconds)
{
	ArrayType *seconds = DatumGetArrayTypeP(run_seconds);

	if (ARR_HASNULL(seconds) || ArrayGetNItems(ARR_NDIM(seconds), ARR_DIMS(seconds)) != count)
		report_damage("A bucket lacks the seconds of a run.");
	foreach_index(i, count)
		runs[i].profiled = length_bounded(((double *) ARR_DATA_PTR(seconds))[i] * USECS_PER_SEC);
}

/*
 * A bucket that was made before store version 3 has the length of no run, so these two work them
 * out.  The store's own deltas have no gaps between them.
 */
static void
infer_lengths_of_deltas(Run *runs, uint32 count, int64 start)
{
	foreach_index(i, count)
	{
		runs[i].profiled = Max(0, runs[i].last - start);
		start = runs[i].last;
	}
}

/* Such a bucket also has only one run for processes whose stamps were equal. */
static void
infer_lengths(History *history, uint32 first_run, double profiled)
{
	const Piece *piece = &history->pieces[history->npieces - 1];
	uint32 end = history->nruns;
	double snapshots = piece->run_snapshots;
	int copies = Max(1, Min(round(piece->snapshots / snapshots), MAX_EQUAL_RUNS));

	for (uint32 i = first_run; i < end; i++)
	{
		Run run = history->runs[i];
		int64 length = length_bounded(profiled * run.snapshots / snapshots / copies);

		history->runs[i].profiled = length;
		for (int copy = 1; copy < copies && length > 0; copy++)
			add_run(history, run.first, run.last, run.snapshots)->profiled = length;
	}
}

static void
add_bucket_runs(History *history, Piece *piece, const PieceColumns *column, const Datum *values,
				const bool *nulls)
{
	uint32 first = history->nruns;
	double timed = (double) piece->snapshots - (double) DatumGetInt64(values[column->untimed]);
	Run *runs;
	uint32 count;

	add_runs(history, values[column->runs]);
	runs = history->runs + first;
	count = history->nruns - first;
	if (count == 0 || runs[0].snapshots == SOLID_RUN)
		return;

	/* A snapshot with no duration is taken to have lasted as long as the others. */
	if (!piece->is_stamped_at_end && timed > 0)
		piece->profiled *= (double) piece->snapshots / timed;

	if (!nulls[column->run_seconds])
		take_lengths(runs, count, values[column->run_seconds]);
	else if (piece->is_stamped_at_end && piece->profiled > 0)
		infer_lengths_of_deltas(runs, count,
								time_bounded(DatumGetTimestampTz(values[column->starts_at])));
	else
		infer_lengths(history, first, piece->profiled);
}

Piece *
history_add(History *history, const PieceColumns *column, const Datum *values, const bool *nulls)
{
	Piece *piece;

	if (nulls[column->level] || nulls[column->at] || nulls[column->snapshots] ||
		nulls[column->untimed] || nulls[column->seconds] || nulls[column->starts_at] ||
		nulls[column->is_delta] || nulls[column->weight] ||
		(nulls[column->snapshot_id] && nulls[column->runs]))
		report_damage("A snapshot or a bucket has a null in it.");

	array_reserve(history->context, history->pieces, history->piece_capacity, history->npieces + 1);
	piece = &history->pieces[history->npieces++];
	*piece = (Piece){
		.at = time_bounded(DatumGetTimestampTz(values[column->at])),
		.snapshot_id = nulls[column->snapshot_id] ? 0 : DatumGetInt64(values[column->snapshot_id]),
		.bucket_length = bucket_length(values[column->level]),
		.snapshots = Max(1, Min(DatumGetInt64(values[column->snapshots]), PG_INT32_MAX)),
		.weight = DatumGetFloat8(values[column->weight]),
		.profiled =
			(double) length_bounded(DatumGetFloat8(values[column->seconds]) * USECS_PER_SEC),
		.is_stamped_at_end = DatumGetBool(values[column->is_delta]),
		.gaps_are_idle =
			!nulls[column->gaps_are_idle] && DatumGetBool(values[column->gaps_are_idle]),
		.has_window = !nulls[column->has_window] && DatumGetBool(values[column->has_window]),
	};
	if (nulls[column->snapshot_id])
		add_bucket_runs(history, piece, column, values, nulls);
	else
		add_run(history, piece->at, piece->at, 1)->profiled = (int64) piece->profiled;
	return piece;
}

History
history_of_pieces(Datum array)
{
	ArrayType *pieces = DatumGetArrayTypeP(array);
	TupleDesc row = lookup_rowtype_tupdesc(ARR_ELEMTYPE(pieces), -1);
	PieceColumns columns = piece_columns(row);
	Datum *values = array_new(Datum, row->natts);
	bool *nulls = array_new(bool, row->natts);
	History history = {CurrentMemoryContext};
	Datum *items;
	int count;

	deconstruct_array(pieces, ARR_ELEMTYPE(pieces), -1, false, TYPALIGN_DOUBLE, &items, NULL,
					  &count);
	foreach_index(i, (uint32) count)
	{
		HeapTupleData tuple = {.t_data = DatumGetHeapTupleHeader(items[i])};

		tuple.t_len = HeapTupleHeaderGetDatumLength(tuple.t_data);
		heap_deform_tuple(&tuple, row, values, nulls);
		history_add(&history, &columns, values, nulls);
	}
	ReleaseTupleDesc(row);
	return history;
}
