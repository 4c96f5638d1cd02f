/*
 * encoding.c
 *	  A request's Content-Encoding.
 */
#include "postgres_fe.h"

#include <libdeflate.h>

#include "client/server/body.h"
#include "client/server/encoding.h"

#define GZIP_SIZE_BYTES 4

static bool
has_encoding(const Request *request, const char *name)
{
	const char *given = request_header(request, MHD_HTTP_HEADER_CONTENT_ENCODING);

	return pg_strcasecmp(given != NULL && given[0] != '\0' ? given : "identity", name) == 0;
}

bool
encoding_check(Request *request)
{
	return has_encoding(request, "identity") || has_encoding(request, "gzip") ||
		   request_fail(request, FAULT_WRONG_TYPE, "Content-Encoding must be gzip, or absent");
}

/* gzip ends with the size of its contents, and a false one is an error like any other. */
bool
encoding_undo(Request *request)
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
	if (!body_reserve_decoded(request, size))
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
