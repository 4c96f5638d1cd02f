/*
 * symbol_range.h
 *	  A symbol range: the symbols of part of a binary, which are themselves a profile.
 *
 * It has one mapping, with the binary's build id and file, and one sample type.
 * Each sample is an address range: its one location has the first offset as its
 * address, and the inlined calls there as its lines, and its value is the length.
 * The mapping's start is the virtual address that the linker gave to its offset.
 */
#ifndef PPROF_SYMBOL_RANGE_H
#define PPROF_SYMBOL_RANGE_H

#include "core/profile.h"

#define MAX_INLINED_FRAMES 1024U

typedef struct AddressRange
{
	uint64 start;
	uint64 limit;
	const Location *location;
} AddressRange;

typedef struct SymbolRange
{
	const Profile *symbols;
	const Mapping *binary;
	uint64 start;
	uint64 limit;
	AddressRange *ranges; /* in order, apart, and at least one */
	uint32 nranges;
} SymbolRange;

/* Raises 22023 for any other profile.  The value must outlast the symbol range. */
extern SymbolRange *symbol_range_open(StoredProfile *value);

/* What turns an offset of the symbol range into its virtual address. */
static inline uint64
symbol_range_bias(const SymbolRange *symbol_range)
{
	return symbol_range->binary->start - symbol_range->binary->offset;
}

/* The location whose range holds an offset, or NULL. */
extern const Location *symbol_range_find(const SymbolRange *symbol_range, uint64 offset);

/* Whether it is of a mapping's binary: by the build id, or if the mapping has none, by the name. */
extern bool symbol_range_is_of(const SymbolRange *symbol_range, const Mapping *mapping);

#endif
