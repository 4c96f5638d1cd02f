/*
 * presence.c
 *	  Loading the histories of a plan's sources, and keeping their extents.
 */
#include "postgres.h"

#include "core/sort.h"
#include "store/access/language.h"
#include "store/scan/records.h"
#include "store/time/presence.h"
#include "utils/memutils.h"

typedef struct HistoryReader
{
	HistoryTaker take;
	void *state;
	PieceColumns columns;
	int source_column, context_column, stamp_column, elsewhere_column;
	int64 source_id;
	History history;
} HistoryReader;

static void
end_source(HistoryReader *reader)
{
	MemoryContext context = reader->history.context;

	if (reader->history.npieces > 0)
		reader->take(reader->state, reader->source_id, &reader->history);
	MemoryContextReset(context);
	reader->history = (History){context};
}

static void
take_piece(void *argument, const Datum *values, const bool *nulls)
{
	HistoryReader *reader = argument;
	MemoryContext caller = MemoryContextSwitchTo(reader->history.context);
	Piece *piece;

	if (DatumGetInt64(values[reader->source_column]) != reader->source_id)
		end_source(reader);
	reader->source_id = DatumGetInt64(values[reader->source_column]);
	piece = history_add(&reader->history, &reader->columns, values, nulls);
	piece->is_context = DatumGetBool(values[reader->context_column]);
	piece->is_stamped_at_end |= DatumGetBool(values[reader->stamp_column]);
	piece->is_elsewhere = DatumGetBool(values[reader->elsewhere_column]);
	MemoryContextSwitchTo(caller);
}

void
read_histories(Name store, Datum plan, bool skips_middle, HistoryTaker take, void *state)
{
	TupleDesc row = result_columns("history");
	MemoryContext context =
		AllocSetContextCreate(CurrentMemoryContext, "pprof history", 1 << 18, 1 << 18, 1 << 23);
	MemoryContext caller;
	HistoryReader reader = {take,
							state,
							piece_columns(row),
							column_index(row, "source_id"),
							column_index(row, "is_context"),
							column_index(row, "was_stamped_at_end"),
							column_index(row, "is_elsewhere"),
							.history = {context}};

	store_read("history",
			   (NullableDatum[]){{NameGetDatum(store)}, {plan}, {BoolGetDatum(skips_middle)}},
			   take_piece, &reader);
	caller = MemoryContextSwitchTo(context);
	end_source(&reader);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(context);
}

typedef struct PresenceLoader
{
	MemoryContext context;
	Measure measure;
	int64 now;
	int64 last_heard; /* the end of the latest window */
	Presence presence;
	uint32 capacity;
} PresenceLoader;

static int64
piece_id(int64 snapshot_id, int64 bucket_length)
{
	return bucket_length > 0 ? -bucket_length : snapshot_id;
}

/* Sorts the pieces that are not elsewhere by time, and the extents by their pieces. */
static void
index_extents(SourceTimes *source, const History *history, Extents extents)
{
	SortItem *order = array_new(SortItem, history->npieces);
	uint32 *places = array_zeroed(uint32, history->npieces);
	uint32 next = 0;

	foreach_index(i, history->npieces)
		if (!history->pieces[i].is_elsewhere)
			order[source->npieces++] = (SortItem){time_key(history->pieces[i].at), i};
	sort_items(order, source->npieces, NULL, NULL);
	foreach_index(i, extents.count)
		places[extents.items[i].piece]++;
	foreach_index(i, source->npieces)
	{
		const Piece *piece = &history->pieces[order[i].index];
		uint32 count = places[order[i].index];

		source->pieces[i] =
			(PieceTimes){piece->at, piece_id(piece->snapshot_id, piece->bucket_length),
						 piece->is_context ? 0 : piece->snapshots, next};
		places[order[i].index] = next;
		next += count;
	}
	source->pieces[source->npieces] = (PieceTimes){PG_INT64_MAX, .first_extent = next};
	foreach_index(i, extents.count)
		source->extents[places[extents.items[i].piece]++] = extents.items[i];
}

static void
keep_source(void *state, int64 source_id, const History *history)
{
	PresenceLoader *loader = state;
	Presence *presence = &loader->presence;
	Extents extents = extents_of(history, loader->measure, loader->now);
	SourceTimes source = {
		source_id,
		MemoryContextAllocHuge(loader->context, sizeof(PieceTimes) * (history->npieces + 1)),
		0,
		MemoryContextAllocHuge(loader->context, sizeof(Extent) * extents.count),
		{loader->context}};

	index_extents(&source, history, extents);
	if (source.npieces == 0)
		return;
	foreach_index(i, history->nruns)
	{
		const Run *run = &history->runs[i];
		bool ends_at_stamp = history->pieces[run->piece].is_stamped_at_end;

		if (!history->pieces[run->piece].is_elsewhere)
			presence->first_time = Min(presence->first_time, run->first);
		loader->last_heard = Max(loader->last_heard,
								 run->last + (ends_at_stamp ? 0 : run->profiled / run->snapshots));
	}

	array_reserve(loader->context, presence->sources, loader->capacity, presence->nsources + 1);
	presence->sources[presence->nsources++] = source;
}

static void
add_presence(Presence *presence, SourceTimes *source)
{
	foreach_index(i, source->pieces[source->npieces].first_extent)
	{
		const Extent *extent = &source->extents[i];
		Span present = span_overlap((Span){extent->since, extent->until}, presence->range);

		spans_add(&source->present, present);
		presence->track_time += extent->tracks * (double) span_length(present);
	}
	spans_unite(&source->present);
}

/*
 * A counter's forecast counts only as far as some profile reaches, or a short range with no
 * end would be half a guess.  A gauge needs all of it: its snapshots may be moments old.
 */
Presence
presence_load(Name store, Datum plan, Measure measure, Span range, int64 now)
{
	PresenceLoader loader = {
		CurrentMemoryContext, measure, now, time_bounded(now), {range, .first_time = FOREVER}};

	read_histories(store, plan, false, keep_source, &loader);
	if (measure == MEASURE_COUNTER && range.since <= loader.last_heard &&
		loader.last_heard < time_bounded(now) + FORECAST)
		loader.presence.range.until = Min(range.until, loader.last_heard + 1);
	foreach_index(i, loader.presence.nsources)
		add_presence(&loader.presence, &loader.presence.sources[i]);
	return loader.presence;
}

static int
compare_source_ids(const void *id, const void *source)
{
	RETURN_IF_ORDERED(*(const int64 *) id, ((const SourceTimes *) source)->id);
	return 0;
}

SourceTimes *
presence_find(const Presence *presence, int64 source_id)
{
	if (presence->nsources == 0)
		return NULL;
	return bsearch(&source_id, presence->sources, presence->nsources, sizeof(SourceTimes),
				   compare_source_ids);
}

const PieceTimes *
source_piece_from(const SourceTimes *source, int64 time)
{
	uint32 low = 0;

	for (uint32 high = source->npieces; low < high;)
	{
		uint32 middle = low + (high - low) / 2;

		if (source->pieces[middle].at < time)
			low = middle + 1;
		else
			high = middle;
	}
	return &source->pieces[low];
}

Extents
row_extents(const SourceTimes *source, const StoreRow *row)
{
	int64 at = time_bounded(row->at);

	for (const PieceTimes *piece = source_piece_from(source, at); piece->at == at; piece++)
		if (piece->id == piece_id(row->snapshot_id, row->bucket_length))
			return (Extents){source->extents + piece->first_extent,
							 piece[1].first_extent - piece->first_extent};
	return (Extents){0};
}
