/*
 * counts.h
 *	  Go's profiles of goroutines, threads and contention, as text.
 */
#ifndef PPROF_LEGACY_COUNTS_H
#define PPROF_LEGACY_COUNTS_H

#include "core/profile.h"

/* What follows the name in "goroutine profile: total 3". */
#define COUNT_HEADER " profile: total "

extern StoredProfile *legacy_read_counts(Slice text);

/* "--- mutex:", "--- contention:" and "--- contentionz 1 ---" */
extern StoredProfile *legacy_read_contention(Slice text);

#endif
