/*
 * varints.h
 *	  Reads a run of varints at once.
 */
#ifndef PPROF_VARINTS_H
#define PPROF_VARINTS_H

#include "core/varint.h"

/*
 * Reads numbers until the cursor ends, one is malformed, or "most" are read, and
 * returns their count.  Bytes up to "readable" may be looked at.
 */
extern size_t cursor_varints(Cursor *cursor, const uint8 *readable, uint64 *numbers, size_t most);

#endif
