/*
 * chunk.h
 *	  One chunk of a JFR recording: its header, and its records.
 *
 * A recording is chunks end to end, and each stands alone.  After its header
 * come records of a size, a type id and a body: metadata, checkpoints that hold
 * pools of constants, and events, which refer to constants by key.  A constant
 * may come before or after the events that use it.
 */
#ifndef PPROF_JFR_CHUNK_H
#define PPROF_JFR_CHUNK_H

#include "format/jfr/metadata.h"

#define JFR_MAGIC SLICE("FLR\0")
#define JFR_METADATA_ID 0
#define JFR_CHECKPOINT_ID 1

typedef struct JfrChunk
{
	JfrInput records;
	int64 start_nanos;
	int64 duration_nanos;
	int64 ticks_per_second;
	bool is_finished;
	JfrMetadata metadata;
	const JfrType *string_type; /* may be NULL */

	/* For values.c. */
	struct JfrConstant *constants;
	uint32 nconstants;
	uint32 nlisted; /* with those whose key was taken */
	uint32 constant_capacity;
	uint64 *spelled_bytes; /* of the whole recording */
} JfrChunk;

/*
 * Reads the header and the metadata of the chunk at *offset, and moves that past
 * it.  False, with a warning, if nothing can be read of the rest of the file.
 */
extern bool jfr_open_chunk(Slice file, size_t *offset, JfrChunk *chunk);

/* What is negative counts as 0. */
extern int64 jfr_ticks_to_nanos(const JfrChunk *chunk, int64 ticks);

/* Takes the next record's body off "records", and returns its type's id. */
static pg_attribute_always_inline uint64
jfr_next_record(JfrInput *records, JfrInput *body)
{
	const uint8 *start = records->cursor.next;
	uint64 size = jfr_integer(records, 4);
	uint64 type_id = jfr_long(records);

	if (unlikely(size < (size_t) (records->cursor.next - start) ||
				 size > (size_t) (records->cursor.end - start)))
		jfr_fail(start - records->file, "a record's size does not fit its chunk");
	*body = (JfrInput){{records->cursor.next, start + size}, records->file, records->is_compressed};
	records->cursor.next = start + size;
	return type_id;
}

#endif
