/*
 * profile_limits.h
 *	  How large a profile may be.
 *
 * The limits are constants, and hold for results as they do for inputs, so
 * whatever one server stores, any other can restore.  They may be raised in a
 * later release, never lowered.  The counts bound the memory that a small
 * file of many empty records could otherwise claim.
 */
#ifndef PPROF_PROFILE_LIMITS_H
#define PPROF_PROFILE_LIMITS_H

#define MAX_FILE_BYTES ((size_t) 256 << 20) /* as uncompressed protobuf */
#define MAX_STRING_BYTES (1U << 22)
#define MAX_STACK_DEPTH 65536U /* frames, inlined ones included */
#define MAX_SAMPLE_TYPES 64
#define MAX_SAMPLES (1U << 23)
#define MAX_VALUES (1U << 25)	   /* samples times sample types */
#define MAX_STACK_NODES (1U << 25) /* distinct prefixes of stacks */
#define MAX_LOCATIONS (1U << 22)
#define MAX_LINES (1U << 23)
#define MAX_FUNCTIONS (1U << 22)
#define MAX_STRINGS (1U << 23)
#define MAX_LABELS (1U << 23) /* over all distinct label sets */
#define MAX_SAMPLE_LABELS 4096U
#define MAX_MAPPINGS 65536U
#define MAX_COMMENTS 65536U

/* What one call may spell out, however small its argument. */
#define MAX_TEXT_BYTES ((size_t) 512 << 20) /* as one text */
#define MAX_PARTS_BYTES ((size_t) 1 << 30)	/* as the parts of a split, uncompressed */
#define MAX_LABEL_BYTES ((size_t) 32 << 20) /* as the labels of one sample */
#define MAX_ROWS_BYTES ((uint64) 8 << 30)	/* as rows */

/* For a library that allocates for itself. */
extern void report_out_of_memory(const char *library) __attribute__((noreturn, cold));

extern void report_limit(uint64 limit, const char *what) __attribute__((noreturn, cold));

/* For a limit that SQL must tell from the others: the name is the error's CONSTRAINT_NAME. */
extern void report_named_limit(uint64 limit, const char *what, const char *name)
	__attribute__((noreturn, cold));

/* Raises "profile has more than <limit> <what>". */
static inline void
check_limit(uint64 count, uint64 limit, const char *what)
{
	if (unlikely(count > limit))
		report_limit(limit, what);
}

#endif
