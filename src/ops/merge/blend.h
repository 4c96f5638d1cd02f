/*
 * blend.h
 *	  Adds up the rows of a query, whatever their sample types.
 *
 * A plain merge refuses profiles that do not go together.  Here the caller says
 * which columns the result has, and each profile is made to fit them.
 */
#ifndef PPROF_BLEND_H
#define PPROF_BLEND_H

#include "core/varint.h"
#include "ops/merge/merge.h"

typedef struct BlendColumn
{
	ValueType type; /* stored strings; no input has it in a finer unit */
	bool is_gauge;
	bool is_default;
} BlendColumn;

typedef struct Blend Blend;

/* The blend lives in the memory context that is current now, and so must the columns. */
extern Blend *blend_create(MergeKind kind, const BlendColumn *columns, int ncolumns);

/* Whether the result has a column of this name. */
extern bool blend_reads(const Blend *blend, const ValueType *type);

/*
 * Gives a profile the result's columns, for which those that it reads must be
 * loaded.  "weights" has one for each column, of which only the gauges' count.
 * Profiles that have been fitted may be added up before they are added here.
 */
extern void blend_fit(Blend *blend, Profile *profile, const double *weights, bool only_gauges);

/* The profile must have been fitted, and is spoilt. */
extern void blend_add(Blend *blend, Profile *profile);

/* A blend with some input as bytes, and adding those to another of the same columns. */
extern void blend_write(Blend *blend, StringInfo bytes);
extern void blend_add_written(Blend *blend, Cursor bytes);

/* Valid until the next is added. */
extern const Profile *blend_so_far(Blend *blend);

/* On the terms of merge_result.  It has no time and no duration. */
extern Profile *blend_result(Blend *blend);

#endif
