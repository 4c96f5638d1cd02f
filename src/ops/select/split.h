/*
 * split.h
 *	  Splits a profile by the labels of its samples.
 */
#ifndef PPROF_SPLIT_H
#define PPROF_SPLIT_H

#include "ops/select/relabel.h"

typedef struct SplitOptions
{
	StringTable names; /* shown */
	LabelList given;   /* texts that win over the samples' own; absent ones remove those */
	RelabelRules rules;
	bool move_only_named; /* and not every label that a group shares */
} SplitOptions;

typedef struct Split Split;

/* Whether there is no rule, and no sample has a named label: then the profile is its one part. */
extern bool split_changes_nothing(Profile *profile, const SplitOptions *options);

/* Runs the rules and forms the groups, in the order of their first appearance. */
extern Split *split_begin(Profile *profile, const SplitOptions *options);

extern uint32 split_count(const Split *split);

/*
 * One group as a profile, and the labels that moved out of its samples.  Costs
 * only as much as the part is large, and allocates in the current context.
 */
extern StoredProfile *split_make_part(Split *split, uint32 group, LabelList *labels);

/* What the rules drop. */
typedef struct Discarded
{
	bool whole_profile;
	int64 samples;
	int64 bytes;
} Discarded;

extern Discarded profile_discarded(Profile *profile, const SplitOptions *options);

#endif
