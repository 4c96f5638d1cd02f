/*
 * id_map.c
 *	  Mapping the ids of a file to indexes.
 */
#include "postgres.h"

#include "format/id_map.h"

void
id_map_init(IdMap *map, uint32 expected)
{
	*map = (IdMap){.small = array_of_no_index(expected + 1), .nsmall = expected + 1};
	hash_index_init(&map->large_index);
}

/* Ends on the id's entry, or on the free slot where it belongs. */
static HashProbe
probe_for(const IdMap *map, uint64 id)
{
	HashProbe probe = hash_index_probe(&map->large_index, hash_mix(map->large_index.seed, id));

	while (hash_probe_next(&map->large_index, &probe))
		if (map->large[probe.entry].id == id)
			break;
	return probe;
}

uint32
id_map_find_large(const IdMap *map, uint64 id)
{
	uint32 entry = probe_for(map, id).entry;

	return entry == NO_INDEX ? NO_INDEX : map->large[entry].index;
}

bool
id_map_add(IdMap *map, uint64 id, uint32 index)
{
	uint32 count = map->large_index.count;
	HashProbe probe;

	if (id_map_find(map, id) != NO_INDEX)
		return false;
	if (id < map->nsmall)
	{
		map->small[id] = index;
		return true;
	}
	probe = probe_for(map, id);
	array_reserve(map->large_index.context, map->large, map->large_capacity, count + 1);
	map->large[count] = (IdEntry){id, index};
	hash_index_insert(&map->large_index, &probe, count);
	return true;
}
