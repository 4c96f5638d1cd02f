/*
 * top.h
 *	  The functions, lines or files of a profile by their cost.
 */
#ifndef PPROF_TOP_H
#define PPROF_TOP_H

#include "ops/column.h"
#include "ops/granularity.h"

/* Strings are shown.  What is unknown, or finer than the granularity, is empty or 0. */
typedef struct TopRow
{
	Slice name;
	Slice file;
	int64 line;
	int64 flat;
	int64 cum;
} TopRow;

typedef struct Top
{
	TopRow *rows; /* by absolute flat, then name, file and line; none is all zero */
	uint32 count;
} Top;

extern Top profile_top(Column column, Granularity granularity);

#endif
