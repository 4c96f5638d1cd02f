/*
 * dictionary_cache.c
 *	  The dictionaries that a query has open.
 */
#include "postgres.h"

#include "core/call_tree.h"
#include "ops/symbols/naming.h"
#include "pg/args.h"
#include "pg/results.h"
#include "store/access/language.h"
#include "store/scan/dictionary_cache.h"
#include "store/scan/tree_cache.h"
#include "utils/datum.h"
#include "utils/memutils.h"

#define MAX_OPEN_BYTES ((size_t) 192 << 20)
#define MAX_OPEN 256

/* What readers keep beside a dictionary grows as they go, so the memory is weighed now and then. */
#define WEIGH_EVERY 64

typedef struct PartList
{
	MemoryContext context;
	DictionaryPart *items;
	uint32 count;
	uint32 capacity;
	StringInfo versions;
} PartList;

static void
take_part(void *argument, const Datum *values, const bool *nulls)
{
	PartList *parts = argument;
	MemoryContext caller = MemoryContextSwitchTo(parts->context);
	Packed *copies[3];

	for (size_t i = 0; i < lengthof(copies); i++)
	{
		if (nulls[i])
			report_damage("A part of a dictionary is null.");
		copies[i] = (Packed *) DatumGetPointer(datumCopy(values[i], false, -1));
	}
	array_reserve(parts->context, parts->items, parts->capacity, parts->count + 1);
	parts->items[parts->count++] = (DictionaryPart){copies[0], copies[1], copies[2]};
	put_string(parts->versions, datum_bytes(values[3]));
	MemoryContextSwitchTo(caller);
}

Dictionary *
dictionary_fetch(Name store, int64 id)
{
	PartList parts = {CurrentMemoryContext, .versions = makeStringInfo()};

	store_read("dictionary_parts", (NullableDatum[]){{NameGetDatum(store)}, {Int64GetDatum(id)}},
			   take_part, &parts);
	return dictionary_open(id, parts.items, parts.count, NULL);
}

void
dictionary_cache_init(DictionaryCache *cache, Name store, EvictionCallback close, void *argument)
{
	*cache = (DictionaryCache){*store, CurrentMemoryContext, .close = close, .argument = argument};
	symbolizer_init(&cache->symbolizer, store, true);
}

static CachedDictionary *
open_dictionary(DictionaryCache *cache, int64 id)
{
	MemoryContext context =
		AllocSetContextCreate(cache->context, "pprof dictionary", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	CachedDictionary *cached = palloc0(sizeof(CachedDictionary));
	PartList parts = {context, .versions = makeStringInfo()};

	cached->context = context;
	cached->symbolizer = &cache->symbolizer;
	store_read_checked(true, "dictionary_parts",
					   (NullableDatum[]){{NameGetDatum(&cache->store)}, {Int64GetDatum(id)}},
					   take_part, &parts);
	cached->dictionary = dictionary_open(
		id, parts.items, parts.count,
		parts.count > 0 ? tree_cache_borrow(buffer_contents(parts.versions)) : NULL);
	MemoryContextSwitchTo(caller);
	return cached;
}

static void
close_dictionary(DictionaryCache *cache, CachedDictionary *cached)
{
	MemoryContext caller = MemoryContextSwitchTo(cached->context);

	cache->open = list_delete_ptr(cache->open, cached);
	if (cache->close != NULL)
		cache->close(cache->argument, cached);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(cached->context);
}

static void
keep_within_bounds(DictionaryCache *cache)
{
	size_t bytes = 0;
	int kept = 1;

	for (; kept < Min(list_length(cache->open), MAX_OPEN); kept++)
	{
		const CachedDictionary *cached = list_nth(cache->open, kept);

		bytes += MemoryContextMemAllocated(cached->context, true) +
				 MemoryContextMemAllocated(cached->dictionary->trees->context, false);
		if (bytes > MAX_OPEN_BYTES)
			break;
	}
	while (list_length(cache->open) > kept)
		close_dictionary(cache, llast(cache->open));
}

static CachedDictionary *
find_dictionary(DictionaryCache *cache, int64 id)
{
	MemoryContext caller;
	CachedDictionary *cached = NULL;
	ListCell *cell;

	foreach(cell, cache->open)
		if (((CachedDictionary *) lfirst(cell))->dictionary->id == id)
		{
			cached = lfirst(cell);
			break;
		}
	if (cached == NULL)
	{
		cached = open_dictionary(cache, id);
		cache->uses = 0;
	}
	if (cache->open == NIL || cached != linitial(cache->open))
	{
		caller = MemoryContextSwitchTo(cache->context);
		cache->open = lcons(cached, list_delete_ptr(cache->open, cached));
		MemoryContextSwitchTo(caller);
	}
	if (cache->uses++ % WEIGH_EVERY == 0)
		keep_within_bounds(cache);
	return cached;
}

PackedRow *
dictionary_cache_open_row(DictionaryCache *cache, int64 dictionary, Packed *samples,
						  CachedDictionary **cached)
{
	PackedRow *row;

	*cached = find_dictionary(cache, dictionary);
	row = row_open_if_known(samples, (*cached)->dictionary);
	if (row != NULL)
		return row;

	/* The cache may outlast a statement, and the dictionary grow meanwhile. */
	close_dictionary(cache, *cached);
	*cached = find_dictionary(cache, dictionary);
	return row_open(samples, (*cached)->dictionary);
}

void
dictionary_cache_close_all(DictionaryCache *cache)
{
	while (cache->open != NIL)
		close_dictionary(cache, linitial(cache->open));
}

Profile *
cached_unpack(CachedDictionary *cached, PackedRow *row, PackedValues values)
{
	if (cached->copier == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(cached->context);

		cached->copier = unpack_copier(cached->dictionary);
		MemoryContextSwitchTo(caller);
	}
	return unpack_profile(row, values, cached->copier);
}

bool
cached_may_lack_names(CachedDictionary *cached)
{
	if (!cached->has_checked_names)
		cached->may_lack_names =
			tree_may_lack_names(&dictionary_by_names(cached->dictionary)->tables);
	cached->has_checked_names = true;
	return cached->may_lack_names;
}

bool
cached_has_symbols(CachedDictionary *cached)
{
	if (!cached->has_checked_symbols && cached_may_lack_names(cached) &&
		symbolizer_has_any(cached->symbolizer))
	{
		const Profile *tables = &dictionary_by_locations(cached->dictionary)->tables;

		for (uint32 i = 0; i < tables->nmappings && !cached->has_symbols; i++)
			cached->has_symbols = symbolizer_has(cached->symbolizer, &tables->mappings[i]);
	}
	cached->has_checked_symbols = true;
	return cached->has_symbols;
}

/* The stacks keep their numbers.  NULL if no frame gets a name. */
static NumberedTree *
symbolized_names(CachedDictionary *cached)
{
	ProfileBuilder *names = builder_create(BUILDER_KEEP_SAMPLES);
	NumberedTree *tree = palloc0(sizeof(NumberedTree));
	uint32 *stack_nodes = array_new(uint32, cached->dictionary->nstacks);
	MemoryContext scratch = scratch_begin();
	Profile stacks = tree_as_profile(dictionary_by_locations(cached->dictionary));
	bool has_named = symbolize(cached->symbolizer, &stacks);

	if (has_named)
	{
		Frames *frames = frames_stored(&stacks);
		const uint32 *nodes;

		copy_frames_by_name(names, &stacks, frames);
		nodes = call_tree_push_all(&names->stacks, &stacks, frames);
		foreach_index(stack, stacks.nsamples)
			stack_nodes[stack] = nodes[stacks.sample_nodes[stack]];
		*tree = (NumberedTree){*builder_profile(names), stack_nodes, stacks.nsamples};
	}
	scratch_end(scratch, NULL);
	return has_named ? tree : NULL;
}

const NumberedTree *
cached_by_names(CachedDictionary *cached)
{
	MemoryContext caller = MemoryContextSwitchTo(cached->context);

	if (cached->by_names == NULL && cached_has_symbols(cached))
		cached->by_names = symbolized_names(cached);
	if (cached->by_names == NULL)
		cached->by_names = dictionary_by_names(cached->dictionary);
	MemoryContextSwitchTo(caller);
	return cached->by_names;
}
