/*
 * compression.c
 *	  Undoing gzip, zstd, LZ4 and the hex of the type's output, and applying gzip.
 *
 * libdeflate is more than twice as fast as zlib, but cannot pause.  It gets
 * the files that are too small to delay a cancel, and zlib gets the rest.
 */
#include "postgres.h"

#define ZLIB_CONST
#include <ctype.h>
#include <libdeflate.h>
#include <lz4frame.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "core/profile_limits.h"
#include "core/varint.h"
#include "format/compression.h"
#include "format/text/words.h"
#include "utils/builtins.h"

#define MAX_LAYERS 4
#define GZIP_LEVEL 6
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)
#define GZIP_MEMORY_LEVEL 8
#define GZIP_MIN_BYTES 18

/* The most that libdeflate reads, and inflates, in one call. */
#define AT_ONCE_INPUT_BYTES (1 << 20)
#define AT_ONCE_OUTPUT_BYTES (16 << 20)

/* The most that a stream reads or writes between checks for interrupts. */
#define STEP_BYTES (1 << 17)

static bool
is_gzip(Slice file)
{
	return slice_starts_with(file, SLICE("\x1f\x8b"));
}

/* pzstd starts with a skippable frame. */
static bool
is_zstd(Slice file)
{
	return slice_starts_with(file, SLICE("\x28\xb5\x2f\xfd")) ||
		   slice_starts_with(file, SLICE("\x50\x2a\x4d\x18"));
}

static bool
is_lz4(Slice file)
{
	return slice_starts_with(file, SLICE("\x04\x22\x4d\x18"));
}

static void report_bad_stream(const char *method, const char *problem) __attribute__((noreturn));

static void
report_bad_stream(const char *method, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
			errmsg("invalid %s data in profile: %s", method, problem));
}

static void *
zlib_allocate(void *unused, unsigned count, unsigned size)
{
	return palloc((size_t) count * size);
}

static void
zlib_free(void *unused, void *pointer)
{
	pfree(pointer);
}

/* Runs inflate or deflate over the next piece of the input. */
static int
zlib_step(z_stream *stream, int (*run)(z_stream *, int), Cursor *input, StringInfo output)
{
	bool is_last = cursor_remaining(input) <= STEP_BYTES;
	int status;

	CHECK_FOR_INTERRUPTS();
	enlargeStringInfo(output, STEP_BYTES);
	stream->next_in = input->next;
	stream->avail_in = Min(cursor_remaining(input), STEP_BYTES);
	stream->next_out = (Bytef *) output->data + output->len;
	stream->avail_out = STEP_BYTES;
	status = run(stream, is_last && run == deflate ? Z_FINISH : Z_NO_FLUSH);
	input->next = stream->next_in;
	output->len += STEP_BYTES - stream->avail_out;
	return status;
}

/* Succeeds for a small, sound file of one member, whose last four bytes tell its size. */
static bool
gunzip_at_once(Slice file, Slice *plain)
{
	static struct libdeflate_decompressor *decompressor;
	const uint8 *trailer;
	size_t size;
	size_t used;
	char *buffer;

	if (file.len < GZIP_MIN_BYTES || file.len > AT_ONCE_INPUT_BYTES)
		return false;
	trailer = (const uint8 *) file.data + file.len - 4;
	size = trailer[0] | trailer[1] << 8 | trailer[2] << 16 | (size_t) trailer[3] << 24;
	if (size > AT_ONCE_OUTPUT_BYTES ||
		(decompressor == NULL && (decompressor = libdeflate_alloc_decompressor()) == NULL))
		return false;

	buffer = palloc(size);
	*plain = (Slice){buffer, size};
	return libdeflate_gzip_decompress_ex(decompressor, file.data, file.len, buffer, size, &used,
										 NULL) == LIBDEFLATE_SUCCESS &&
		   used == file.len;
}

static Slice
gunzip(Slice file)
{
	z_stream stream = {.zalloc = zlib_allocate, .zfree = zlib_free};
	Cursor input = cursor_over(file);
	StringInfoData output;
	Slice plain;

	if (gunzip_at_once(file, &plain))
		return plain;
	if (inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK)
		elog(ERROR, "could not set up zlib");
	initStringInfo(&output);
	for (;;)
	{
		int status = zlib_step(&stream, inflate, &input, &output);

		check_limit(output.len, MAX_FILE_BYTES, "bytes when decompressed");
		if (status == Z_STREAM_END && cursor_remaining(&input) == 0)
			break;
		if (status == Z_STREAM_END)
			inflateReset(&stream);
		else if (status == Z_BUF_ERROR)
			report_bad_stream("gzip", "it is cut short");
		else if (status != Z_OK)
			report_bad_stream("gzip", stream.msg != NULL ? stream.msg : zError(status));
	}
	inflateEnd(&stream);
	return buffer_contents(&output);
}

static void
unzstd_frames(ZSTD_DCtx *context, Slice file, StringInfo output)
{
	ZSTD_inBuffer input = {file.data, 0, 0};

	for (;;)
	{
		ZSTD_outBuffer step = {.size = STEP_BYTES};
		size_t status;

		CHECK_FOR_INTERRUPTS();
		enlargeStringInfo(output, STEP_BYTES);
		step.dst = output->data + output->len;
		input.size = Min(input.pos + STEP_BYTES, file.len);
		status = ZSTD_decompressStream(context, &step, &input);
		if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation)
			report_out_of_memory("zstd");
		if (ZSTD_isError(status))
			report_bad_stream("zstd", ZSTD_getErrorName(status));
		output->len += step.pos;
		check_limit(output->len, MAX_FILE_BYTES, "bytes when decompressed");
		if (input.pos == file.len && status == 0)
			return;
		if (input.pos == file.len && step.pos < step.size)
			report_bad_stream("zstd", "it is cut short");
	}
}

/* The context is not kept, because a file chooses the size of its window. */
static Slice
unzstd(Slice file)
{
	StringInfo output = makeStringInfo();
	ZSTD_DCtx *context = ZSTD_createDCtx();

	if (context == NULL)
		report_out_of_memory("zstd");
	PG_TRY();
	{
		unzstd_frames(context, file, output);
	}
	PG_FINALLY();
	{
		ZSTD_freeDCtx(context);
	}
	PG_END_TRY();
	return buffer_contents(output);
}

static void
unlz4_frames(LZ4F_dctx *context, Slice file, StringInfo output)
{
	for (Cursor input = cursor_over(file);;)
	{
		size_t taken = Min(cursor_remaining(&input), STEP_BYTES);
		size_t given = STEP_BYTES;
		size_t status;

		CHECK_FOR_INTERRUPTS();
		enlargeStringInfo(output, STEP_BYTES);
		status =
			LZ4F_decompress(context, output->data + output->len, &given, input.next, &taken, NULL);
		if (LZ4F_isError(status))
			report_bad_stream("LZ4", LZ4F_getErrorName(status));
		input.next += taken;
		output->len += given;
		check_limit(output->len, MAX_FILE_BYTES, "bytes when decompressed");
		if (cursor_remaining(&input) == 0 && status == 0)
			return;
		if (cursor_remaining(&input) == 0 && given == 0)
			report_bad_stream("LZ4", "it is cut short");
	}
}

static Slice
unlz4(Slice file)
{
	StringInfo output = makeStringInfo();
	LZ4F_dctx *context;

	if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)))
		report_out_of_memory("LZ4");
	PG_TRY();
	{
		unlz4_frames(context, file, output);
	}
	PG_FINALLY();
	{
		LZ4F_freeDecompressionContext(context);
	}
	PG_END_TRY();
	return buffer_contents(output);
}

/*
 * The digits of a pprof's text output, which a driver that does not know the type passes off as
 * the file.  Empty for any other file, such as a folded stack that starts with the same escape.
 */
static Slice
output_digits(Slice file)
{
	Slice digits = slice_without_bom(file);

	if (!slice_skip(&digits, SLICE("\\x")) || !slice_starts_with(digits, SLICE("1f8b08")))
		return SLICE("");
	while (is_blank(digits.data[digits.len - 1]) || digits.data[digits.len - 1] == '\n')
		digits.len--;
	for (size_t i = 0; i < digits.len; i++)
	{
		CHECK_FOR_INTERRUPTS();
		if (!isxdigit((uint8) digits.data[i]))
			return SLICE("");
	}
	return digits;
}

static Slice
unhex(Slice file)
{
	Slice digits = output_digits(file);
	char *buffer;

	if (digits.len % 2 != 0)
		report_bad_stream("hex", "it is cut short");
	check_limit(digits.len / 2, MAX_FILE_BYTES, "bytes when decompressed");
	buffer = palloc(digits.len / 2);
	return (Slice){buffer, hex_decode(digits.data, digits.len, buffer)};
}

typedef Slice (*Unwrap)(Slice file);

/* What undoes the outermost layer, or NULL for a plain file. */
static Unwrap
unwrapper_of(Slice file)
{
	if (is_gzip(file))
		return gunzip;
	if (is_zstd(file))
		return unzstd;
	if (is_lz4(file))
		return unlz4;
	return output_digits(file).len > 0 ? unhex : NULL;
}

Slice
file_decompress(Slice file)
{
	Unwrap unwrap;

	for (int layer = 1; (unwrap = unwrapper_of(file)) != NULL; layer++)
	{
		Slice outer = file;

		check_limit(layer, MAX_LAYERS, "layers of compression");
		file = unwrap(file);
		if (layer > 1)
			pfree(unconstify(char *, outer.data));
	}
	return file;
}

static Slice
gzip_at_once(Slice plain)
{
	static struct libdeflate_compressor *compressor;
	size_t room;
	char *buffer;

	if (compressor == NULL && (compressor = libdeflate_alloc_compressor(GZIP_LEVEL)) == NULL)
		report_out_of_memory("libdeflate");
	room = libdeflate_gzip_compress_bound(compressor, plain.len);
	buffer = palloc(room);
	return (Slice){buffer,
				   libdeflate_gzip_compress(compressor, plain.data, plain.len, buffer, room)};
}

Slice
file_gzip(Slice plain)
{
	z_stream stream = {.zalloc = zlib_allocate, .zfree = zlib_free};
	Cursor input = cursor_over(plain);
	StringInfoData output;
	int status;

	if (plain.len <= AT_ONCE_INPUT_BYTES)
		return gzip_at_once(plain);
	status = deflateInit2(&stream, GZIP_LEVEL, Z_DEFLATED, GZIP_WINDOW_BITS, GZIP_MEMORY_LEVEL,
						  Z_DEFAULT_STRATEGY);
	initStringInfo(&output);
	while (status == Z_OK)
		status = zlib_step(&stream, deflate, &input, &output);
	if (status != Z_STREAM_END)
		elog(ERROR, "could not compress a profile: %s", zError(status));
	deflateEnd(&stream);
	return buffer_contents(&output);
}
