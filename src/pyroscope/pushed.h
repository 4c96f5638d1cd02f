/*
 * pushed.h
 *	  The edits that Pyroscope makes to the samples and functions of a pushed profile.
 *
 * The profile is a builder's or the reader's.  Its tables are replaced, not written to.
 */
#ifndef PPROF_PUSHED_H
#define PPROF_PUSHED_H

#include "core/profile.h"

/*
 * Drops the gauges, with a warning, if one has a negative value; then other negative values; and
 * then the samples that are all zero.  False if there is nothing to do.
 */
extern bool pushed_tidy_values(Profile *profile);

/*
 * Drops numeric labels, and renames a key where the sample lacks the new one.
 * False if there is nothing to do.
 */
extern bool pushed_tidy_labels(Profile *profile, Slice old_key, Slice new_key);

/* Moves a column to a profile of its own, which shares the other tables. */
extern Profile *pushed_take_column(Profile *profile, int type);

/* A profile whose functions' names start with their files.  Spoils the one given. */
extern Profile *pushed_with_file_names(Profile *profile, bool spare_absolute_paths);

#endif
