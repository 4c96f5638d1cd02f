/*
 * unpack.h
 *	  Gives back the profile that a packed row was made from.
 */
#ifndef PPROF_UNPACK_H
#define PPROF_UNPACK_H

#include "core/copier.h"
#include "pack/packer.h"
#include "pack/row.h"

/* The row's own label sets, with their holes filled, under the same indexes. */
extern const Profile *unpack_labels(PackedRow *row, PackedValues values);

/* Its time follows the row's size, not the dictionary's, so make one for all the rows. */
extern Copier *unpack_copier(Dictionary *dictionary);

/* On the terms of builder_result. */
extern Profile *unpack_profile(PackedRow *row, PackedValues values, Copier *copier);

#endif
