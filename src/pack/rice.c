/*
 * rice.c
 *	  Columns of numbers in Rice's code.
 */
#include "postgres.h"

#include "core/damage.h"
#include "pack/rice.h"
#include "port/pg_bswap.h"

#define BLOCK 64
#define WIDTH_BITS 7
#define ALL_ZERO 127

/* What one unaligned load is sure to give. */
#define WINDOW_BITS 56

/* A block's unary parts take at most three bits a number, so four windows hold them. */
#define MAX_UNARY_BITS (4 * WINDOW_BITS)

#define EACH_BYTE UINT64CONST(0x0101010101010101)

typedef struct BitWriter
{
	StringInfoData bytes;
	uint128 pending;
	int npending;
} BitWriter;

static inline uint64
little_endian(uint64 word)
{
#ifdef WORDS_BIGENDIAN
	return pg_bswap64(word);
#else
	return word;
#endif
}

static inline uint64
low_bits(uint64 number, int count)
{
	return number & ((UINT64CONST(1) << count) - 1);
}

static void
flush_word(BitWriter *writer, int nbytes)
{
	uint64 word = little_endian((uint64) writer->pending);

	appendBinaryStringInfoNT(&writer->bytes, (const char *) &word, nbytes);
	writer->pending >>= 64;
	writer->npending -= 64;
}

/* At most 64 bits. */
static inline void
put_bits(BitWriter *writer, uint64 bits, int count)
{
	writer->pending |= (uint128) bits << writer->npending;
	writer->npending += count;
	if (writer->npending >= 64)
		flush_word(writer, 8);
}

/* With the width taken from the mean, the unary parts come to at most three bits a number. */
static void
put_block(BitWriter *writer, const uint64 *numbers, uint32 count)
{
	uint128 sum = 0;
	int width;

	for (uint32 i = 0; i < count; i++)
		sum += numbers[i];
	width = sum == 0 ? ALL_ZERO : pg_leftmost_one_pos64((uint64) (sum / count) | 1);
	put_bits(writer, width, WIDTH_BITS);
	if (sum == 0)
		return;

	for (uint32 i = 0; i < count; i++)
		put_bits(writer, low_bits(numbers[i], width), width);
	for (uint32 i = 0; i < count; i++)
	{
		uint64 zeros = numbers[i] >> width;

		for (; zeros >= 64; zeros -= 64)
			put_bits(writer, 0, 64);
		put_bits(writer, UINT64CONST(1) << zeros, zeros + 1);
	}
}

void
rice_put(StringInfo buffer, const uint64 *numbers, uint32 count)
{
	BitWriter writer = {0};

	initStringInfo(&writer.bytes);
	for (uint32 done = 0; done < count && continue_unless_interrupted(); done += BLOCK)
		put_block(&writer, numbers + done, Min(BLOCK, count - done));
	flush_word(&writer, (writer.npending + 7) / 8);
	put_string(buffer, buffer_contents(&writer.bytes));
	pfree(writer.bytes.data);
}

static inline uint64
peek_bits(const char *bytes, size_t bit)
{
	uint64 word;

	memcpy(&word, bytes + bit / 8, sizeof(word));
	return little_endian(word) >> bit % 8;
}

static inline void
check_bit(Slice column, size_t bit)
{
	if (unlikely(bit > column.len * 8))
		report_damage("A packed column is cut short.");
}

/* For each byte: the places after its ones, a byte each. */
static uint64 places_after_ones[256];

static void
list_places_after_ones(void)
{
	for (int byte = 1; byte < 256; byte++)
		places_after_ones[byte] =
			places_after_ones[byte & (byte - 1)] << 8 | (pg_rightmost_one_pos32(byte) + 1);
}

/* Where each unary part ends, counted from "bit".  Going by bytes leaves no branch to mispredict.
 */
static inline void
find_unary_ends(Slice column, size_t bit, uint8 *ends, uint32 count)
{
	for (uint32 found = 0, done = 0; found < count; done += WINDOW_BITS)
	{
		uint64 window;

		check_bit(column, bit + checked_index(done, MAX_UNARY_BITS));
		window = peek_bits(column.data, bit + done);
#pragma GCC unroll 7
		for (int shift = 0; shift < WINDOW_BITS; shift += 8)
		{
			uint8 byte = window >> shift;
			uint64 places = little_endian(places_after_ones[byte] + (done + shift) * EACH_BYTE);

			memcpy(ends + found, &places, sizeof(places));
			found += pg_number_of_ones[byte];
		}
	}
}

static inline uint64
high_part(const uint8 *starts, uint32 i)
{
	return (uint8) (starts[i + 1] - starts[i] - 1);
}

/* Takes so many low parts from one load, and fills whole groups of that size. */
static pg_attribute_always_inline void
join_parts(const char *bytes, size_t bit, int width, const uint8 *starts, uint64 *numbers,
		   uint32 count, int group)
{
	uint64 scale = UINT64CONST(1) << width;

	for (uint32 i = 0; i < count; i += group, bit += (size_t) group * width)
	{
		uint64 lows = peek_bits(bytes, bit);

#pragma GCC unroll 4
		for (int j = 0; j < group; j++, lows >>= width)
			numbers[i + j] = high_part(starts, i + j) * scale + (lows & (scale - 1));
	}
}

/* May fill all BLOCK numbers, however few there are. */
static inline void
get_block(const char *bytes, size_t bit, int width, const uint8 *restrict starts,
		  uint64 *restrict numbers, uint32 count)
{
	if (width == 0)
		for (uint32 i = 0; i < BLOCK; i++)
			numbers[i] = high_part(starts, i);
	else if (width <= WINDOW_BITS / 4)
		join_parts(bytes, bit, width, starts, numbers, count, 4);
	else if (width <= WINDOW_BITS)
		join_parts(bytes, bit, width, starts, numbers, count, 1);
	else
		for (uint32 i = 0; i < count; i++, bit += width)
			numbers[i] = high_part(starts, i) << width | low_bits(peek_bits(bytes, bit), 32) |
						 low_bits(peek_bits(bytes, bit + 32), width - 32) << 32;
}

uint64 *
rice_get(Slice column, uint32 count)
{
	uint8 starts[1 + BLOCK + WINDOW_BITS] = {0};
	uint64 *numbers;
	size_t bit = 0;

	if (places_after_ones[1] == 0)
		list_places_after_ones();
	check_bit(column, (size_t) count / BLOCK * WIDTH_BITS);
	numbers = array_new(uint64, TYPEALIGN(BLOCK, count));
	for (uint32 done = 0; done < count && continue_unless_interrupted(); done += BLOCK)
	{
		uint32 size = Min(BLOCK, count - done);
		int width = low_bits(peek_bits(column.data, bit), WIDTH_BITS);
		size_t lows = bit + WIDTH_BITS;

		bit = lows;
		if (width == ALL_ZERO)
			memset(numbers + done, 0, sizeof(uint64) * size);
		else
		{
			bit += (size_t) checked_index(width, 64) * size;
			find_unary_ends(column, bit, starts + 1, size);
			get_block(column.data, lows, width, starts, numbers + done, size);
			bit += starts[size];
		}
		check_bit(column, bit);
	}
	return numbers;
}
