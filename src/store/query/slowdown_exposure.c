/*
 * slowdown_exposure.c
 *	  Keeping the pieces of a side, and cutting those of some sources into blocks.
 */
#include "postgres.h"

#include "core/sort.h"
#include "ops/stats/reals.h"
#include "store/query/slowdown_exposure.h"
#include "store/scan/records.h"
#include "utils/timestamp.h"

/* How a written piece differs from the one before it. */
#define NEW_SOURCE 0x01
#define NEW_COUNTS 0x02
#define NEW_MICROSECONDS 0x04
#define NEW_SECONDS 0x08 /* that are no whole microseconds */
#define IS_JOINT 0x10

SideTimes
side_times_of(Datum side)
{
	Datum pieces = record_field(side, "pieces");
	Fields sources = fields_of(pieces, "source_id");
	Fields ats = fields_of(pieces, "at");
	Fields snapshots = fields_of(pieces, "snapshots");
	Fields weights = fields_of(pieces, "weight");
	Fields seconds = fields_of(pieces, "seconds");
	Fields joint = fields_of(pieces, "is_joint");
	SideTimes times = {DatumGetFloat8(record_field(side, "work")),
					   array_new(SidePiece, sources.count), sources.count, sources.count,
					   .is_sorted = true};

	foreach_index(i, sources.count)
		times.pieces[i] =
			(SidePiece){{DatumGetTimestampTz(ats.items[i]), DatumGetInt64(sources.items[i]),
						 (double) DatumGetInt64(snapshots.items[i]),
						 DatumGetFloat8(weights.items[i]), DatumGetFloat8(seconds.items[i])},
						DatumGetBool(joint.items[i])};
	string_pool_init(&times.source_sets);
	return times;
}

/* 0 for an absurd length, so that differences cannot overflow. */
static int64
microseconds_of(double seconds)
{
	return fabs(seconds) < 1e12 ? llrint(seconds * USECS_PER_SEC) : 0;
}

static int
differences(const BlockPiece *piece, const BlockPiece *last)
{
	int flags = piece->source_id != last->source_id ? NEW_SOURCE : 0;

	if (piece->snapshots != last->snapshots || piece->weight != last->weight)
		flags |= NEW_COUNTS;
	if (piece->seconds != last->seconds)
		flags |= (double) microseconds_of(piece->seconds) / USECS_PER_SEC == piece->seconds
					 ? NEW_MICROSECONDS
					 : NEW_SECONDS;
	return flags;
}

/* A time is written as the change of the gap before it.  That arithmetic may wrap. */
void
side_times_write(const SideTimes *times, StringInfo bytes)
{
	BlockPiece last = {0};
	uint64 gap = 0;

	put_varint(bytes, times->count);
	foreach_index(i, times->count)
	{
		BlockPiece piece = times->pieces[i].piece;
		int flags = differences(&piece, &last);

		put_varint(bytes, flags | (times->pieces[i].is_joint ? IS_JOINT : 0));
		put_signed(bytes, (int64) ((uint64) piece.at - last.at - gap));
		if (flags & NEW_SOURCE)
			put_signed(bytes, piece.source_id);
		else
			gap = (uint64) piece.at - last.at;
		if (flags & NEW_COUNTS)
		{
			put_real(bytes, piece.snapshots);
			put_real(bytes, piece.weight);
		}
		if (flags & NEW_MICROSECONDS)
			put_signed(bytes, microseconds_of(piece.seconds) - microseconds_of(last.seconds));
		else if (flags & NEW_SECONDS)
			put_real(bytes, piece.seconds);
		last = piece;
	}
}

void
side_times_add_written(SideTimes *times, Cursor *bytes)
{
	uint32 count = get_count(bytes, cursor_remaining(bytes) / 2);
	BlockPiece piece = {0};
	uint64 gap = 0;

	array_reserve(CurrentMemoryContext, times->pieces, times->capacity,
				  (size_t) times->count + count);
	foreach_index(i, count)
	{
		uint32 flags = get_index(bytes, 2 * IS_JOINT);
		uint64 step = gap + get_signed(bytes);

		piece.at = (int64) (piece.at + step);
		if (flags & NEW_SOURCE)
			piece.source_id = get_signed(bytes);
		else
			gap = step;
		if (flags & NEW_COUNTS)
		{
			piece.snapshots = get_real(bytes);
			piece.weight = get_real(bytes);
		}
		if (flags & NEW_MICROSECONDS)
			piece.seconds =
				(double) (int64) ((uint64) microseconds_of(piece.seconds) + get_signed(bytes)) /
				USECS_PER_SEC;
		else if (flags & NEW_SECONDS)
			piece.seconds = get_real(bytes);
		times->pieces[times->count++] = (SidePiece){piece, (flags & IS_JOINT) != 0};
		times->is_sorted = false;
	}
}

static void
sort_by_source(SideTimes *times)
{
	SortItem *order = array_new(SortItem, times->count);
	SidePiece *unsorted = times->pieces;

	foreach_index(i, times->count)
		order[i] = (SortItem){(uint64) unsorted[i].piece.source_id, i};
	sort_items(order, times->count, NULL, NULL);
	times->pieces = array_new(SidePiece, times->count);
	foreach_index(i, times->count)
		times->pieces[i] = unsorted[order[i].index];
	times->capacity = times->count;
	times->is_sorted = true;
	pfree(unsorted);
	pfree(order);
}

static uint32
first_piece_of(const SideTimes *times, int64 source_id)
{
	uint32 low = 0;

	for (uint32 high = times->count; low < high;)
	{
		uint32 middle = low + (high - low) / 2;

		if (times->pieces[middle].piece.source_id < source_id)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const Exposure *
exposure_of(SideTimes *times, const StringInfoData *sources, bool is_gauge)
{
	uint32 set = string_pool_add(&times->source_sets,
								 sources->len > 0 ? buffer_contents(sources) : SLICE(""));
	Exposure *exposure;
	BlockPiece *pieces = NULL;
	uint32 count = 0;
	uint32 capacity = 0;

	if (set < (uint32) list_length(times->exposures))
		return list_nth(times->exposures, (int) set);
	if (!times->is_sorted)
		sort_by_source(times);
	exposure = palloc0(sizeof(Exposure));
	array_reserve(CurrentMemoryContext, pieces, capacity, 1);
	foreach_index(i, sources->len / sizeof(int64))
	{
		int64 id = ((const int64 *) sources->data)[i];

		for (uint32 piece = first_piece_of(times, id);
			 piece < times->count && times->pieces[piece].piece.source_id == id; piece++)
		{
			array_reserve(CurrentMemoryContext, pieces, capacity, count + 1);
			pieces[count++] = times->pieces[piece].piece;
			exposure->has_joint_source |= times->pieces[piece].is_joint;
			exposure->has_single_source |= !times->pieces[piece].is_joint;
		}
	}
	exposure->blocks = blocks_cut(pieces, count, is_gauge, times->work);
	pfree(pieces);
	times->exposures = lappend(times->exposures, exposure);
	return exposure;
}
