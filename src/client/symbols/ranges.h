/*
 * ranges.h
 *	  Joins the layers of a code map into ranges that each have one chain of frames.
 */
#ifndef PGPPROF_RANGES_H
#define PGPPROF_RANGES_H

#include "client/symbols/code_map.h"
#include "client/symbols/symbol_range_file.h"

/* Flattens the layers.  Code that no function's name is known for gets no range. */
extern void write_ranges(CodeMap *map, SymbolRangeWriter *writer);

#endif
