/*
 * shelves.h
 *	  The dictionaries that a query has open.
 *
 * A dictionary has the names and labels of a whole group of series, of which a
 * policy may hide some.  So these are read as the store's owner, and whoever
 * uses them must give away only what rows refer to that the caller has read.
 */
#ifndef PPROF_SHELVES_H
#define PPROF_SHELVES_H

#include "nodes/pg_list.h"
#include "pack/unpack.h"

typedef struct Shelf
{
	MemoryContext context; /* holds all that goes with the dictionary */
	Dictionary *dictionary;
	Copier *copier;
	void *verdicts; /* the scan's */
	void *state;	/* its reader's */
} Shelf;

typedef void (*ShelfCloser)(void *argument, Shelf *shelf);

typedef struct Shelves
{
	NameData store;
	MemoryContext context;
	List *open; /* the last used first */
	uint32 uses;
	ShelfCloser close; /* may be NULL */
	void *argument;
} Shelves;

/* They live in the memory context that is current now. */
extern void shelves_init(Shelves *shelves, Name store, ShelfCloser close, void *argument);

/* Opens a row.  That may close any shelf but the row's own, to keep within a bound on memory. */
extern PackedRow *shelves_open_row(Shelves *shelves, int64 dictionary, Packed *samples,
								   Shelf **shelf);

extern void shelves_close_all(Shelves *shelves);

extern Profile *shelf_unpack(Shelf *shelf, PackedRow *row, PackedValues values);

/* With the caller's own rights, into the current memory context. */
extern Dictionary *dictionary_fetch(Name store, int64 id);

#endif
