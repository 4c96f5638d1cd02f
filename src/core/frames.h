/*
 * frames.h
 *	  The locations of a profile as lists of names.
 *
 * Inlined functions are frames of their own.  A frame without a name goes by
 * its system name, else by its address, so every location has a frame.
 */
#ifndef PPROF_FRAMES_H
#define PPROF_FRAMES_H

#include "core/profile.h"

typedef struct Frames
{
	StringTable names; /* distinct, all in use, in bytewise order */
	uint32 *first;	   /* location i has frames first[i] .. first[i + 1] - 1 */
	uint32 *items;	   /* each frame's name, outermost first */
} Frames;

/* With stored names, for building profiles.  Loads the parts that it needs. */
extern Frames *frames_stored(Profile *profile);

/* With shown names, for reports and for matching arguments. */
extern Frames *frames_shown(Profile *profile);

/*
 * For finding a few shown names: sets ids[i] to the item that stands for
 * wanted.items[i], or to NO_INDEX.  The result's "names" are of no use.
 */
extern Frames *frames_lookup(Profile *profile, StringTable wanted, uint32 *ids);

/*
 * For frames whose items index "names": keeps the names in use, sorted and without
 * repeats, which "in_order" says that they are already, and renumbers the items.
 */
extern void frames_settle_names(Frames *frames, uint32 nframes, StringTable names, bool in_order);

/* For each node, the bytes of its stack's names, with "overhead" more for each. */
extern uint64 *frames_stack_bytes(const Profile *profile, const Frames *frames, size_t overhead);

/*
 * Writes the names of a node's stack, root first, and returns their number.
 * "names" has room for MAX_STACK_DEPTH.  Needs PART_STACKS.
 */
extern uint32 frames_of_stack(const Profile *profile, const Frames *frames, uint32 node,
							  uint32 *names);

#endif
