/*
 * labels.h
 *	  The label lines of raw text: "key:[value] other:[512 bytes]".
 *
 * A sample has a line of strings, then a line of numbers, and either may be
 * missing.  A lone line of digits could be both, so a first pass over the text
 * learns what it can about each key.
 */
#ifndef PPROF_RAW_LABELS_H
#define PPROF_RAW_LABELS_H

#include "core/builder.h"
#include "format/text/lines.h"

typedef struct RawLabels RawLabels;

extern RawLabels *raw_labels_create(ProfileBuilder *builder);

/* Both take a reader at a sample's line, and move it to that sample's last. */
extern void raw_labels_learn(RawLabels *labels, LineReader *lines);
extern uint32 raw_labels_read(RawLabels *labels, LineReader *lines);

#endif
