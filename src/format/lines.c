/*
 * lines.c
 *	  Reading text formats: lines, and the words and numbers in them.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/array.h"
#include "core/profile_limits.h"
#include "core/text.h"
#include "format/lines.h"

/* Nothing within a line checks for interrupts, so this bounds the delay. */
#define MAX_LINE_BYTES (1U << 24)

LineReader
lines_over(Slice text, const char *format)
{
	bool has_newline = text.len > 0 && memchr(text.data, '\n', text.len) != NULL;

	return (LineReader){
		.rest = slice_without_bom(text),
		.line = SLICE(""),
		.terminator = has_newline ? '\n' : '\r',
		.format = format,
	};
}

static Slice
trim_end(Slice text)
{
	while (text.len > 0 && is_blank(text.data[text.len - 1]))
		text.len--;
	return text;
}

bool
lines_next(LineReader *reader)
{
	for (int64 number = reader->number + 1; reader->rest.len > 0; number++)
	{
		Slice line = reader->rest;
		const char *end = memchr(line.data, reader->terminator, line.len);

		CHECK_FOR_INTERRUPTS();
		reader->rest = end != NULL ? slice_from(line, end + 1) : SLICE("");
		if (end != NULL)
			line = slice_before(line, end);

		/* A reader with no format only looks, so it must not fail. */
		if (reader->format == NULL)
			line.len = Min(line.len, MAX_LINE_BYTES);
		check_limit(line.len, MAX_LINE_BYTES, "bytes in one line");

		/* Files that were joined have a mark each. */
		line = trim_end(slice_without_bom(line));
		if (line.len > 0)
		{
			reader->line = line;
			reader->number = number;
			return true;
		}
	}
	return false;
}

void
report_bad_line(const LineReader *reader, const char *problem)
{
	if (reader->number == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
				errmsg("invalid %s: the text is empty", reader->format));
	ereport(
		ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
		errmsg("invalid %s at line %lld: %s", reader->format, (long long) reader->number, problem),
		errdetail("The line is \"%s\".", text_for_message(reader->line)));
}

Slice
slice_trim(Slice text)
{
	while (text.len > 0 && is_blank(text.data[0]))
		text = slice_from(text, text.data + 1);
	return trim_end(text);
}

Slice
slice_without_bom(Slice text)
{
	slice_skip(&text, SLICE("\xef\xbb\xbf"));
	return text;
}

bool
slice_skip(Slice *text, Slice prefix)
{
	if (!slice_starts_with(*text, prefix))
		return false;
	*text = slice_from(*text, text->data + prefix.len);
	return true;
}

bool
slice_chop(Slice *text, Slice suffix)
{
	if (!slice_ends_with(*text, suffix))
		return false;
	text->len -= suffix.len;
	return true;
}

Slice
slice_take_word(Slice *text)
{
	Slice all = slice_trim(*text);
	size_t len = 0;

	while (len < all.len && !is_blank(all.data[len]))
		len++;
	*text = slice_trim(slice_from(all, all.data + len));
	return (Slice){all.data, len};
}

Slice
slice_take_last_word(Slice *text)
{
	Slice all = trim_end(*text);
	size_t start = all.len;

	while (start > 0 && !is_blank(all.data[start - 1]))
		start--;
	*text = trim_end((Slice){all.data, start});
	return slice_from(all, all.data + start);
}

const char *
slice_find(Slice text, Slice wanted)
{
	return text.len < wanted.len ? NULL : memmem(text.data, text.len, wanted.data, wanted.len);
}

const char *
slice_find_last(Slice text, Slice wanted)
{
	for (; text.len >= wanted.len; text.len--)
		if (text.data[text.len - 1] == wanted.data[wanted.len - 1] && slice_ends_with(text, wanted))
			return text.data + text.len - wanted.len;
	return NULL;
}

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
