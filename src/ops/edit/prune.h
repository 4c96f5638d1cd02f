/*
 * prune.h
 *	  Applies a profile's own drop_frames and keep_frames.
 */
#ifndef PPROF_PRUNE_H
#define PPROF_PRUNE_H

#include "core/profile.h"

/*
 * Cuts each stack at its first frame that matches drop_frames and not
 * keep_frames, as go tool pprof does on loading.  Such frames at the root are
 * passed over, so that no stack becomes empty.
 */
extern StoredProfile *profile_prune(Profile *profile);

#endif
