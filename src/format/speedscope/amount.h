/*
 * amount.h
 *	  speedscope's weights and times, which may have fractions.
 *
 * A double would lose the last digits of a large count, or of a time since 1970.
 */
#ifndef PPROF_SPEEDSCOPE_AMOUNT_H
#define PPROF_SPEEDSCOPE_AMOUNT_H

#include "format/text/numbers.h"

typedef struct Amount
{
	int64 whole;	  /* rounded down, so it has the sign */
	int64 billionths; /* from 0 to BILLION - 1 */
} Amount;

/* These return false if the result is out of range. */
extern bool amount_parse(Slice numeral, int scale, Amount *amount); /* times 10 ^ scale */
extern bool amount_add(Amount a, Amount b, Amount *sum);
extern bool amount_subtract(Amount a, Amount b, Amount *difference);

#endif
