/*
 * callsite.h
 *	  The cost of one path from the root, and of its last function.
 *
 * Paths are shown names, root first.
 */
#ifndef PPROF_CALLSITE_H
#define PPROF_CALLSITE_H

#include "core/profile.h"

typedef struct CallSite
{
	int64 flat;			  /* starts with the path, and ends in its last function */
	int64 total;		  /* starts with the path */
	int64 location_flat;  /* ends in that function */
	int64 location_total; /* holds that function */
	bool valid;			  /* every name is in the profile; else all figures are 0 */
} CallSite;

extern CallSite profile_callsite(Profile *profile, int type, StringTable path);

/* Marks the samples that hold a function anywhere. */
extern bool *samples_holding(Profile *profile, Slice function);

/* Keeps the samples that start with the path. */
extern StoredProfile *profile_select(Profile *profile, StringTable path);

#endif
