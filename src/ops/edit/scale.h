/*
 * scale.h
 *	  Multiplies the values of a profile.
 */
#ifndef PPROF_SCALE_H
#define PPROF_SCALE_H

#include "core/profile.h"

/*
 * Each product is exact before it is rounded to nearest, halves away from
 * zero.  Samples that become all zero go.
 */
extern StoredProfile *profile_scale(Profile *profile, double factor);

/* Negates the loaded values in place. */
extern void profile_negate(Profile *profile);

#endif
