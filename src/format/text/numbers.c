/*
 * numbers.c
 *	  Reading the numbers of text formats.
 */
#include "postgres.h"

#include "common/int.h"
#include "format/text/numbers.h"

#define DECIMAL_PLACES 9 /* of a billionth */

static bool
parse_digits(Slice word, uint64 base, uint64 *value)
{
	*value = 0;
	for (size_t i = 0; i < word.len; i++)
	{
		char letter = word.data[i] | 0x20;
		uint64 digit = is_digit(word.data[i])			? word.data[i] - '0'
					   : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10
														: base;

		if (digit >= base || pg_mul_u64_overflow(*value, base, value) ||
			pg_add_u64_overflow(*value, digit, value))
			return false;
	}
	return word.len > 0;
}

bool
parse_unsigned(Slice word, uint64 *value)
{
	return parse_digits(word, 10, value);
}

bool
parse_signed(Slice word, int64 *value)
{
	bool negative = slice_skip(&word, SLICE("-"));
	uint64 magnitude;

	if (!parse_unsigned(word, &magnitude) || magnitude > (uint64) PG_INT64_MAX + negative)
		return false;
	*value = negative ? -magnitude : magnitude;
	return true;
}

bool
parse_hex(Slice word, uint64 *value)
{
	slice_skip(&word, SLICE("0x"));
	return parse_digits(word, 16, value);
}

/* Removes "e-3" from the end.  False if it is there, but malformed. */
static bool
take_exponent(Slice *word, int64 *exponent)
{
	*exponent = 0;
	for (size_t i = 0; i < word->len; i++)
		if ((word->data[i] | 0x20) == 'e')
		{
			Slice digits = slice_from(*word, word->data + i + 1);

			word->len = i;
			slice_skip(&digits, SLICE("+"));
			return parse_signed(digits, exponent) && *exponent == (int16) *exponent;
		}
	return true;
}

DecimalStatus
parse_decimal(Slice word, int scale, int64 *value)
{
	int sign = slice_skip(&word, SLICE("-")) ? -1 : 1;
	DecimalStatus status = DECIMAL_EXACT;
	bool overflowed = false;
	const char *point;
	int64 whole_digits;

	if (!take_exponent(&word, &whole_digits))
		return DECIMAL_MALFORMED;
	point = slice_find(word, SLICE("."));
	if (word.len == (point != NULL))
		return DECIMAL_MALFORMED;
	whole_digits += scale + (point != NULL ? point - word.data : (int64) word.len);

	*value = 0;
	for (size_t i = 0; i < word.len || (whole_digits > 0 && *value != 0 && !overflowed); i++)
	{
		char digit = i < word.len ? word.data[i] : '0';

		if (i < word.len && word.data + i == point)
			continue;
		if (!is_digit(digit))
			return DECIMAL_MALFORMED;
		if (whole_digits-- > 0)
			overflowed |= pg_mul_s64_overflow(*value, 10, value) ||
						  pg_add_s64_overflow(*value, sign * (digit - '0'), value);
		else if (digit != '0')
			status = DECIMAL_CUT;
	}
	return overflowed ? DECIMAL_OUT_OF_RANGE : status;
}

/* Takes as many places as fit in an int64 with the whole part: 18 digits, more than a double's. */
int64
parse_billionths(Slice word, int scale)
{
	int64 last_place = 1;

	for (int places = DECIMAL_PLACES; places > 0; places--, last_place *= 10)
	{
		int64 digits;

		if (parse_decimal(word, scale + places, &digits) <= DECIMAL_CUT)
			return digits % (BILLION / last_place) * last_place;
	}
	return 0;
}
