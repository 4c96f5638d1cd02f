/*
 * subset.h
 *	  The stacks and symbols that some samples of a stored profile reach.
 *
 * What is left of a sorted table is still sorted, so a subset is stored
 * without hashing or comparing anything.
 */
#ifndef PPROF_SUBSET_H
#define PPROF_SUBSET_H

#include "core/profile.h"

typedef struct Subsets Subsets;

/* "whole" is from the reader, with its symbols and stacks loaded and unchanged. */
extern Subsets *subsets_create(const Profile *whole);

/*
 * "part" is a copy of the whole with some of its samples, in their order.  Gives
 * it tables of only what those reach, in a time that follows their size.
 */
extern void subset_narrow(Subsets *subsets, Profile *part);

#endif
