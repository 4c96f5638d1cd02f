/*
 * redzones.c
 *	  Lets AddressSanitizer see the ends of palloc'd chunks.
 *
 * The linker sends the extension's allocations here.  Each is made large enough
 * to get a malloc block of its own, and the excess is poisoned.
 */
#include "postgres.h"

#include <sanitizer/asan_interface.h>

#include "utils/memutils.h"

#define EXCESS_BYTES (ALLOCSET_SEPARATE_THRESHOLD + 1)

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
#define WRAP(function, parameters, ...) \
	extern void *__real_##function parameters; \
	extern void *__wrap_##function parameters; \
	void *__wrap_##function parameters \
	{ \
		char *chunk = __real_##function(__VA_ARGS__); \
\
		ASAN_UNPOISON_MEMORY_REGION(chunk, size); \
		ASAN_POISON_MEMORY_REGION(chunk + size, EXCESS_BYTES); \
		return chunk; \
	} \
	extern int no_such_variable

WRAP(palloc, (Size size), size + EXCESS_BYTES);
WRAP(palloc0, (Size size), size + EXCESS_BYTES);
WRAP(palloc_extended, (Size size, int flags), size + EXCESS_BYTES, flags);
WRAP(MemoryContextAlloc, (MemoryContext context, Size size), context, size + EXCESS_BYTES);
WRAP(MemoryContextAllocHuge, (MemoryContext context, Size size), context, size + EXCESS_BYTES);
WRAP(repalloc, (void *old, Size size), old, size + EXCESS_BYTES);
WRAP(repalloc_huge, (void *old, Size size), old, size + EXCESS_BYTES);
/* NOLINTEND(bugprone-reserved-identifier) */
