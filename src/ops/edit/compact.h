/*
 * compact.h
 *	  Makes a profile smaller and keeps its totals.
 */
#ifndef PPROF_COMPACT_H
#define PPROF_COMPACT_H

#include "core/profile.h"
#include "ops/report/granularity.h"

/*
 * Drops mappings, addresses, what is finer than the granularity, and labels
 * whose keys are not among the shown "keep_labels".  See tree_cut.h for
 * "max_nodes".
 */
extern StoredProfile *profile_compact(Profile *profile, Granularity granularity,
									  StringTable keep_labels, uint32 max_nodes);

#endif
