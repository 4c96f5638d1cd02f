/*
 * pick.h
 *	  Applies a selector to the labels on samples.
 *
 * A number matches by its digits.  A key that a sample has several times
 * matches = and =~ if any value does, and != and !~ if none does.
 */
#ifndef PPROF_PICK_H
#define PPROF_PICK_H

#include "ops/select/labels.h"
#include "ops/select/selector.h"

/* "shown" are the profile's label strings, as they are shown. */
extern bool label_set_matches(const Profile *profile, StringTable shown, uint32 set,
							  Selector selector);
extern bool *label_sets_matching(Profile *profile, Selector selector);

/* Keeps the samples whose label sets "matches" marks. */
extern void samples_keep_matching(Profile *profile, const bool *matches);

/* The samples that match, or that do not; NULL if there are none. */
extern StoredProfile *profile_pick(Profile *profile, Selector selector, bool matching);

#endif
