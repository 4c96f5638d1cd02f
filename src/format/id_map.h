/*
 * id_map.h
 *	  Maps the ids of a file, which may be any numbers, to indexes.
 */
#ifndef PPROF_ID_MAP_H
#define PPROF_ID_MAP_H

#include "core/hash_index.h"

typedef struct IdEntry
{
	uint64 id;
	uint32 index;
} IdEntry;

typedef struct IdMap
{
	uint32 *small; /* by id: most files number their entries 1, 2, 3 */
	uint32 nsmall;
	IdEntry *large;
	uint32 large_capacity;
	HashIndex large_index;
} IdMap;

/* "expected" is how many ids there will be, if that is known. */
extern void id_map_init(IdMap *map, uint32 expected);

/* False if the id is there already. */
extern bool id_map_add(IdMap *map, uint64 id, uint32 index);

extern uint32 id_map_find_large(const IdMap *map, uint64 id);

/* The id's index, or NO_INDEX. */
static inline uint32
id_map_find(const IdMap *map, uint64 id)
{
	return likely(id < map->nsmall) ? map->small[id] : id_map_find_large(map, id);
}

#endif
