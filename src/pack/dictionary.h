/*
 * dictionary.h
 *	  The symbols, stacks and labels that a group of packed rows share.
 *
 * A dictionary only grows, a part at a time, so a number in a row means the same
 * for as long as the row is there.  A part has three values, and a query fetches
 * only those that it needs:
 *
 *	labels	the label sets; the preambles, which are what profiles say of their
 *			sample types; and how many stacks there are
 *	names	each stack's node in a tree of function names (tree_part.h)
 *	stacks	each stack's node in a tree of locations, with all their symbols
 *
 * Each starts with the dictionary's id, and its generation before and after.
 *
 * A location's address is as if its binary were loaded where the dictionary
 * first saw it, except that one without a name keeps its own, which is its name.
 */
#ifndef PPROF_DICTIONARY_H
#define PPROF_DICTIONARY_H

#include "pack/envelope.h"
#include "pack/tree_part.h"

/* In a label set, this text stands for the value of a span label, which the row has. */
#define HOLE_TEXT SLICE("\0hole")
#define HOLE 1

typedef struct DictionaryPart
{
	Packed *labels;
	Packed *names;
	Packed *stacks;
} DictionaryPart;

/* A tree, as far as some of its dictionary's parts have it. */
typedef struct GrowingTree
{
	NumberedTree *tree; /* NULL while it is read, so that an error leaves no half of one */
	uint32 nparts;
	uint32 generation;
} GrowingTree;

/* These may outlast their dictionary, and go on growing when it is opened again. */
typedef struct DictionaryTrees
{
	MemoryContext context;
	GrowingTree by_names;
	GrowingTree by_locations;
} DictionaryTrees;

typedef struct Dictionary
{
	int64 id;
	uint32 generation; /* how often it has grown */
	uint32 nstacks;
	Profile labels;	   /* has only label strings, sets and labels */
	uint32 *bare_sets; /* each set without its holes */
	StringTable preambles;

	/* Private: the trees are read on demand. */
	MemoryContext context;
	const DictionaryPart *parts;
	uint32 nparts;
	DictionaryTrees *trees;
	NumberedTree *by_names;
	NumberedTree *by_locations;
} Dictionary;

/*
 * The parts may be toasted.  It lives in the memory context that is current now, and so must they.
 * "trees", unless it is NULL, has what was read of the first parts before.
 */
extern Dictionary *dictionary_open(int64 id, const DictionaryPart *parts, uint32 nparts,
								   DictionaryTrees *trees);

/* The caller may change their symbols; but their nodes and stacks only if it gave no trees. */
extern NumberedTree *dictionary_by_names(Dictionary *dictionary);
extern NumberedTree *dictionary_by_locations(Dictionary *dictionary);

/* Where a part starts. */
typedef struct DictionarySizes
{
	uint32 generation;
	uint32 label_strings;
	uint32 label_sets;
	uint32 preambles;
	TreeSizes by_names;
	TreeSizes by_locations;
} DictionarySizes;

#define EMPTY_DICTIONARY_SIZES \
	((DictionarySizes){.label_strings = HOLE + 1, \
					   .by_names = EMPTY_TREE_SIZES, \
					   .by_locations = EMPTY_TREE_SIZES})

/* These need both trees.  The part is all that the dictionary has gained since it had those sizes.
 */
extern DictionarySizes dictionary_sizes(const Dictionary *dictionary);
extern DictionaryPart dictionary_write_part(const Dictionary *dictionary, DictionarySizes before);

/* About how much memory it takes when it is open. */
extern int64 dictionary_bytes(const Dictionary *dictionary);

/* A profile's sample types, period type and frame patterns, as a string and back. */
extern Slice preamble_write(const Profile *profile);
extern void preamble_read(Slice preamble, Profile *profile);

#endif
