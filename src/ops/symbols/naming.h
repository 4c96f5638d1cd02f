/*
 * naming.h
 *	  Gives unnamed frames the names, files and lines that their binaries' symbols have.
 *
 * A frame is unnamed if it has no name, or one in brackets, as perf's "[binary]".
 * Its place in the binary is its address, less its mapping's start, plus its offset:
 * an offset in the file, or a virtual address if mapping_has_virtual_addresses.
 * The caller offers one symbol range at a time, so that only one need be open.
 */
#ifndef PPROF_NAMING_H
#define PPROF_NAMING_H

#include "ops/symbols/symbol_range.h"

typedef struct Naming Naming;

/* A quick test, of the names alone.  False means that no frame is unnamed. */
extern bool profile_may_lack_names(Profile *profile);

/* The same for a tree of names, in which a frame with none goes by its address. */
extern bool tree_may_lack_names(const Profile *tree);

/* For each mapping, how many of the locations in stacks are unnamed and have an address. */
extern uint32 *unnamed_by_mapping(Profile *profile);

/* Loads the whole profile, which needs no values.  It lives in the context that is current now. */
extern Naming *naming_begin(Profile *profile);

/* Whether a mapping has an unnamed frame between two places. */
extern bool naming_wants(const Naming *naming, uint32 mapping, uint64 start, uint64 limit);

/* Names what the symbol range has of a mapping, and keeps nothing of it. */
extern void naming_offer(Naming *naming, uint32 mapping, const SymbolRange *symbol_range);

/*
 * Gives the profile new symbols and stacks; false if it got no name, and is unchanged.
 * Its samples keep their order, and the old tables are not written to.
 */
extern bool naming_end(Naming *naming);

#endif
