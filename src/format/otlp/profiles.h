/*
 * profiles.h
 *	  The rows that the profiles of an OTLP request make.
 */
#ifndef PPROF_OTLP_PROFILES_H
#define PPROF_OTLP_PROFILES_H

#include "format/format.h"
#include "format/otlp/request.h"

/* The request's layout must be set. */
extern void request_import(Request *request, Imported *imported);

#endif
