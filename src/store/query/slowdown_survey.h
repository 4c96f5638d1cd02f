/*
 * slowdown_survey.h
 *	  The first scan of a comparison: each group's sources, total and top list, on each side.
 *
 * Where the store has sums, which name no source, the top lists are read from those apart.
 */
#ifndef PPROF_SLOWDOWN_SURVEY_H
#define PPROF_SLOWDOWN_SURVEY_H

#include "ops/stats/slowdowns.h"
#include "store/query/name_sums.h"
#include "store/query/slowdown_groups.h"

typedef struct SurveyedGroup
{
	StringInfoData sources[NSIDES]; /* the ids of those that have its samples */
	SideSums totals;
} SurveyedGroup;

typedef struct Survey
{
	const Groups *groups;
	SurveyedGroup *items;
	uint32 count;

	/* Private */
	MemoryContext context;
	uint32 capacity;
	StringPool memberships; /* of a source in a group, on a side */
	StringPool names;
	NameSum *sums; /* whose cells are a group and a side; a pair may come once for each member */
	uint32 nsums;
	uint32 sum_capacity;
} Survey;

/* It lives in the memory context that is current now. */
extern Survey *survey_create(const Groups *groups);

/* Adds the store's own rows of a _pprof.side. */
extern void survey_scan(Survey *survey, Side side, Datum record);

/* A survey of one side as bytes, and adding those to another.  That lists the groups they had. */
extern void survey_write(const Survey *survey, Side side, StringInfo bytes);
extern List *survey_add_written(Survey *survey, Side side, Cursor *bytes);

/* The functions are in the order of their names, so that packing changes no tie. */
typedef void (*TopListTaker)(void *state, uint32 group, const FunctionSums *functions,
							 uint32 count);

/* For each group that "is_wanted". */
extern void survey_top_lists(const Survey *survey, const bool *is_wanted, TopListTaker take,
							 void *state);

#endif
