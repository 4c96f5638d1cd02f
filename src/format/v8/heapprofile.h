/*
 * heapprofile.h
 *	  V8's sampling heap profile.
 */
#ifndef PPROF_HEAPPROFILE_H
#define PPROF_HEAPPROFILE_H

#include "format/format.h"

extern const Format heapprofile_format;

#endif
