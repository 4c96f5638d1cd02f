/*
 * shelves.c
 *	  The dictionaries that a query has open.
 */
#include "postgres.h"

#include "store/acting.h"
#include "store/language.h"
#include "store/shelves.h"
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
}

typedef struct Fetch
{
	Name store;
	int64 id;
} Fetch;

static Datum
fetch_for(void *argument)
{
	const Fetch *fetch = argument;

	OidFunctionCall1(private_routine("check_store"), NameGetDatum(fetch->store));
	return PointerGetDatum(dictionary_fetch(fetch->store, fetch->id));
}

static Shelf *
open_shelf(Shelves *shelves, int64 id)
{
	MemoryContext context =
		AllocSetContextCreate(shelves->context, "pprof dictionary", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(context);
	Shelf *shelf = palloc0(sizeof(Shelf));
	Oid owner = table_owner(store_series_table(NameStr(shelves->store)));

	shelf->context = context;
	shelf->dictionary = (Dictionary *) DatumGetPointer(
		act_as(owner, true, fetch_for, &(Fetch){&shelves->store, id}));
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
