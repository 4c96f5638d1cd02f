/*
 * sniff.h
 *	  Tells what a file is from how it starts.
 */
#ifndef PPROF_SNIFF_H
#define PPROF_SNIFF_H

#include "core/slice.h"

typedef enum InputKind
{
	INPUT_BINARY, /* pprof, if it is anything */
	INPUT_RAW,
	INPUT_FOLDED,
	INPUT_PERF,
	INPUT_CPUPROFILE,
	INPUT_HTML,
	INPUT_LEGACY,
	INPUT_PERF_DATA,
	INPUT_UTF16,
	INPUT_OTHER_TEXT
} InputKind;

extern InputKind sniff_input(Slice file);

/* What to do with such a file, as a hint; NULL for INPUT_BINARY. */
extern const char *input_kind_hint(InputKind kind);

#endif
