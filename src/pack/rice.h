/*
 * rice.h
 *	  Columns of numbers in Rice's code.
 *
 * A packed row is about 2 kB, and a query reads thousands.  At that size zstd
 * spends longer on its tables than this code does on the whole column, and
 * comes out no smaller.
 *
 * The bits run from the lowest of each byte.  Numbers go in blocks of 64: a
 * width k in 7 bits; the low k bits of each; and then the rest of each in
 * unary, as so many 0s and a 1.  A width of 127 is a block of zeros.
 */
#ifndef PPROF_RICE_H
#define PPROF_RICE_H

#include "core/slice.h"
#include "lib/stringinfo.h"

/* A reader may look at so many bytes past the end of a column. */
#define RICE_SLACK 16

/* Appends a column, preceded by its length. */
extern void rice_put(StringInfo buffer, const uint64 *numbers, uint32 count);

/* Raises XX001 if the column is cut short. */
extern uint64 *rice_get(Slice column, uint32 count);

#endif
