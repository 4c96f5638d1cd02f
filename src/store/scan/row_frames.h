/*
 * row_frames.h
 *	  What a row's stacks say: the labels __function__, __package__ and __owner__.
 *
 * All the packed rows of a dictionary share one *index* of its stacks, so each
 * stack is judged once however many rows have it.  A plain row has its own.
 */
#ifndef PPROF_ROW_FRAMES_H
#define PPROF_ROW_FRAMES_H

#include "ops/own/attribution.h"
#include "store/scan/scan.h"

typedef struct StackIndex
{
	MemoryContext context;
	Profile tree; /* its symbols and nodes, named by the store's symbols */
	bool is_shared;
	void *state;			  /* its reader's */
	Attribution *attribution; /* set by row_charges */

	/* Private: each is found when it is first asked for. */
	const bool *node_matches;
	const bool *owner_matches;
} StackIndex;

/* A row's samples, as nodes of an index. */
typedef struct RowStacks
{
	StackIndex *index;
	const uint32 *nodes;
} RowStacks;

/* Unless it "needs_files", or the selector does, the tree may have only the names of functions. */
extern RowStacks row_stacks_in_index(StoreRow *row, bool needs_files);

/* The series', as a stored string; empty if it has none. */
extern Slice row_service(const StoreRow *row);

/* By the store's owners.  The stacks must have been asked for with their files. */
extern const Charge *row_charges(StoreRow *row, RowStacks stacks);

/* For each sample, whether its frames match the plan's selector. */
extern bool *row_frames_matching(StoreRow *row);

/* The store's, read when they are first asked for. */
extern OwnerRules row_owner_rules(const StoreRow *row);

#endif
