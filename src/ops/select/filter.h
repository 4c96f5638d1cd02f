/*
 * filter.h
 *	  Picks samples and frames by pattern and by label.
 */
#ifndef PPROF_FILTER_H
#define PPROF_FILTER_H

#include "ops/regex/pattern.h"
#include "ops/select/labels.h"

/*
 * A pattern matches a frame by its name, its file or its mapping's file.  Any
 * may be NULL.  Samples are picked by their frames before any is hidden.
 */
typedef struct Filter
{
	Pattern *focus;	  /* keep only samples with such a frame */
	Pattern *ignore;  /* drop samples with such a frame */
	Pattern *hide;	  /* drop such frames, and samples that lose all of theirs */
	Pattern *show;	  /* drop all other frames, and samples that have none left */
	LabelList labels; /* keep only samples that have, for each key, one of its values */
} Filter;

extern StoredProfile *profile_filter(Profile *profile, const Filter *filter);

#endif
