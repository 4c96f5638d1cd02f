/*
 * hash_index.h
 *	  Finds entries of an array by their hash.
 *
 * The index holds only hashes and array positions; the caller compares the
 * keys, so a collision never merges two things.  It stands in for simplehash
 * because growing a table of millions of entries must be interruptible.
 *
 *		HashProbe probe = hash_index_probe(index, hash);
 *
 *		while (hash_probe_next(index, &probe))
 *			if (same_key(&entries[probe.entry], key))
 *				return probe.entry;
 *		hash_index_insert(index, &probe, new_entry);
 */
#ifndef PPROF_HASH_INDEX_H
#define PPROF_HASH_INDEX_H

#include "core/array.h"

typedef struct HashSlot
{
	uint32 hash;
	uint32 entry; /* NO_INDEX if the slot is free */
} HashSlot;

typedef struct HashIndex
{
	HashSlot *slots;
	uint32 mask;
	uint32 count;
	uint64 seed; /* random, so that no file can aim at one slot */
	MemoryContext context;
} HashIndex;

typedef struct HashProbe
{
	uint32 hash;
	uint32 slot;
	uint32 entry;
} HashProbe;

/* The index lives in the memory context that is current now. */
extern void hash_index_init(HashIndex *index);

/* Makes room for this many entries in all.  No probe may be under way. */
extern void hash_index_reserve(HashIndex *index, uint32 count);

/* Folds a word into a hash, which starts as the index's seed. */
static inline uint64
hash_mix(uint64 hash, uint64 word)
{
	uint128 product = (uint128) (hash ^ word) * UINT64CONST(0x9e3779b97f4a7c15);

	return (uint64) product ^ (uint64) (product >> 64);
}

static inline uint64
pack_pair(uint32 high, uint32 low)
{
	return (uint64) high << 32 | low;
}

static inline HashProbe
hash_index_probe(const HashIndex *index, uint64 hash)
{
	return (HashProbe){.hash = (uint32) hash, .slot = ((uint32) hash - 1) & index->mask};
}

/* Moves to the next entry with the probe's hash; false when there is none. */
static inline bool
hash_probe_next(const HashIndex *index, HashProbe *probe)
{
	for (;;)
	{
		HashSlot slot;

		probe->slot = (probe->slot + 1) & index->mask;
		slot = index->slots[probe->slot];
		probe->entry = slot.entry;
		if (slot.entry == NO_INDEX)
			return false;
		if (slot.hash == probe->hash)
			return true;
	}
}

/*
 * For batches, which overlap their cache misses: first fetch a hash's slot, and
 * some steps later the entry that is likely its own, which may be NO_INDEX.
 */
#define PREFETCH_STEPS 8

static inline void
hash_index_prefetch(const HashIndex *index, uint64 hash)
{
	__builtin_prefetch(&index->slots[(uint32) hash & index->mask]);
}

static inline uint32
hash_index_guess(const HashIndex *index, uint64 hash)
{
	const HashSlot *first = &index->slots[(uint32) hash & index->mask];

	return first->hash == (uint32) hash ? first->entry
										: index->slots[((uint32) hash + 1) & index->mask].entry;
}

/* Adds an entry where a probe ran out. */
static inline void
hash_index_insert(HashIndex *index, const HashProbe *probe, uint32 entry)
{
	index->slots[probe->slot] = (HashSlot){probe->hash, entry};
	if (unlikely(++index->count > index->mask / 2))
		hash_index_reserve(index, index->count);
}

#endif
