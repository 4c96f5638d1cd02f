/*
 * canonical.h
 *	  The one order in which a profile is stored.
 *
 *	strings		bytewise
 *	functions	by name, system name, file and start line
 *	locations	by outermost function (none first), address, mapping (none
 *				last), folding, number of lines, and those lines
 *	nodes		depth first, siblings by location
 *	label sets	as they were; the labels in each stably by key
 *	samples		by node, label set and values
 *	mappings	as they were
 *
 * pprof_digest hashes the first four tables in this order, and digests never
 * change.  A layout that wants another order must sort again for itself.
 */
#ifndef PPROF_CANONICAL_H
#define PPROF_CANONICAL_H

#include "core/profile.h"

/* A sorted copy without the entries that no sample reaches. */
extern Profile *profile_canonical(const Profile *profile);

/* The same for one whose symbols and nodes are in that order, and all in use.  It shares those. */
extern Profile *profile_canonical_samples(const Profile *profile);

/* Marks the locations that some sample reaches. */
extern bool *profile_reached_locations(const Profile *profile);

typedef struct SymbolUsage
{
	bool *nodes;
	bool *locations;
	bool *functions;
	bool *names;
	bool *files;
} SymbolUsage;

/* Marks all the symbols that some sample reaches; the strings of some label sets. */
extern SymbolUsage profile_used_symbols(const Profile *profile);
extern bool *profile_used_label_strings(const Profile *profile, const bool *used_sets);

/* The SortTiebreak for samples; its argument is their profile. */
extern int compare_sample_values(uint32 a, uint32 b, const void *arg);

#endif
