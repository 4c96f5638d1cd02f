/*
 * compress.c
 *	  Compressing and checksumming the sections of a stored value.
 *
 * A section is a series of zstd frames, each small enough that no call into
 * the library delays a cancel.
 */
#include "postgres.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "core/compress.h"
#include "core/damage.h"
#include "core/profile_limits.h"
#include "port/pg_crc32c.h"

#define FRAME_BYTES ((size_t) 1 << 20)
#define COMPRESSION_LEVEL 1

/* Below this, a frame's own overhead eats the gain. */
#define MIN_COMPRESSED_BYTES 48

/*
 * Setting these up costs as much as a small profile does, so a backend keeps
 * them.  Their size is bounded by FRAME_BYTES.
 */
static ZSTD_CCtx *compressor;
static ZSTD_DCtx *decompressor;

static void
append_frame(Slice raw, StringInfo stored)
{
	size_t room = ZSTD_compressBound(raw.len);
	size_t len;

	if (compressor == NULL && (compressor = ZSTD_createCCtx()) == NULL)
		report_out_of_memory("zstd");
	enlargeStringInfo(stored, room);
	len = ZSTD_compressCCtx(compressor, stored->data + stored->len, room, raw.data, raw.len,
							COMPRESSION_LEVEL);
	if (ZSTD_getErrorCode(len) == ZSTD_error_memory_allocation)
		report_out_of_memory("zstd");
	if (ZSTD_isError(len))
		elog(ERROR, "could not compress a profile: %s", ZSTD_getErrorName(len));
	stored->len += len;
}

void
compress_section(Slice raw, StringInfo stored)
{
	int start = stored->len;

	if (raw.len >= MIN_COMPRESSED_BYTES)
	{
		for (size_t done = 0; done < raw.len; done += FRAME_BYTES)
		{
			CHECK_FOR_INTERRUPTS();
			append_frame((Slice){raw.data + done, Min(FRAME_BYTES, raw.len - done)}, stored);
		}
		if ((size_t) (stored->len - start) < raw.len)
			return;
		stored->len = start;
	}
	put_bytes(stored, raw);
}

Slice
decompress_section(Slice stored, size_t raw_len)
{
	Cursor frames = cursor_over(stored);
	char *raw;

	if (stored.len == raw_len)
		return stored;
	if (decompressor == NULL && (decompressor = ZSTD_createDCtx()) == NULL)
		report_out_of_memory("zstd");

	raw = palloc(raw_len);
	for (size_t done = 0; done < raw_len; done += FRAME_BYTES)
	{
		size_t expected = Min(FRAME_BYTES, raw_len - done);
		Slice frame = get_bytes(
			&frames, ZSTD_findFrameCompressedSize(frames.next, cursor_remaining(&frames)));

		CHECK_FOR_INTERRUPTS();
		if (ZSTD_decompressDCtx(decompressor, raw + done, expected, frame.data, frame.len) !=
			expected)
			report_damage("A section does not decompress.");
	}
	return (Slice){raw, raw_len};
}

uint32
checksum_of(Slice bytes)
{
	pg_crc32c crc;

	INIT_CRC32C(crc);
	for (size_t done = 0; done < bytes.len; done += FRAME_BYTES)
	{
		CHECK_FOR_INTERRUPTS();
		COMP_CRC32C(crc, bytes.data + done, Min(FRAME_BYTES, bytes.len - done));
	}
	FIN_CRC32C(crc);
	return crc;
}

void
verify_checksum(Slice bytes, uint32 checksum)
{
	/* A fuzzer could not get past a checksum to the checks behind it. */
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
	if (checksum_of(bytes) != checksum)
		report_damage("A checksum does not match.");
#endif
}
