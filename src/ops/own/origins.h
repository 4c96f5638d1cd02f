/*
 * origins.h
 *	  Where each frame of a profile comes from, before any owners' rule.
 *
 * Only the symbols are read, so a profile need have no samples.  Frames are
 * numbered as in core/frames.h.
 */
#ifndef PPROF_ORIGINS_H
#define PPROF_ORIGINS_H

#include "core/frames.h"

/* What the frames of one function in one binary share. */
typedef struct Origin
{
	uint32 name;	/* in the profile's names */
	uint32 package; /* in packages */
	uint32 path;	/* in paths */
	bool is_own;

	/*
	 * Built-in functions and the kernel's often have a name and nothing else,
	 * like the user's own in folded stacks.  Only their caller tells them apart.
	 */
	bool is_bare;
	bool calls_builtins;
} Origin;

typedef struct Origins
{
	Origin *items;
	uint32 count;
	uint32 *first;		  /* location i has frames first[i] .. first[i + 1] - 1 */
	uint32 *of_frame;	  /* in items */
	StringTable packages; /* stored strings, distinct */
	StringTable paths;	  /* the same; see symbol_source_path */
} Origins;

extern Origins *origins_find(Profile *profile);

/* Frames that are named after their packages, as frames_stored and frames_shown are. */
extern Frames *packages_stored(Profile *profile);
extern Frames *packages_shown(Profile *profile);

#endif
