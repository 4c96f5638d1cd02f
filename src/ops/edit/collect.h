/*
 * collect.h
 *	  Makes a profile of rows.
 */
#ifndef PPROF_COLLECT_H
#define PPROF_COLLECT_H

#include "ops/select/labels.h"

/* The stack is database text, root first.  Each distinct sample type gets a column. */
extern void collect_row(ProfileBuilder *builder, StringTable stack, LabelList labels,
						ValueType type, int64 value);

/* Sorts the sample types, so that the order of the rows does not matter. */
extern StoredProfile *collect_finish(ProfileBuilder *builder);

#endif
