/*
 * input.h
 *	  Reads the integers and strings of a JFR recording.
 *
 * A chunk's integers are either all big-endian and of their full width, or all
 * "compressed": base 128, except that a ninth byte holds eight bits.
 */
#ifndef PPROF_JFR_INPUT_H
#define PPROF_JFR_INPUT_H

#include "core/varint.h"
#include "port/pg_bswap.h"

typedef struct JfrInput
{
	Cursor cursor;
	const uint8 *file; /* offsets count from here */
	bool is_compressed;
} JfrInput;

extern void jfr_fail(size_t offset, const char *cause) __attribute__((noreturn, cold));

static inline size_t
jfr_offset(const JfrInput *input)
{
	return input->cursor.next - input->file;
}

static inline Slice
jfr_bytes(JfrInput *input, uint64 len)
{
	Slice bytes;

	if (unlikely(!cursor_bytes(&input->cursor, len, &bytes)))
		jfr_fail(jfr_offset(input), "a record is cut short");
	return bytes;
}

static inline uint64
jfr_fixed(JfrInput *input, int width)
{
	Slice bytes = jfr_bytes(input, width);
	uint64 value = 0;

	for (int i = 0; i < width; i++)
		value = value << 8 | (uint8) bytes.data[i];
	return value;
}

extern uint64 jfr_integer_slowly(JfrInput *input, int width);

/* "width" is the integer's size where it is not compressed. */
static pg_attribute_always_inline uint64
jfr_integer(JfrInput *input, int width)
{
	const uint8 *next = input->cursor.next;
	uint64 value = 0;

	if (unlikely(!input->is_compressed || input->cursor.end - next < 9))
		return jfr_integer_slowly(input, width);
	for (int shift = 0; shift < 56; shift += 7)
	{
		value |= (uint64) (*next & 0x7f) << shift;
		if (*next++ < 0x80)
		{
			input->cursor.next = next;
			return value;
		}
	}
	input->cursor.next = next + 1;
	return value | (uint64) *next << 56;
}

#define jfr_long(input) jfr_integer((input), 8)

/* Eight bytes, with the first as the lowest. */
static inline uint64
jfr_word(const uint8 *bytes)
{
	uint64 word;

	memcpy(&word, bytes, sizeof(word));
#ifdef WORDS_BIGENDIAN
	word = pg_bswap64(word);
#endif
	return word;
}

/* The top bit of each byte that ends a compressed integer. */
static inline uint64
jfr_last_bytes(uint64 word)
{
	return ~word & UINT64CONST(0x8080808080808080);
}

/* In each byte of the result, how many integers have ended with that byte or before it. */
static inline uint64
jfr_integers_ended(uint64 word)
{
	return (jfr_last_bytes(word) >> 7) * UINT64CONST(0x0101010101010101);
}

/* Skips compressed integers. */
extern void jfr_skip_integers(JfrInput *input, uint64 count);

/* How many items follow, each of a byte at least. */
static inline uint32
jfr_count(JfrInput *input)
{
	size_t offset = jfr_offset(input);
	uint64 count = jfr_integer(input, 4);

	if (unlikely(count > cursor_remaining(&input->cursor)))
		jfr_fail(offset, "a count is larger than its record");
	return count;
}

/*
 * Appends a string as UTF-8, or skips it if "text" is NULL.  False if it is only
 * the key of a constant, which is then in *key.
 */
extern bool jfr_string(JfrInput *input, StringInfo text, uint64 *key);

#endif
