/*
 * contexts.h
 *	  The labels that Pyroscope's Java agent uploads beside a recording.
 *
 * Its events hold only numbers: the id of a context, and that of a span's name.
 *
 *		message Snapshot { map<int64, Context> contexts = 1; map<int64, string> strings = 2; }
 *		message Context  { map<int64, int64> labels = 1; }
 */
#ifndef PPROF_JFR_CONTEXTS_H
#define PPROF_JFR_CONTEXTS_H

#include "core/builder.h"
#include "format/id_map.h"

#define MAX_CONTEXT_LABELS 128U

typedef struct JfrContexts
{
	IdMap strings; /* to the builder's label strings */
	IdMap ids;	   /* to sets */
	LabelSet *sets;
	Label *labels;
	uint32 nsets;
	uint32 nlabels;
	uint32 set_capacity;
	uint32 label_capacity;
} JfrContexts;

/* The message may be empty. */
extern void jfr_read_contexts(Slice message, ProfileBuilder *builder, JfrContexts *contexts);

/* A label string; the empty one if there is no such id. */
static inline uint32
jfr_context_string(const JfrContexts *contexts, uint64 id)
{
	uint32 string = id_map_find(&contexts->strings, id);

	return string == NO_INDEX ? 0 : string;
}

#endif
