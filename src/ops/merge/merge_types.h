/*
 * merge_types.h
 *	  Decides the sample types of a merge.
 *
 * It only collects the distinct "shapes" of the inputs (their period type,
 * sample types and default) and judges them all at the end, so that neither
 * the result nor an error depends on their order.
 */
#ifndef PPROF_MERGE_TYPES_H
#define PPROF_MERGE_TYPES_H

#include "core/builder.h"

/* Notes an input's shape.  One of another kind than the rest is refused at once. */
extern void merge_types_note(StringPool *shapes, const ProfileHeader *header);

/* The same for a shape that another merge noted, whose sum must have its types. */
extern void merge_types_note_shape(StringPool *shapes, Slice shape, const ProfileHeader *sum);

/* Checks that the shapes fit together, and gives the result its types in their order. */
extern void merge_types_settle(const StringPool *shapes, Profile *result);

#endif
