/*
 * legacy.c
 *	  Telling apart the formats from before protobuf.
 */
#include "postgres.h"

#include "format/legacy/counts.h"
#include "format/legacy/cpu.h"
#include "format/legacy/heap.h"
#include "format/legacy/jemalloc.h"
#include "format/legacy/legacy.h"
#include "format/legacy/records.h"
#include "format/text/words.h"

typedef enum TextKind
{
	TEXT_OTHER,
	TEXT_HEAP,
	TEXT_JEMALLOC,
	TEXT_COUNTS,
	TEXT_MUTEX,
	TEXT_BLOCK,
	TEXT_GOROUTINE_DUMP,
	TEXT_UNREAD
} TextKind;

/* A line that passes here must not be how a text of another format can start. */
static TextKind
kind_of_header(Slice line)
{
	Slice rest = line;
	int64 period;

	if (slice_starts_with(line, SLICE("heap profile:")))
		return TEXT_HEAP;
	if (take_pattern(&rest, "heap_v2/#", &period) && rest.len == 0)
		return TEXT_JEMALLOC;
	if (slice_find(line, SLICE(COUNT_HEADER)) != NULL && slice_find(line, SLICE(";")) == NULL)
		return TEXT_COUNTS;
	if (slice_equal(line, SLICE("--- mutex:")) ||
		slice_starts_with(line, SLICE("--- contentionz ")))
		return TEXT_MUTEX;
	if (slice_equal(line, SLICE("--- contention:")))
		return TEXT_BLOCK;
	if (slice_starts_with(line, SLICE("goroutine ")) && slice_ends_with(line, SLICE("]:")))
		return TEXT_GOROUTINE_DUMP;
	if (slice_starts_with(line, SLICE("--- heapz ")) ||
		slice_starts_with(line, SLICE("--- threadz ")) ||
		slice_starts_with(line, SLICE("--- Thread ")))
		return TEXT_UNREAD;
	return TEXT_OTHER;
}

static bool
is_legacy(const Glimpse *glimpse)
{
	return legacy_is_cpu(glimpse->file) || kind_of_header(glimpse->first_line) != TEXT_OTHER;
}

/* Go's mutex and block profiles have the same sample types, so only the header tells. */
static void
import_contention(Slice text, Slice type, Imported *imported)
{
	imported_add(imported, legacy_read_contention(text), &(FileLabel){TYPE_LABEL, type}, 1);
}

static void
import_text(Slice text, Imported *imported)
{
	LineReader lines = lines_over(text, "legacy profile");

	while (lines_next(&lines) && slice_trim(lines.line).data[0] == '#')
		continue;
	switch (kind_of_header(slice_trim(lines.line)))
	{
		case TEXT_HEAP:
			imported_add(imported, legacy_read_heap(text), NULL, 0);
			break;
		case TEXT_JEMALLOC:
			imported_add(imported, legacy_read_jemalloc(text), NULL, 0);
			break;
		case TEXT_COUNTS:
			imported_add(imported, legacy_read_counts(text), NULL, 0);
			break;
		case TEXT_MUTEX:
			import_contention(text, SLICE("mutex"), imported);
			break;
		case TEXT_BLOCK:
			import_contention(text, SLICE("block"), imported);
			break;
		case TEXT_GOROUTINE_DUMP:
			ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
					errmsg("invalid legacy profile: it is a dump of goroutines, from ?debug=2"),
					errhint("Fetch /debug/pprof/goroutine without ?debug=, or with ?debug=1."));
			break;
		case TEXT_UNREAD:
			ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
					errmsg("invalid legacy profile: threadz and Java's heapz are not read"),
					errhint("Convert it with go tool pprof -proto."));
			break;
		case TEXT_OTHER:
			report_bad_line(&lines, "it is no header of gperftools, jemalloc or Go");
	}
}

static void
import_legacy(Slice file, Imported *imported)
{
	if (legacy_is_cpu(file))
		imported_add(imported, legacy_read_cpu(file), NULL, 0);
	else
		import_text(file, imported);
}

const Format legacy_format = {
	"legacy", is_legacy, import_legacy,
	"It looks like a pre-protobuf profile. Fetch it without ?debug=, or convert it with go tool pprof -proto."};
