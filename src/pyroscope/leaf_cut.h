/*
 * leaf_cut.h
 *	  Keeps the leaf ends of stacks, which is all that Go's -pgo weighs.
 */
#ifndef PPROF_LEAF_CUT_H
#define PPROF_LEAF_CUT_H

#include "core/profile.h"

/* Drops labels.  0 keeps every location; "without_line" clears the leaf's line and address. */
extern StoredProfile *profile_leaf_ends(Profile *profile, uint32 keep_locations, bool without_line);

#endif
