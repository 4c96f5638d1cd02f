/*
 * merge_mappings.h
 *	  Lets the same binary merge, wherever it was loaded.
 *
 * As in google/pprof, mappings are the same binary if they have the same size
 * in pages, file offset, and build id or else file.  While a merge runs, its
 * addresses are relative to their mappings.
 */
#ifndef PPROF_MERGE_MAPPINGS_H
#define PPROF_MERGE_MAPPINGS_H

#include "core/builder.h"

typedef struct MergedMappings
{
	StringPool keys; /* under the same indexes as the builder's mappings */
	uint32 main;	 /* or NO_INDEX */
} MergedMappings;

extern void merged_mappings_init(MergedMappings *merged);

/* Rewrites the addresses of a loaded input in place. */
extern void make_addresses_relative(Profile *input);

/* Returns the builder's mapping for one of an input. */
extern uint32 merged_mappings_add(MergedMappings *merged, ProfileBuilder *builder,
								  const Mapping *mapping, bool is_main);

/* Gives the result absolute addresses, the main mapping, and the others that it uses. */
extern void merged_mappings_settle(const MergedMappings *merged, Profile *result);

#endif
