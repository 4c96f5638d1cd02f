/*
 * pushes.h
 *	  What every route of a push does last: Pyroscope's rewrites, and rows for the store.
 */
#ifndef PPROF_PUSHES_H
#define PPROF_PUSHES_H

#include "format/format.h"
#include "ops/select/labels.h"
#include "pg/results.h"

#define NANOS_PER_SECOND INT64CONST(1000000000)

/* An empty list for relabel_set. */
extern LabelList push_no_labels(void);

/* A label's text; empty if there is none. */
extern Slice find_label_text(LabelList labels, Slice key);

/* A copy of "labels", with those of a file's profile. */
extern LabelList push_file_labels(LabelList labels, const ImportedProfile *item);

/*
 * Puts rows of (labels, period type, profile).  "stored" is the profile as it is
 * stored already, or NULL if it is not, or if the caller has edited it.
 */
extern void push_put(Rows *rows, LabelList labels, Profile *profile, StoredProfile *stored);

#endif
