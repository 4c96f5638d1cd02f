/*
 * otlp.h
 *	  OpenTelemetry's export request for profiles.
 */
#ifndef PPROF_OTLP_H
#define PPROF_OTLP_H

#include "format/format.h"

extern const Format otlp_format;

#endif
