/*
 * go_string.h
 *	  Strings as Go's %q writes them.
 */
#ifndef PPROF_GO_STRING_H
#define PPROF_GO_STRING_H

#include "core/slice.h"
#include "lib/stringinfo.h"

/* Removes a quoted string from the start of the text, and sets "bytes".  False if there is none. */
extern bool take_go_string(Slice *text, StringInfo bytes);

#endif
