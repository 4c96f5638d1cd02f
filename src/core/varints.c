/*
 * varints.c
 *	  Reading a run of varints, with vector instructions where the processor has them.
 *
 * One at a time, each number must wait for the length of the one before.  A mask
 * of the last bytes in a whole window tells where all of them are.
 */
#include "postgres.h"

#include "core/varints.h"

#ifdef __x86_64__
#include <immintrin.h>

#define WINDOW_BYTES 64

/* AMD's first two Zens have pext only in microcode. */
static inline bool
has_quick_vectors(void)
{
	return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
		   !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
}

/* Reads the numbers that end in the next window, unless one has more than eight bytes. */
static __attribute__((target("avx2,bmi,bmi2"))) size_t
read_window(Cursor *cursor, uint64 *numbers, size_t most)
{
	const uint8 *bytes = cursor->next;
	uint64 low = (uint32) _mm256_movemask_epi8(_mm256_loadu_si256((const __m256i *) bytes));
	uint64 high = (uint32) _mm256_movemask_epi8(_mm256_loadu_si256((const __m256i *) bytes + 1));
	uint64 ends = _bzhi_u64(~(high << 32 | low), Min(cursor_remaining(cursor), WINDOW_BYTES));
	size_t count = Min((size_t) __builtin_popcountll(ends), most);
	size_t start = 0;

	for (size_t i = 0; i < count; i++)
	{
		size_t next = _tzcnt_u64(ends) + 1;
		uint64 word;

		if (unlikely(next - start > sizeof(word)))
		{
			count = i;
			break;
		}
		memcpy(&word, bytes + start, sizeof(word));
		numbers[i] =
			_pext_u64(_bzhi_u64(word, 8 * (next - start)), UINT64CONST(0x7f7f7f7f7f7f7f7f));
		ends = _blsr_u64(ends);
		start = next;
	}
	cursor->next += start;
	return count;
}
#endif

size_t
cursor_varints(Cursor *cursor, const uint8 *readable, uint64 *numbers, size_t most)
{
	size_t count = 0;

	while (count < most && cursor->next < cursor->end)
	{
		size_t taken = 0;
		Cursor rest;

		CHECK_FOR_INTERRUPTS();
#ifdef __x86_64__
		if ((size_t) (readable - cursor->next) >= WINDOW_BYTES + sizeof(uint64) &&
			has_quick_vectors())
			taken = read_window(cursor, numbers + count, most - count);
#endif
		count += taken;
		if (taken > 0)
			continue;
		rest = *cursor;
		if (!cursor_varint(&rest, &numbers[count]))
			break;
		*cursor = rest;
		count++;
	}
	return count;
}
