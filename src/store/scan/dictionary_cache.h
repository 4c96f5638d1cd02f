/*
 * dictionary_cache.h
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
#include "store/scan/symbolizer.h"

typedef struct Shelf
{
	MemoryContext context; /* holds all that goes with the dictionary */
	Dictionary *dictionary;
	Copier *copier;
	struct Verdicts *verdicts; /* for row_matches */
	const uint32 *stack_map;   /* for row_map_stacks */
	void *state;			   /* its reader's */
	Symbolizer *symbolizer;

	/* Private: each is found when it is first asked for. */
	bool has_checked_names;
	bool may_lack_names;
	bool has_checked_symbols;
	bool has_symbols;
	const NumberedTree *by_names;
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
	Symbolizer symbolizer;
} Shelves;

/* They live in the memory context that is current now. */
extern void shelves_init(Shelves *shelves, Name store, ShelfCloser close, void *argument);

/* Opens a row.  That may close any shelf but the row's own, to keep within a bound on memory. */
extern PackedRow *shelves_open_row(Shelves *shelves, int64 dictionary, Packed *samples,
								   Shelf **shelf);

extern void shelves_close_all(Shelves *shelves);

extern Profile *shelf_unpack(Shelf *shelf, PackedRow *row, PackedValues values);

/* Whether some frame may be unnamed; and whether the store also has the symbols of a mapping. */
extern bool shelf_may_lack_names(Shelf *shelf);
extern bool shelf_has_symbols(Shelf *shelf);

/*
 * The tree of names, with those that the store's symbols give.  They are right only for rows
 * whose unnamed frames are where the dictionary has their binaries: see row_named_alone.
 */
extern const NumberedTree *shelf_by_names(Shelf *shelf);

/* With the caller's own rights, into the current memory context. */
extern Dictionary *dictionary_fetch(Name store, int64 id);

#endif
