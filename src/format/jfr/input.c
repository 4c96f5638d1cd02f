/*
 * input.c
 *	  The integers and strings of a JFR recording.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "format/jfr/input.h"
#include "mb/pg_wchar.h"

#define REPLACEMENT_CHARACTER 0xfffd

/* A string's first byte. */
enum
{
	STRING_NULL,
	STRING_EMPTY,
	STRING_CONSTANT,
	STRING_UTF8,
	STRING_UTF16,
	STRING_LATIN1
};

void
jfr_fail(size_t offset, const char *cause)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
			errmsg("invalid JFR recording at byte %zu: %s", offset, cause));
}

uint64
jfr_integer_slowly(JfrInput *input, int width)
{
	uint64 value = 0;

	if (!input->is_compressed)
		return jfr_fixed(input, width);
	for (int shift = 0; shift < 56; shift += 7)
	{
		uint64 byte = jfr_fixed(input, 1);

		value |= (byte & 0x7f) << shift;
		if (byte < 0x80)
			return value;
	}
	return value | jfr_fixed(input, 1) << 56;
}

void
jfr_skip_integers(JfrInput *input, uint64 count)
{
	const uint8 *next = input->cursor.next;

	/* A word at a time, from the start of one integer to the start of another. */
	while (count >= 8 && input->cursor.end - next >= 9 && continue_unless_interrupted())
	{
		uint64 word = jfr_word(next);
		uint64 ends = jfr_last_bytes(word);

		next += ends == 0 ? 9 : pg_leftmost_one_pos64(ends) / 8 + 1;
		count -= ends == 0 ? 1 : jfr_integers_ended(word) >> 56;
	}
	for (input->cursor.next = next; count > 0; count--)
		jfr_long(input);
}

static void
put_character(StringInfo text, pg_wchar code)
{
	unsigned char bytes[4];

	if (is_utf16_surrogate_first(code) || is_utf16_surrogate_second(code))
		code = REPLACEMENT_CHARACTER;
	unicode_to_utf8(code, bytes);
	appendBinaryStringInfo(text, (char *) bytes, pg_utf_mblen(bytes));
}

/* iconv cannot serve: each unit is a varint, and a Java string may hold half a pair. */
static void
read_utf16(JfrInput *input, uint32 count, StringInfo text)
{
	pg_wchar pending = 0; /* the first half of a pair */

	foreach_index(i, count)
	{
		pg_wchar unit = (uint16) jfr_integer(input, 2);

		if (text == NULL)
			continue;
		if (pending != 0 && is_utf16_surrogate_second(unit))
			unit = surrogate_pair_to_codepoint(pending, unit);
		else if (pending != 0)
			put_character(text, pending);
		pending = is_utf16_surrogate_first(unit) ? unit : 0;
		if (pending == 0)
			put_character(text, unit);
	}
	if (pending != 0)
		put_character(text, pending);
}

/* What the JVM calls UTF-8 spells each half of a surrogate pair as a character. */
static void
put_modified_utf8(StringInfo text, Slice bytes)
{
	const char *found;

	while ((found = memchr(bytes.data, 0xed, bytes.len)) != NULL &&
		   slice_from(bytes, found).len >= 6 && continue_unless_interrupted())
	{
		const unsigned char *pair = (const unsigned char *) found;
		bool is_pair = (pair[1] & 0xf0) == 0xa0 && pair[3] == 0xed && (pair[4] & 0xf0) == 0xb0;

		put_bytes(text, slice_before(bytes, is_pair ? found : found + 1));
		if (is_pair)
			put_character(text, surrogate_pair_to_codepoint(utf8_to_unicode(pair),
															utf8_to_unicode(pair + 3)));
		bytes = slice_from(bytes, found + (is_pair ? 6 : 1));
	}
	put_bytes(text, bytes);
}

bool
jfr_string(JfrInput *input, StringInfo text, uint64 *key)
{
	uint64 encoding = jfr_fixed(input, 1);
	uint32 count;

	if (encoding == STRING_NULL || encoding == STRING_EMPTY)
		return true;
	if (encoding == STRING_CONSTANT)
	{
		*key = jfr_long(input);
		return false;
	}
	if (encoding > STRING_LATIN1)
		jfr_fail(jfr_offset(input) - 1, psprintf("unknown string encoding %d", (int) encoding));

	count = jfr_count(input);
	if (text != NULL)
		check_limit(count, MAX_STRING_BYTES, "bytes in one string");
	if (encoding == STRING_UTF16)
		read_utf16(input, count, text);
	else if (text == NULL)
		jfr_bytes(input, count);
	else if (encoding == STRING_UTF8)
		put_modified_utf8(text, jfr_bytes(input, count));
	else
		foreach_index(i, count)
			put_character(text, jfr_fixed(input, 1));
	return true;
}
