/*
 * legacy.h
 *	  The formats from before protobuf.
 */
#ifndef PPROF_LEGACY_H
#define PPROF_LEGACY_H

#include "format/format.h"

extern const Format legacy_format;

#endif
