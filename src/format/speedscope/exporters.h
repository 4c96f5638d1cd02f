/*
 * exporters.h
 *	  What a speedscope file measures, which only the tool that wrote it tells.
 */
#ifndef PPROF_SPEEDSCOPE_EXPORTERS_H
#define PPROF_SPEEDSCOPE_EXPORTERS_H

#include "format/speedscope/outline.h"

/* Fills in the frames' roles, the tracks' quantities, and which tracks tell a duration. */
extern void interpret_exporter(Outline *outline);

#endif
