/*
 * divisor.c
 *	  Finding the common divisor of a column of values.
 */
#include "postgres.h"

#include "core/divisor.h"
#include "core/profile.h"
#include "port/pg_bitutils.h"

static Divisor
divisor_of(int64 number)
{
	int shift = pg_rightmost_one_pos64(number);
	uint64 odd = number >> shift;
	uint64 inverse = odd;

	/* Each step of Newton's doubles the bits that are right, from three. */
	while (odd * inverse != 1)
		inverse *= 2 - odd * inverse;
	return (Divisor){number, shift, inverse};
}

static inline bool
divides(Divisor divisor, int64 value)
{
	return (int128) exact_quotient(value, divisor) * divisor.number == value;
}

Divisor
values_divisor(const int64 *values, uint32 count)
{
	Divisor divisor = divisor_of(1);
	uint64 common = 0;

	foreach_index(i, count)
	{
		if (common == (uint64) divisor.number && divides(divisor, values[i]))
			continue;
		for (uint64 rest = absolute_value(values[i]); rest != 0;)
		{
			uint64 remainder = common % rest;

			common = rest;
			rest = remainder;
		}
		divisor = divisor_of(common == 0 || common > PG_INT64_MAX ? 1 : (int64) common);
		if (common == 1)
			break;
	}
	return divisor;
}
