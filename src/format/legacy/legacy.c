/*
 * legacy.c
 *	  The formats from before protobuf.
 */
#include "postgres.h"

#include "format/legacy/legacy.h"

static bool
is_legacy(const Glimpse *glimpse)
{
	Slice line = glimpse->first_line;

	/* A gperftools CPU profile starts with the words 0 and 3, of 64 or 32 bits. */
	return slice_starts_with(glimpse->file, SLICE("\0\0\0\0\0\0\0\0\3\0\0\0")) ||
		   slice_starts_with(glimpse->file, SLICE("\0\0\0\0\3\0\0\0")) ||
		   slice_starts_with(line, SLICE("heap profile:")) ||
		   slice_starts_with(line, SLICE("--- ")) ||
		   (slice_find(line, SLICE(" profile: total ")) != NULL &&
			slice_find(line, SLICE(";")) == NULL) ||
		   (slice_starts_with(line, SLICE("goroutine ")) && slice_ends_with(line, SLICE("]:")));
}

const Format legacy_format = {
	"legacy", is_legacy, NULL,
	"It looks like a pre-protobuf profile. Fetch it without ?debug=, or convert it with go tool pprof -proto."};
