/*
 * chunk.c
 *	  The header of a JFR chunk, and chunks that were never finished.
 */
#include "postgres.h"

#include "format/jfr/chunk.h"

#define HEADER_BYTES 68
#define FLAG_COMPRESSED 0x01
#define NANOS_PER_SECOND 1000000000

/* The offsets count from the chunk's start. */
typedef struct ChunkLayout
{
	uint64 size;
	uint64 last_checkpoint;
	uint64 metadata;
} ChunkLayout;

static ChunkLayout
read_header(JfrInput *input, JfrChunk *chunk)
{
	size_t offset = jfr_offset(input);
	ChunkLayout layout;
	int major;
	int minor;

	jfr_bytes(input, JFR_MAGIC.len);
	major = (int) jfr_fixed(input, 2);
	minor = (int) jfr_fixed(input, 2);
	if (major != 1 && major != 2)
		jfr_fail(offset, psprintf("version %d.%d is not read, only 1 and 2", major, minor));
	layout.size = jfr_fixed(input, 8);
	layout.last_checkpoint = jfr_fixed(input, 8);
	layout.metadata = jfr_fixed(input, 8);
	chunk->start_nanos = (int64) jfr_fixed(input, 8);
	chunk->duration_nanos = (int64) jfr_fixed(input, 8);
	jfr_fixed(input, 8); /* the start in ticks */
	chunk->ticks_per_second = (int64) jfr_fixed(input, 8);
	chunk->is_finished = jfr_fixed(input, 1) == 0;
	input->is_compressed = (jfr_fixed(input, 3) & FLAG_COMPRESSED) != 0;
	return layout;
}

/* Without its end a chunk has no names.  The chunks before it are still good. */
static bool
leave_out(size_t offset, const char *cause)
{
	if (offset == 0)
		jfr_fail(offset, psprintf("its only chunk %s", cause));
	ereport(WARNING, errmsg("the last chunk of the JFR recording, at byte %zu, %s", offset, cause),
			errdetail("Only the chunks before it were read."));
	return false;
}

static void
read_metadata(JfrChunk *chunk, const uint8 *start)
{
	JfrInput rest = chunk->records;
	JfrInput body;

	rest.cursor.next = start;
	if (jfr_next_record(&rest, &body) != JFR_METADATA_ID)
		jfr_fail(start - rest.file, "the metadata is not where its chunk says");
	jfr_read_metadata(&body, &chunk->metadata);
	chunk->string_type = jfr_type_named(&chunk->metadata, "java.lang.String");
}

bool
jfr_open_chunk(Slice file, size_t *offset, JfrChunk *chunk)
{
	Slice rest = slice_from(file, file.data + *offset);
	const uint8 *start = (const uint8 *) rest.data;
	ChunkLayout layout;

	*chunk = (JfrChunk){{cursor_over(rest), (const uint8 *) file.data}};
	if (!slice_starts_with(rest, JFR_MAGIC) && !slice_starts_with(JFR_MAGIC, rest))
		jfr_fail(*offset, "no chunk starts here");
	if (rest.len < HEADER_BYTES)
		return leave_out(*offset, "is cut short");
	layout = read_header(&chunk->records, chunk);
	if (layout.metadata == 0 ||
		(layout.last_checkpoint == 0 && (layout.size > rest.len || layout.size == 0)))
		return leave_out(*offset, "was still being written");
	if (layout.size > rest.len)
		return leave_out(*offset, "is cut short");
	if (layout.metadata < HEADER_BYTES || layout.metadata >= layout.size)
		jfr_fail(*offset, "the metadata is outside its chunk");
	if (chunk->start_nanos < 0 || chunk->duration_nanos < 0 ||
		chunk->duration_nanos > PG_INT64_MAX - chunk->start_nanos || chunk->ticks_per_second <= 0)
		jfr_fail(*offset, "a chunk's clock is out of range");

	chunk->records.cursor.end = start + layout.size;
	read_metadata(chunk, start + layout.metadata);

	/* A running JVM keeps the header true up to its last flush, and writes on beyond that. */
	if (!chunk->is_finished)
	{
		ereport(WARNING,
				errmsg("the chunk at byte %zu of the JFR recording is unfinished", *offset),
				errdetail("It was read up to its last flush."));
		if (!slice_starts_with(slice_from(rest, rest.data + layout.size), JFR_MAGIC))
			layout.size = rest.len;
	}
	*offset += layout.size;
	return true;
}

int64
jfr_ticks_to_nanos(const JfrChunk *chunk, int64 ticks)
{
	uint128 nanos = (uint128) Max(ticks, 0) * NANOS_PER_SECOND / chunk->ticks_per_second;

	if (nanos > PG_INT64_MAX)
		ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
				errmsg("a duration in the JFR recording is out of range"));
	return (int64) nanos;
}
