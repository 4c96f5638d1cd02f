/*
 * array.h
 *	  Allocating, growing and walking arrays of millions of entries.
 */
#ifndef PPROF_ARRAY_H
#define PPROF_ARRAY_H

#include "miscadmin.h"

/* In an array of indexes, the entry that points nowhere. */
#define NO_INDEX PG_UINT32_MAX

static inline bool
continue_unless_interrupted(void)
{
	CHECK_FOR_INTERRUPTS();
	return true;
}

/* Loops over 0 .. count - 1 that a cancel or a timeout can stop. */
#define foreach_index(i, count) \
	for (uint32 i = 0; (i) < (count) && continue_unless_interrupted(); (i)++)
#define foreach_index_reverse(i, count) \
	for (uint32 i = (count); (i)-- > 0 && continue_unless_interrupted();)

/* For a loop so tight that the check would show: it goes over start .. end - 1 within this. */
#define foreach_block(start, end, first, count) \
	for (uint32 start = (first), end; \
		 ((end) = Min((start) + 4096, (count))) > (start) && continue_unless_interrupted(); \
		 (start) = (end))

#define array_new(type, count) \
	((type *) palloc_extended(sizeof(type) * (size_t) (count), MCXT_ALLOC_HUGE))
#define array_zeroed(type, count) ((type *) array_filled(sizeof(type) * (size_t) (count), 0))
#define array_of_no_index(count) ((uint32 *) array_filled(sizeof(uint32) * (size_t) (count), 0xff))
#define array_copy(type, source, count) \
	((type *) array_copy_bytes((source), sizeof(type) * (size_t) (count)))

/* Makes room for "needed" entries.  A NULL array is allocated in "context". */
#define array_reserve(context, array, capacity, needed) \
	do \
	{ \
		if (unlikely((needed) > (capacity))) \
			(array) = array_grow((context), (array), sizeof(*(array)), &(capacity), (needed)); \
	} while (0)

/* An interruptible memcpy. */
extern void copy_bytes(void *target, const void *source, size_t size);

extern void *array_filled(size_t size, int byte);
extern void *array_copy_bytes(const void *source, size_t size);
extern void *array_grow(MemoryContext context, void *array, size_t entry_size, uint32 *capacity,
						size_t needed);

#endif
