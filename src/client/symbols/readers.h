/*
 * readers.h
 *	  Filling a code map from each source that a binary may have.
 *
 * What is damaged or missing adds nothing.  The segments must be read first.
 */
#ifndef PGPPROF_READERS_H
#define PGPPROF_READERS_H

#include <elfutils/libdwfl.h>

#include "client/symbols/code_map.h"

extern void read_segments(CodeMap *map, Elf *elf);
extern void read_dwarf(CodeMap *map, Dwfl_Module *module);

/* False if there is none, or only the dynamic one. */
extern bool read_symbol_table(CodeMap *map, Dwfl_Module *module);

/* The table that Go's runtime uses, which stripping leaves. */
extern void read_go_table(CodeMap *map, Elf *elf);

#endif
