/*
 * edges.h
 *	  Who calls whom, and at what cost.
 */
#ifndef PPROF_EDGES_H
#define PPROF_EDGES_H

#include "ops/report/column.h"

typedef struct Edge
{
	Slice caller; /* both shown */
	Slice callee;
	int64 value; /* the samples that hold the call, each once */
} Edge;

typedef struct Edges
{
	Edge *rows; /* by absolute value, then caller and callee; none is zero */
	uint32 count;
} Edges;

extern Edges profile_edges(Column column);

#endif
