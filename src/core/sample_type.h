/*
 * sample_type.h
 *	  Naming and finding sample types.
 */
#ifndef PPROF_SAMPLE_TYPE_H
#define PPROF_SAMPLE_TYPE_H

#include "core/profile.h"

static inline bool
value_type_equal(const ValueType *a, const ValueType *b)
{
	return slice_equal(a->name, b->name) && slice_equal(a->unit, b->unit);
}

/* By name, then by unit. */
extern int value_type_compare(const ValueType *a, const ValueType *b);

/*
 * The column of "other" with the name and unit of this one, or -1.  If there
 * are several, the first goes with the first, and the second with the second.
 */
extern int sample_type_match(const ProfileHeader *header, int type, const ProfileHeader *other);

/* "name:unit", as a stored string. */
extern Slice value_type_spec(const ValueType *type);

/* The column that a shown "name" or "name:unit" means.  An unknown one is an error that lists all.
 */
extern int sample_type_require(const ProfileHeader *header, Slice spec);

/* The column that the profile names, else its last; -1 if it has none. */
extern int sample_type_default(const ProfileHeader *header);

/* "a, b and c", for a message. */
extern char *sample_type_list(const ProfileHeader *header, bool with_units);

#endif
