/*
 * code_map.h
 *	  What is known of a binary's code, as three layers over its addresses.
 *
 * The readers add spans in any order, which may nest.  Addresses are the file's own virtual ones.
 * Names and files are not copied: they point into the open binary, or are kept with map_keep.
 */
#ifndef PGPPROF_CODE_MAP_H
#define PGPPROF_CODE_MAP_H

#define NO_SCOPE (-1)

/* The extension takes no more in one range. */
#define MAX_INLINED_FRAMES 1024

/* Makes room for one more entry of an array that has "count". */
#define make_room(array, count) \
	do \
	{ \
		if (((count) & ((count) -1)) == 0) \
			(array) = pg_realloc((array), sizeof(*(array)) * Max((size_t) 2 * (count), 1)); \
	} while (0)

typedef struct Span
{
	uint64 start;
	uint64 limit;
	uint64 origin;	  /* its start, before others cut it */
	const char *text; /* a symbol's name, or a line's file */
	int number;		  /* a line's, or a scope's index */
	int order;		  /* of its adding */
} Span;

typedef struct Layer
{
	Span *spans;
	int count;
} Layer;

/* A function, or a call that was inlined into its parent. */
typedef struct Scope
{
	const char *name; /* or NULL */
	bool is_linkage_name;
	int parent;
	int depth;
	const char *call_file; /* or NULL */
	int call_line;
} Scope;

/* An executable segment. */
typedef struct Segment
{
	uint64 start;
	uint64 limit;
	uint64 offset; /* of its start in the file */
} Segment;

typedef struct CodeMap
{
	Segment *segments;
	int nsegments;
	Layer symbols;
	Layer scope_ranges;
	Layer lines;
	Scope *scopes;
	int nscopes;
	void **kept;
	int nkept;
} CodeMap;

/* The segment that holds an address, or NULL. */
extern const Segment *map_segment(const CodeMap *map, uint64 address);

/* Leaves out a span that does not start in code, as those of functions that the linker dropped. */
extern void map_add(CodeMap *map, Layer *layer, uint64 start, uint64 limit, const char *text,
					int number);

/* Frees the allocation with the map, and returns it. */
extern void *map_keep(CodeMap *map, void *allocation);

/* By start; then the longer first; then as they were added. */
extern void layer_sort(Layer *layer);

/* Puts the spans in order, and apart.  Where they overlap, the one that sorts last wins. */
extern void layer_flatten(Layer *layer);

extern void map_free(CodeMap *map);

#endif
