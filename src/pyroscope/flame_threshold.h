/*
 * flame_threshold.h
 *	  Pyroscope's cut of a flame graph, which goes by a threshold rather than by a count.
 */
#ifndef PPROF_FLAME_THRESHOLD_H
#define PPROF_FLAME_THRESHOLD_H

#include "ops/report/flame_graph.h"

/* A limit for flame_graph_build that leaves about "rank" nodes, besides the root and (other). */
extern uint32 flame_threshold_room(uint32 rank);

/* Keeps the nodes that on either side reach the total of that rank; the rest become (other). */
extern FlameGraph flame_threshold_cut(FlameGraph graph, uint32 rank);

#endif
