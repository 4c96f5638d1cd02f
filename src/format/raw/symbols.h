/*
 * symbols.h
 *	  The Locations and Mappings sections of raw text.
 */
#ifndef PPROF_RAW_SYMBOLS_H
#define PPROF_RAW_SYMBOLS_H

#include "core/builder.h"
#include "format/id_map.h"
#include "format/text/lines.h"

#define RAW_MAPPING_FLAGS 4

/* How a bit of a mapping's flags is written. */
static inline const char *
raw_mapping_flag(int bit)
{
	static const char *const names[RAW_MAPPING_FLAGS] = {"[FN]", "[FL]", "[LN]", "[IN]"};

	return names[bit];
}

/* Reads all that follows the line "Locations", and maps the locations' ids. */
extern void raw_read_symbols(LineReader lines, ProfileBuilder *builder, IdMap *locations);

#endif
