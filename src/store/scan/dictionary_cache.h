/*
 * dictionary_cache.h
 *	  The dictionaries that a query has open.
 *
 * Each has a memory context, which also holds what the scan's reader keeps beside
 * it.  Past a bound on their memory the least recently used are evicted, and a
 * callback first lets the reader take its partial result.
 *
 * A dictionary has the names and labels of a whole group of series, of which a
 * policy may hide some.  So these are read as the store's owner, and whoever
 * uses them must give away only what rows refer to that the caller has read.
 */
#ifndef PPROF_DICTIONARY_CACHE_H
#define PPROF_DICTIONARY_CACHE_H

#include "nodes/pg_list.h"
#include "pack/unpack.h"
#include "store/scan/symbolizer.h"

typedef struct CachedDictionary
{
	MemoryContext context; /* holds all that goes with the dictionary */
	Dictionary *dictionary;
	Copier *copier;
	struct Verdicts *verdicts;	   /* for row_matches */
	const uint32 *stack_map;	   /* for row_map_stacks */
	struct StackIndex *indexes[2]; /* for row_frames.c: without files, and with */
	void *state;				   /* its reader's */
	Symbolizer *symbolizer;

	/* Private: each is found when it is first asked for. */
	bool has_checked_names;
	bool may_lack_names;
	bool has_checked_symbols;
	bool has_symbols;
	const NumberedTree *by_names;
} CachedDictionary;

typedef void (*EvictionCallback)(void *argument, CachedDictionary *cached);

typedef struct DictionaryCache
{
	NameData store;
	MemoryContext context;
	List *open; /* the last used first */
	uint32 uses;
	EvictionCallback close; /* may be NULL */
	void *argument;
	Symbolizer symbolizer;
} DictionaryCache;

/* It lives in the memory context that is current now. */
extern void dictionary_cache_init(DictionaryCache *cache, Name store, EvictionCallback close,
								  void *argument);

/* Opens a row.  That may evict any dictionary but the row's own, to bound the memory. */
extern PackedRow *dictionary_cache_open_row(DictionaryCache *cache, int64 dictionary,
											Packed *samples, CachedDictionary **cached);

extern void dictionary_cache_close_all(DictionaryCache *cache);

extern Profile *cached_unpack(CachedDictionary *cached, PackedRow *row, PackedValues values);

/* Whether some frame may be unnamed; and whether the store also has the symbols of a mapping. */
extern bool cached_may_lack_names(CachedDictionary *cached);
extern bool cached_has_symbols(CachedDictionary *cached);

/*
 * The tree of names, with those that the store's symbols give.  They are right only for rows
 * whose unnamed frames are where the dictionary has their binaries: see row_named_alone.
 */
extern const NumberedTree *cached_by_names(CachedDictionary *cached);

/* With the caller's own rights, into the current memory context. */
extern Dictionary *dictionary_fetch(Name store, int64 id);

#endif
