/*
 * row_tally.c
 *	  Finding a row's tally, and judging whether it holds.
 */
#include "postgres.h"

#include "store/access/language.h"
#include "store/scan/records.h"
#include "store/scan/row_frames.h"
#include "store/scan/row_tally.h"
#include "utils/memutils.h"

/* That is thousands of series.  The rows of any more are added up. */
#define MAX_OPEN_BYTES ((size_t) 64 << 20)

typedef struct Fetch
{
	TallyCache *cache;
	NullableDatum arguments[5];
	Packed *value;
} Fetch;

TallyCache
tally_cache_create(Name store, TallyKind kind, TallyCloser close, void *argument)
{
	return (TallyCache){
		store,
		kind,
		close,
		argument,
		AllocSetContextCreate(CurrentMemoryContext, "pprof tallies", ALLOCSET_DEFAULT_SIZES),
		.service = SLICE("")};
}

void
tally_cache_close_all(TallyCache *cache)
{
	ListCell *cell;

	foreach(cell, cache->open)
		if (((OpenTally *) lfirst(cell))->state != NULL)
			cache->close(cache->argument, lfirst(cell));
	MemoryContextReset(cache->context);
	cache->open = NIL;
	cache->service = SLICE("");
}

static void
take_tally(void *argument, const Datum *values, const bool *nulls)
{
	Fetch *fetch = argument;
	MemoryContext caller = MemoryContextSwitchTo(fetch->cache->context);

	if (nulls[fetch->cache->kind])
		report_damage("A tally is null.");
	fetch->value = PG_DETOAST_DATUM_COPY(values[fetch->cache->kind]);
	MemoryContextSwitchTo(caller);
}

static const PackedTally *
fetch_tally(TallyCache *cache, const StoreRow *row)
{
	Fetch fetch = {cache,
				   {{NameGetDatum(cache->store)},
					{Int64GetDatum(row->dictionary_id)},
					{level_of_length(row->bucket_length)},
					{TimestampTzGetDatum(row->at)},
					{Int32GetDatum(row->tally)}}};

	store_read_checked(true, "tally", fetch.arguments, take_tally, &fetch);
	return fetch.value != NULL ? tally_open(fetch.value, cache->kind) : NULL;
}

/* NULL if there is no room for it. */
static OpenTally *
find_tally(TallyCache *cache, const StoreRow *row)
{
	Slice service = row_service(row);
	MemoryContext caller;
	OpenTally *open;
	ListCell *cell;

	if (row->at != cache->bucket || row->bucket_length != cache->bucket_length ||
		!slice_equal(service, cache->service))
		tally_cache_close_all(cache);
	foreach(cell, cache->open)
	{
		open = lfirst(cell);
		if (open->dictionary_id == row->dictionary_id && open->number == row->tally)
			return open;
	}
	if (MemoryContextMemAllocated(cache->context, true) > MAX_OPEN_BYTES)
		return NULL;

	caller = MemoryContextSwitchTo(cache->context);
	open = palloc(sizeof(OpenTally));
	*open = (OpenTally){cache->context, fetch_tally(cache, row),
						.dictionary_id = row->dictionary_id, .number = row->tally};
	cache->bucket = row->at;
	cache->bucket_length = row->bucket_length;
	cache->service = slice_copy(service);
	cache->open = lcons(open, cache->open);
	MemoryContextSwitchTo(caller);
	return open;
}

static bool
rules_judge_frames(OwnerRules rules)
{
	foreach_index(i, rules.count)
		if (rules.items[i].has_own)
			return true;
	return false;
}

bool
row_tally(TallyCache *cache, const StoreRow *row, int type, RowTally *tally)
{
	bool is_of_charges = cache->kind == TALLY_CHARGES;
	const PackedTally *packed;

	if (row->tally == 0 || (is_of_charges && rules_judge_frames(row_owner_rules(row))))
		return false;
	tally->open = find_tally(cache, row);
	packed = tally->open != NULL ? tally->open->packed : NULL;
	if (packed == NULL || (packed->may_lack_names && symbolizer_has_any(row_symbolizer(row))) ||
		(is_of_charges && packed->names_services && row_owner_rules(row).ask_services))
		return false;
	return tally_read(packed, row->series_id, type, &tally->columns);
}

Attribution *
tally_attribution(const StoreRow *row, OpenTally *open)
{
	if (open->attribution == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(open->context);
		uint32 count = open->packed->names.count;
		Profile *symbols = palloc0(sizeof(Profile));
		Origins *origins = palloc(sizeof(Origins));
		StringPool paths;

		string_pool_init(&paths);
		*origins = (Origins){array_new(Origin, count), count, .of_frame = array_new(uint32, count)};
		foreach_index(key, count)
		{
			origins->items[key] =
				(Origin){.name = key,
						 .path = string_pool_add(&paths, open->packed->paths.items[key]),
						 .is_own = key != NO_FRAME_KEY};
			origins->of_frame[key] = key;
		}
		origins->paths = paths.strings;
		symbols->names = open->packed->names;
		open->attribution = attribution_create(symbols, origins, row_owner_rules(row));
		attribution_set_service(open->attribution, row_service(row));
		MemoryContextSwitchTo(caller);
	}
	return open->attribution;
}
