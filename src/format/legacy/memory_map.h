/*
 * memory_map.h
 *	  The memory map that ends a legacy file, and the locations of addresses in it.
 */
#ifndef PPROF_MEMORY_MAP_H
#define PPROF_MEMORY_MAP_H

#include "core/builder.h"
#include "core/sort.h"
#include "format/text/lines.h"

typedef struct MemoryMap
{
	ProfileBuilder *builder;
	SortItem *by_start; /* the builder's mappings */
} MemoryMap;

/* Adds the executable mappings in the remaining lines, with the main binary first. */
extern MemoryMap memory_map_read(LineReader lines, ProfileBuilder *builder);

/* NO_INDEX if it is in none. */
extern uint32 memory_map_find(const MemoryMap *map, uint64 address);

/* A location with its mapping, if it has one.  "line" may be NULL. */
extern uint32 memory_map_location(const MemoryMap *map, uint64 address, const Line *line);

#endif
