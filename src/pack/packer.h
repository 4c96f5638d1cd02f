/*
 * packer.h
 *	  Turns profiles into packed rows, and notes what their dictionary gains.
 *
 * The dictionary's tables are first loaded into builders.  Each profile's label sets,
 * locations and stacks are then interned there, and its row keeps their numbers.  What
 * the builders have gained by the end is the next part.  The whole dictionary is in
 * memory, and the caller must see to it that nobody else adds to it meanwhile.
 */
#ifndef PPROF_PACKER_H
#define PPROF_PACKER_H

#include "pack/dictionary.h"

typedef struct Packer Packer;

typedef struct PackedValues
{
	Packed *samples;
	Packed *details; /* may be NULL */
} PackedValues;

/*
 * Takes the dictionary over.  "span_labels" are sorted, shown keys beyond the
 * built-in ones.  The packer lives in the memory context that is current now.
 */
extern Packer *packer_create(Dictionary *dictionary, StringTable span_labels);

/* Spoils the profile.  The result is in the current memory context. */
extern PackedValues packer_add(Packer *packer, Profile *profile);

/* The part without which those rows cannot be read.  The dictionary then shows all that it has. */
extern DictionaryPart packer_finish(Packer *packer);

#endif
