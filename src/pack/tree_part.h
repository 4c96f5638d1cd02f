/*
 * tree_part.h
 *	  What one part of a dictionary adds to a tree of stacks and its symbols.
 *
 * A part has the sizes of the tables before and after it, and then the new
 * entries of each: strings, mappings, functions and locations; the nodes, as
 * chains that hang from an older one; and the node of each new stack number.
 */
#ifndef PPROF_TREE_PART_H
#define PPROF_TREE_PART_H

#include "core/profile.h"
#include "core/varint.h"

/* A profile with symbols and nodes but no samples, and the node that each stack number means. */
typedef struct NumberedTree
{
	Profile tables;
	uint32 *stack_nodes;
	uint32 nstacks;
} NumberedTree;

/* With a sample, but no value, for each stack number. */
static inline Profile
tree_as_profile(const NumberedTree *tree)
{
	Profile profile = tree->tables;

	profile.sample_nodes = tree->stack_nodes;
	profile.nsamples = tree->nstacks;
	return profile;
}

typedef struct TreeSizes
{
	uint32 names;
	uint32 files;
	uint32 mappings;
	uint32 functions;
	uint32 locations;
	uint32 lines;
	uint32 nodes;
	uint32 stacks;
} TreeSizes;

/* As a new builder is. */
#define EMPTY_TREE_SIZES ((TreeSizes){.names = 1, .files = 1, .nodes = 1})

extern TreeSizes tree_sizes(const NumberedTree *tree);

/* Appends all that the tree has gained since it had these sizes. */
extern void tree_part_write(StringInfo part, const NumberedTree *tree, TreeSizes before);

/* An empty tree.  It grows in the memory context that is current now. */
extern NumberedTree *tree_create(void);

/* Adds its next parts to a tree, with every index checked. */
extern void tree_parts_read(NumberedTree *tree, Cursor *parts, uint32 count);

/* Merging a profile spoils its symbols.  The copy shares the nodes, the stacks and all text. */
extern NumberedTree *tree_copy_symbols(const NumberedTree *tree);

/* For the other sections too: the strings of a table from one on. */
extern void put_new_strings(StringInfo part, StringTable strings, uint32 first);
extern void get_new_strings(Cursor *part, StringTable *strings, uint32 count);

#endif
