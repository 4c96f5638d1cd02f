/*
 * label_survey.h
 *	  Goes through the labels of a plan's rows, without looking at a sample.
 */
#ifndef PPROF_LABEL_SURVEY_H
#define PPROF_LABEL_SURVEY_H

#include "store/scan/scan.h"

/* Rows are numbered from 1, as they are read. */
typedef struct RowSpan
{
	uint32 first;
	uint32 last;
} RowSpan;

/* The same label may come again.  Its strings are shown, and valid only for the call. */
typedef struct LabelUse
{
	Slice key;
	const Slice *value; /* NULL if only the rows' samples have it, as for a span label */
	RowSpan rows;
} LabelUse;

typedef struct LabelSurvey
{
	void (*take)(void *state, const LabelUse *use);
	void *state;
	bool is_census; /* it wants every row counted, and not the series' labels */

	/* It says whether it wants any more values of a key. */
	bool (*wants)(void *state, Slice key);
	const Slice *only_key; /* unless NULL, it wants no other */
} LabelSurvey;

/* Gives the number of rows. */
extern uint32 survey_labels(Name store, Datum plan, LabelSurvey survey);

#endif
