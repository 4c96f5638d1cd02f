/*
 * body.c
 *	  The bodies of requests.
 */
#include "postgres_fe.h"

#include <libdeflate.h>

#include "client/server/body.h"

/* All bodies together may be so many of the largest. */
#define LARGEST_BODIES 8

#define GZIP_SIZE_BYTES 4

static atomic_size_t reserved_bytes;

static bool
is_within_limit(Request *request, uint64 size, const char *state)
{
	return size <= server.max_body_bytes ||
		   request_fail(request, FAULT_TOO_LARGE, "the body%s is larger than --max-size, %zu bytes",
						state, server.max_body_bytes);
}

static bool
reserve(Request *request, size_t size)
{
	request->reserved_bytes += size;
	return atomic_fetch_add(&reserved_bytes, size) + size <=
			   LARGEST_BODIES * server.max_body_bytes ||
		   request_fail(request, FAULT_UNAVAILABLE, "the server has no room for more bodies now");
}

static bool
has_encoding(const Request *request, const char *name)
{
	const char *given = request_header(request, MHD_HTTP_HEADER_CONTENT_ENCODING);

	return pg_strcasecmp(given != NULL && given[0] != '\0' ? given : "identity", name) == 0;
}

bool
body_check_head(Request *request)
{
	const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);

	if (!has_encoding(request, "identity") && !has_encoding(request, "gzip"))
		return request_fail(request, FAULT_WRONG_TYPE, "Content-Encoding must be gzip, or absent");
	return length == NULL || is_within_limit(request, strtoull(length, NULL, 10), "");
}

bool
body_append(Request *request, Bytes piece)
{
	if (!is_within_limit(request, request->body.len + piece.size, "") ||
		!reserve(request, piece.size))
		return false;
	appendBinaryStringInfo(&request->body, piece.data, (int) piece.size);
	return true;
}

/* gzip ends with the size of its contents, and a false one is an error like any other. */
bool
body_decode(Request *request)
{
	StringInfoData packed = request->body;
	struct libdeflate_decompressor *decompressor;
	size_t size = 0;
	size_t taken;
	bool is_whole;

	if (!has_encoding(request, "gzip") || packed.len == 0)
		return true;
	for (int i = 1; i <= Min(GZIP_SIZE_BYTES, packed.len); i++)
		size = size << 8 | (uint8) packed.data[packed.len - i];
	if (!is_within_limit(request, size, ", unless its gzip is damaged,") || !reserve(request, size))
		return false;

	request->body = (StringInfoData){pg_malloc0(size + 1), (int) size, (int) size + 1};
	decompressor = libdeflate_alloc_decompressor();
	is_whole =
		decompressor != NULL &&
		libdeflate_gzip_decompress_ex(decompressor, packed.data, packed.len, request->body.data,
									  size, &taken, NULL) == LIBDEFLATE_SUCCESS &&
		taken == (size_t) packed.len;
	libdeflate_free_decompressor(decompressor);
	pfree(packed.data);
	return is_whole ||
		   request_fail(request, FAULT_MALFORMED, "the body is not one whole gzip file");
}

void
body_free(Request *request)
{
	atomic_fetch_sub(&reserved_bytes, request->reserved_bytes);
	request->reserved_bytes = 0;
	pg_free(request->body.data);
	request->body = (StringInfoData){0};
}
