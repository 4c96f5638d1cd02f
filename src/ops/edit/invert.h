/*
 * invert.h
 *	  Turns the stacks of a profile upside down.
 */
#ifndef PPROF_INVERT_H
#define PPROF_INVERT_H

#include "core/profile.h"

/* Reverses every stack, inlined frames included, and changes nothing else. */
extern StoredProfile *profile_invert(Profile *profile);

#endif
