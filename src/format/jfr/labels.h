/*
 * labels.h
 *	  The labels of a JFR event: its thread, its context, its span and its object's class.
 */
#ifndef PPROF_JFR_LABELS_H
#define PPROF_JFR_LABELS_H

#include "format/jfr/contexts.h"
#include "format/jfr/values.h"

typedef struct JfrLabels
{
	ProfileBuilder *builder;
	JfrContexts contexts;
	StringInfo name;
	struct KnownOrigin *known;
	uint32 capacity;
	HashIndex index;
	uint64 nspelled; /* labels, over all that are known */
} JfrLabels;

/* "contexts" is the message of contexts.h. */
extern void jfr_labels_init(JfrLabels *labels, ProfileBuilder *builder, Slice contexts);

extern uint32 jfr_label_set_of(JfrLabels *labels, JfrChunk *chunk, const JfrStruct *event,
							   bool with_class);

#endif
