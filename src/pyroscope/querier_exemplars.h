/*
 * querier_exemplars.h
 *	  The single profiles, or the spans, among the raw rows of a plan.
 *
 * A heatmap counts them, and the largest are shown as exemplars.  As in
 * Pyroscope, a span that lasts through several profiles is one in each,
 * and what adds up to nothing is left out.
 */
#ifndef PPROF_QUERIER_EXEMPLARS_H
#define PPROF_QUERIER_EXEMPLARS_H

#include "ops/select/labels.h"
#include "utils/timestamp.h"

/* It is hashed as bytes, so it has no padding.  An id is in lower-case hex, or all NULs. */
typedef struct ExemplarKey
{
	int64 snapshot_id;
	uint64 group;
	char span_id[16];
	char trace_id[32];
} ExemplarKey;

typedef struct Exemplar
{
	ExemplarKey key;
	TimestampTz at;
	int128 value;
	LabelList series_labels; /* these two are what all its parts have in common */
	LabelList sample_labels; /* only for a span */
} Exemplar;

typedef struct ExemplarReader
{
	/* The exemplar, and what this allocates, are freed soon after. */
	void (*take)(void *state, const Exemplar *exemplar);
	void *state;
	bool wants_spans;
	bool may_be_split; /* some source has several series in the plan */
} ExemplarReader;

/* The label sets of the result are the groups. */
extern const Profile *scan_exemplars(Name store, Datum plan, Datum column, StringTable group_by,
									 ExemplarReader reader);

/* Those of its series, and the texts on its samples but for the ids. */
extern LabelList exemplar_labels(const Exemplar *exemplar);

#endif
