/*
 * array.c
 *	  Allocating and growing arrays of millions of entries.
 */
#include "postgres.h"

#include "core/array.h"

/* Touching fresh memory is slow enough to delay a cancel, so go in steps. */
#define STEP_BYTES ((size_t) 1 << 20)

void *
array_filled(size_t size, int byte)
{
	char *array = array_new(char, size);

	for (size_t done = 0; done < size; done += STEP_BYTES)
	{
		CHECK_FOR_INTERRUPTS();
		memset(array + done, byte, Min(STEP_BYTES, size - done));
	}
	return array;
}

void
copy_bytes(void *target, const void *source, size_t size)
{
	for (size_t done = 0; done < size; done += STEP_BYTES)
	{
		CHECK_FOR_INTERRUPTS();
		memcpy((char *) target + done, (const char *) source + done, Min(STEP_BYTES, size - done));
	}
}

void *
array_copy_bytes(const void *source, size_t size)
{
	char *array = array_new(char, size);

	copy_bytes(array, source, size);
	return array;
}

void *
array_grow(MemoryContext context, void *array, size_t entry_size, uint32 *capacity, size_t needed)
{
	size_t grown = Max(Max(needed, 16), (size_t) *capacity * 2);

	if (needed >= NO_INDEX)
		elog(ERROR, "array of %zu entries is too long", needed);
	grown = Min(grown, NO_INDEX - 1);
	if (array == NULL)
		array = MemoryContextAllocHuge(context, grown * entry_size);
	else
		array = repalloc_huge(array, grown * entry_size);
	*capacity = grown;
	return array;
}
