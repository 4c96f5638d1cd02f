/*
 * symbol_range.h
 *	  The symbols of a stretch of a binary, which are themselves a profile.
 *
 * It has one mapping, with the binary's build id and file, and one sample type.
 * Each sample is a range of the file: its one location has the first offset as its
 * address, and the inlined calls there as its lines, and its value is the length.
 */
#ifndef PPROF_STRETCH_H
#define PPROF_STRETCH_H

#include "core/profile.h"

#define MAX_INLINED_FRAMES 1024U

typedef struct SymbolRange
{
	uint64 start;
	uint64 limit;
	const Location *location;
} SymbolRange;

typedef struct Stretch
{
	const Profile *symbols;
	const Mapping *binary;
	uint64 start;
	uint64 limit;
	SymbolRange *ranges; /* in order, apart, and at least one */
	uint32 nranges;
} Stretch;

/* Raises 22023 for any other profile.  The value must outlast the stretch. */
extern Stretch *stretch_open(StoredProfile *value);

/* The location whose range holds an offset, or NULL. */
extern const Location *stretch_find(const Stretch *stretch, uint64 offset);

/* Whether it is of a mapping's binary: by the build id, or if the mapping has none, by the name. */
extern bool stretch_is_of(const Stretch *stretch, const Mapping *mapping);

#endif
