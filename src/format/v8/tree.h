/*
 * tree.h
 *	  The call tree that V8's CPU and heap profiles share.
 *
 * A file lists its nodes, which then name each other by id, or nests them under "head".
 */
#ifndef PPROF_V8_TREE_H
#define PPROF_V8_TREE_H

#include "core/builder.h"
#include "format/id_map.h"
#include "format/text/json_reader.h"

typedef struct V8Numbers
{
	int64 *items;
	uint32 count;
	uint32 capacity;
} V8Numbers;

typedef struct V8Node
{
	int64 id;		 /* of a nested node that has none, its place in the file */
	int64 weight;	 /* its own, without its children's */
	uint32 location; /* NO_INDEX for (root) */
	uint32 parent;
	uint32 stack; /* in the builder, or NO_INDEX until a sample needs it */
	bool is_idle;
} V8Node;

typedef struct V8Tree
{
	const char *format; /* for errors */
	Slice weight_key;
	JsonReader *json;
	ProfileBuilder *builder;
	V8Node *nodes;
	uint32 nnodes;
	uint32 node_capacity;
	bool has_weights;
	IdMap ids;
	V8Numbers links; /* pairs of a parent's and a child's id */
	uint32 *path;
} V8Tree;

/* The reader is at the start of the text, and the builder has no sample types. */
extern V8Tree v8_tree_begin(Slice text, const char *format, Slice weight_key);

/* Raises 22P02. */
extern void report_bad_v8(const V8Tree *tree, const char *problem) __attribute__((noreturn, cold));

extern void v8_read_numbers(JsonReader *json, int scale, V8Numbers *numbers);

/* Read the value of "nodes" or of "head". */
extern void v8_read_listed_nodes(V8Tree *tree);
extern void v8_read_nested_nodes(V8Tree *tree);

extern void v8_forget_nodes(V8Tree *tree);

/* Comes after the reading, and before what follows. */
extern void v8_link_nodes(V8Tree *tree);

extern uint32 v8_find_node(const V8Tree *tree, int64 id);

/* The sum of the nodes' weights, which it checks. */
extern int64 v8_total_weight(const V8Tree *tree);

extern void v8_add_sample(V8Tree *tree, uint32 node, const int64 *values);

#endif
