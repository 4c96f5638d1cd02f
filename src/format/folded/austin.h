/*
 * austin.h
 *	  Austin's samples: folded stacks, whose header says what their numbers are.
 *
 *		# austin: 3.7.0
 *		# mode: wall
 *		P10;T0:10;app.py:main:9;app.py:work:4 1040
 *		# duration: 2200
 */
#ifndef PPROF_AUSTIN_H
#define PPROF_AUSTIN_H

#include "format/format.h"

extern const Format austin_format;

#endif
