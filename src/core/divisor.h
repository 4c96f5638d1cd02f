/*
 * divisor.h
 *	  The common divisor of a column of values, most of which are multiples of a period.
 *
 * Dividing takes up to 90 cycles.  Multiplying by the inverse modulo 2^64 gives
 * an exact quotient in three, and a number too large for one if there is none.
 */
#ifndef PPROF_DIVISOR_H
#define PPROF_DIVISOR_H

typedef struct Divisor
{
	int64 number;
	int shift;		/* the number is an odd one, shifted so far */
	uint64 inverse; /* of the odd one */
} Divisor;

/* The greatest number that divides them all; at least 1. */
extern Divisor values_divisor(const int64 *values, uint32 count);

static inline int64
exact_quotient(int64 multiple, Divisor divisor)
{
	return (int64) ((uint64) (multiple >> divisor.shift) * divisor.inverse);
}

#endif
