/*
 * legacy.c
 *	  The formats from before protobuf.
 */
#include "postgres.h"

#include "format/legacy/cpu.h"
#include "format/legacy/legacy.h"

static bool
is_legacy(const Glimpse *glimpse)
{
	Slice line = glimpse->first_line;

	return legacy_is_cpu(glimpse->file) || slice_starts_with(line, SLICE("heap profile:")) ||
		   slice_starts_with(line, SLICE("--- ")) ||
		   (slice_find(line, SLICE(" profile: total ")) != NULL &&
			slice_find(line, SLICE(";")) == NULL) ||
		   (slice_starts_with(line, SLICE("goroutine ")) && slice_ends_with(line, SLICE("]:")));
}

static void
import_legacy(Slice file, Imported *imported)
{
	imported_add(imported, legacy_read_cpu(file), NULL, 0);
}

const Format legacy_format = {
	"legacy", is_legacy, import_legacy,
	"It looks like a pre-protobuf profile. Fetch it without ?debug=, or convert it with go tool pprof -proto."};
