/*
 * writer.h
 *	  Turns a profile into a stored value.
 *
 * The profile may be in any order, and may hold entries that no sample
 * reaches, so an operation that only drops samples or changes values can edit
 * a loaded Profile and store it, with no builder.
 */
#ifndef PPROF_WRITER_H
#define PPROF_WRITER_H

#include "core/profile.h"

/* Checks the limits.  The profile must be fully loaded, and is not changed. */
extern StoredProfile *profile_store(const Profile *profile);

/* The same, quicker, if its symbols and nodes are in canonical order, and all in use. */
extern StoredProfile *profile_store_ordered(const Profile *profile);

/* For a profile from the reader that has only lost samples, or changed their values. */
extern StoredProfile *profile_store_subset(const Profile *profile);

/*
 * Quicker still, for a copy of "whole", from the reader, whose samples have other labels, and
 * may have been summed.  It may have lost mappings, if the rest keep their order.
 */
extern StoredProfile *profile_store_relabelled(const Profile *profile, const Profile *whole);

/* For states that go straight to another process: not checked or compressed. */
extern StoredProfile *profile_store_transient(const Profile *profile);

#endif
