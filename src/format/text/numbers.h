/*
 * numbers.h
 *	  Reading the numbers of text formats.
 */
#ifndef PPROF_NUMBERS_H
#define PPROF_NUMBERS_H

#include "core/slice.h"

static inline bool
is_digit(char c)
{
	return c >= '0' && c <= '9';
}

/* Removes the digits at the start, if there are any, and gives them. */
static inline Slice
slice_take_digits(Slice *text)
{
	Slice digits = {text->data, 0};

	while (digits.len < text->len && is_digit(text->data[digits.len]))
		digits.len++;
	*text = slice_from(*text, text->data + digits.len);
	return digits;
}

/* True if the whole word is a number in range.  Hex may start with 0x. */
extern bool parse_unsigned(Slice word, uint64 *value);
extern bool parse_signed(Slice word, int64 *value);
extern bool parse_hex(Slice word, uint64 *value);

typedef enum DecimalStatus
{
	DECIMAL_EXACT,
	DECIMAL_CUT, /* a fraction was dropped */
	DECIMAL_OUT_OF_RANGE,
	DECIMAL_MALFORMED
} DecimalStatus;

/* Reads "12", "-2.5" or "1e3", times 10 ^ scale, with no floating point. */
extern DecimalStatus parse_decimal(Slice word, int scale, int64 *value);

#define BILLION INT64CONST(1000000000)

/* What parse_decimal cuts off, in billionths, with the sign of the number. */
extern int64 parse_billionths(Slice word, int scale);

#endif
