/*
 * reals.h
 *	  Doubles as bytes, exactly.  Most are sums of integers, and take only a varint.
 */
#ifndef PPROF_REALS_H
#define PPROF_REALS_H

#include <math.h>

#include "core/damage.h"

static inline void
put_real(StringInfo bytes, double value)
{
	if (fabs(value) < 0x1p62 && value == (double) (int64) value)
		put_varint(bytes, zigzag((int64) value) << 1);
	else
	{
		put_varint(bytes, 1);
		put_bytes(bytes, BYTES_OF(value));
	}
}

static inline double
get_real(Cursor *bytes)
{
	uint64 head = get_varint(bytes);
	double value;

	if (head % 2 == 0)
		return (double) unzigzag(head >> 1);
	memcpy(&value, get_bytes(bytes, sizeof(value)).data, sizeof(value));
	if (!isfinite(value))
		report_damage("A number is not finite.");
	return value;
}

#endif
