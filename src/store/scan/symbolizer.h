/*
 * symbolizer.h
 *	  Names frames with a store's symbols, and keeps the symbol ranges that it has opened.
 *
 * It reads nothing of the store until a frame needs it.
 */
#ifndef PPROF_SYMBOLIZER_H
#define PPROF_SYMBOLIZER_H

#include "core/profile.h"

typedef struct Symbolizer
{
	NameData store;

	/* Only for rows of the store that the caller has read with the caller's own rights. */
	bool as_owner;

	/* Private */
	MemoryContext context;
	MemoryContext open_ranges; /* NULL until the store has been looked at */
	bool has_symbols;
	StringPool build_ids;
	struct StoredBinary *binaries; /* under the same indexes */
	uint32 binary_capacity;
	uint32 epoch; /* how often the open symbol ranges have been closed */
} Symbolizer;

/* It lives in the memory context that is current now. */
extern void symbolizer_init(Symbolizer *symbolizer, Name store, bool as_owner);

/* Whether the store has the symbols of any binary at all; of a mapping's. */
extern bool symbolizer_has_any(Symbolizer *symbolizer);
extern bool symbolizer_has(Symbolizer *symbolizer, const Mapping *mapping);

/* As naming_end. */
extern bool symbolize(Symbolizer *symbolizer, Profile *profile);

#endif
