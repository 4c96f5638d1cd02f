/*
 * merge.h
 *	  Adds up profiles, one at a time.
 *
 * It is a hash aggregate.  An input's symbols, stacks and label sets are interned in
 * one builder, and samples with the same stack and labels are added.  So memory
 * follows what is distinct, and an input can be freed as soon as it is added.
 */
#ifndef PPROF_MERGE_H
#define PPROF_MERGE_H

#include "core/profile.h"

/* Partial merges carry these numbers between servers. */
typedef enum MergeKind
{
	MERGE_WHOLE,   /* by locations and labels */
	MERGE_TREE = 2 /* by function names alone */
} MergeKind;

typedef struct Merge Merge;

/* The merge lives in the memory context that is current now. */
extern Merge *merge_create(MergeKind kind);

/* Spoils the profile's tables, and keeps no pointer to them. */
extern void merge_add(Merge *merge, Profile *profile);

/* At least one profile must have been added.  The merge can go on afterwards. */
extern StoredProfile *merge_finish(Merge *merge);

/* The same before it is stored, on the terms of builder_result. */
extern Profile *merge_result(Merge *merge);

/* Its tables as they are now, valid until the next profile is added. */
extern const Profile *merge_so_far(Merge *merge);

/* For parallel plans: a merge as bytes, and adding those to another merge. */
extern Slice merge_serialize(Merge *merge);
extern MergeKind merge_serialized_kind(Slice state);
extern void merge_add_serialized(Merge *merge, Slice state);

#endif
