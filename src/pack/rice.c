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

/* Reads the unary parts a window at a time, and returns where they end. */
static inline size_t
get_high_parts(Slice column, size_t bit, uint64 *numbers, uint32 count)
{
	const uint64 *end = numbers + count;

	for (size_t window = bit; numbers < end; window += WINDOW_BITS)
	{
		uint64 ones;

		check_bit(column, window);
		for (ones = low_bits(peek_bits(column.data, window), WINDOW_BITS);
			 ones != 0 && numbers < end; ones &= ones - 1)
		{
			size_t one = window + pg_rightmost_one_pos64(ones);

			*numbers++ = one - bit;
			bit = one + 1;
		}
	}
	return bit;
}

static inline void
add_low_parts(const char *bytes, size_t bit, int width, uint64 *numbers, uint32 count)
{
	if (likely(width <= WINDOW_BITS))
		for (uint32 i = 0; i < count; i++, bit += width)
			numbers[i] = numbers[i] << width | low_bits(peek_bits(bytes, bit), width);
	else
		for (uint32 i = 0; i < count; i++, bit += width)
			numbers[i] = numbers[i] << width | low_bits(peek_bits(bytes, bit), 32) |
						 low_bits(peek_bits(bytes, bit + 32), width - 32) << 32;
}

uint64 *
rice_get(Slice column, uint32 count)
{
	uint64 *numbers;
	size_t bit = 0;

	check_bit(column, (size_t) count / BLOCK * WIDTH_BITS);
	numbers = array_new(uint64, count);
	for (uint32 done = 0; done < count && continue_unless_interrupted(); done += BLOCK)
	{
		uint32 size = Min(BLOCK, count - done);
		int width = low_bits(peek_bits(column.data, bit), WIDTH_BITS);
		size_t lows = bit + WIDTH_BITS;

		if (width == ALL_ZERO)
		{
			memset(numbers + done, 0, sizeof(uint64) * size);
			bit = lows;
		}
		else
		{
			bit = get_high_parts(column, lows + (size_t) checked_index(width, 64) * size,
								 numbers + done, size);
			if (width > 0)
				add_low_parts(column.data, lows, width, numbers + done, size);
		}
		check_bit(column, bit);
	}
	return numbers;
}
