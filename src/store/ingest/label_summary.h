/*
 * label_summary.h
 *	  What a row of the store says of the labels on its samples.
 */
#ifndef PPROF_LABEL_SUMMARY_H
#define PPROF_LABEL_SUMMARY_H

#include "core/profile.h"
#include "fmgr.h"
#include "utils/jsonb.h"

/* The setting, sorted; empty if the argument is NULL or missing. */
extern StringTable span_labels_arg(FunctionCallInfo fcinfo, int n);

/* ops/select/summary.h says what this holds. */
extern Jsonb *summarize_labels(Profile *profile, StringTable span_labels);

#endif
