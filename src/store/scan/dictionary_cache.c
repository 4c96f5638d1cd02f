/*
 * dictionary_cache.c
 *	  The dictionaries that a query has open.
 */
#include "postgres.h"

#include "core/call_tree.h"
#include "ops/symbols/naming.h"
#include "pg/results.h"
#include "store/access/language.h"
#include "store/scan/dictionary_cache.h"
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
	MemoryContextSwitchTo(caller);
}

Dictionary *
dictionary_fetch(Name store, int64 id)
{
	PartList parts = {CurrentMemoryContext};

	store_read("dictionary_parts", (NullableDatum[]){{NameGetDatum(store)}, {Int64GetDatum(id)}},
			   take_part, &parts);
	return dictionary_open(id, parts.items, parts.count);
}

void
shelves_init(Shelves *shelves, Name store, ShelfCloser close, void *argument)
{
	*shelves = (Shelves){*store, CurrentMemoryContext, .close = close, .argument = argument};
	symbolizer_init(&shelves->symbolizer, store, true);
}

static Shelf *
open_shelf(Shelves *shelves, int64 id)
{
	MemoryContext context =
		AllocSetContextCreate(shelves->context, "pprof dictionary", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Shelf *shelf = palloc0(sizeof(Shelf));
	PartList parts = {context};

	shelf->context = context;
	shelf->symbolizer = &shelves->symbolizer;
	store_read_checked(true, "dictionary_parts",
					   (NullableDatum[]){{NameGetDatum(&shelves->store)}, {Int64GetDatum(id)}},
					   take_part, &parts);
	shelf->dictionary = dictionary_open(id, parts.items, parts.count);
	MemoryContextSwitchTo(caller);
	return shelf;
}

static void
close_shelf(Shelves *shelves, Shelf *shelf)
{
	MemoryContext caller = MemoryContextSwitchTo(shelf->context);

	shelves->open = list_delete_ptr(shelves->open, shelf);
	if (shelves->close != NULL)
		shelves->close(shelves->argument, shelf);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(shelf->context);
}

static void
keep_within_bounds(Shelves *shelves)
{
	size_t bytes = 0;
	int kept = 1;

	for (; kept < Min(list_length(shelves->open), MAX_OPEN); kept++)
	{
		bytes +=
			MemoryContextMemAllocated(((Shelf *) list_nth(shelves->open, kept))->context, true);
		if (bytes > MAX_OPEN_BYTES)
			break;
	}
	while (list_length(shelves->open) > kept)
		close_shelf(shelves, llast(shelves->open));
}

static Shelf *
find_shelf(Shelves *shelves, int64 id)
{
	MemoryContext caller;
	Shelf *shelf = NULL;
	ListCell *cell;

	foreach(cell, shelves->open)
		if (((Shelf *) lfirst(cell))->dictionary->id == id)
		{
			shelf = lfirst(cell);
			break;
		}
	if (shelf == NULL)
	{
		shelf = open_shelf(shelves, id);
		shelves->uses = 0;
	}
	if (shelves->open == NIL || shelf != linitial(shelves->open))
	{
		caller = MemoryContextSwitchTo(shelves->context);
		shelves->open = lcons(shelf, list_delete_ptr(shelves->open, shelf));
		MemoryContextSwitchTo(caller);
	}
	if (shelves->uses++ % WEIGH_EVERY == 0)
		keep_within_bounds(shelves);
	return shelf;
}

PackedRow *
shelves_open_row(Shelves *shelves, int64 dictionary, Packed *samples, Shelf **shelf)
{
	PackedRow *row;

	*shelf = find_shelf(shelves, dictionary);
	row = row_open_if_known(samples, (*shelf)->dictionary);
	if (row != NULL)
		return row;

	/* Shelves may outlast a statement, and the dictionary grow meanwhile. */
	close_shelf(shelves, *shelf);
	*shelf = find_shelf(shelves, dictionary);
	return row_open(samples, (*shelf)->dictionary);
}

void
shelves_close_all(Shelves *shelves)
{
	while (shelves->open != NIL)
		close_shelf(shelves, linitial(shelves->open));
}

Profile *
shelf_unpack(Shelf *shelf, PackedRow *row, PackedValues values)
{
	if (shelf->copier == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(shelf->context);

		shelf->copier = unpack_copier(shelf->dictionary);
		MemoryContextSwitchTo(caller);
	}
	return unpack_profile(row, values, shelf->copier);
}

bool
shelf_may_lack_names(Shelf *shelf)
{
	if (!shelf->has_checked_names)
		shelf->may_lack_names =
			tree_may_lack_names(&dictionary_by_names(shelf->dictionary)->tables);
	shelf->has_checked_names = true;
	return shelf->may_lack_names;
}

bool
shelf_has_symbols(Shelf *shelf)
{
	if (!shelf->has_checked_symbols && shelf_may_lack_names(shelf) &&
		symbolizer_has_any(shelf->symbolizer))
	{
		const Profile *tables = &dictionary_by_locations(shelf->dictionary)->tables;

		for (uint32 i = 0; i < tables->nmappings && !shelf->has_symbols; i++)
			shelf->has_symbols = symbolizer_has(shelf->symbolizer, &tables->mappings[i]);
	}
	shelf->has_checked_symbols = true;
	return shelf->has_symbols;
}

/* The stacks keep their numbers.  NULL if no frame gets a name. */
static NumberedTree *
symbolized_names(Shelf *shelf)
{
	ProfileBuilder *names = builder_create(BUILDER_KEEP_SAMPLES);
	NumberedTree *tree = palloc0(sizeof(NumberedTree));
	uint32 *stack_nodes = array_new(uint32, shelf->dictionary->nstacks);
	MemoryContext scratch = scratch_begin();
	Profile stacks = tree_as_profile(dictionary_by_locations(shelf->dictionary));
	bool has_named = symbolize(shelf->symbolizer, &stacks);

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
shelf_by_names(Shelf *shelf)
{
	MemoryContext caller = MemoryContextSwitchTo(shelf->context);

	if (shelf->by_names == NULL && shelf_has_symbols(shelf))
		shelf->by_names = symbolized_names(shelf);
	if (shelf->by_names == NULL)
		shelf->by_names = dictionary_by_names(shelf->dictionary);
	MemoryContextSwitchTo(caller);
	return shelf->by_names;
}
