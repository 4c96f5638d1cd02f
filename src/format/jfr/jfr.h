/*
 * jfr.h
 *	  Java Flight Recorder's recordings.
 */
#ifndef PPROF_JFR_H
#define PPROF_JFR_H

#include "format/format.h"

extern const Format jfr_format;

#endif
