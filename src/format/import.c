/*
 * import.c
 *	  The table of formats.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/text.h"
#include "format/bpf/bpf.h"
#include "format/compression.h"
#include "format/folded/austin.h"
#include "format/folded/folded.h"
#include "format/import.h"
#include "format/jfr/jfr.h"
#include "format/legacy/legacy.h"
#include "format/otlp/otlp.h"
#include "format/perf/perf.h"
#include "format/pprof/pprof.h"
#include "format/raw/raw.h"
#include "format/speedscope/speedscope.h"
#include "format/text/lines.h"
#include "format/text/utf16.h"
#include "format/text/words.h"
#include "format/unread.h"
#include "format/v8/cpuprofile.h"
#include "format/v8/heapprofile.h"
#include "lib/stringinfo.h"

/* A pprof file has several control characters well within this. */
#define TEXT_TEST_BYTES 256

static bool
is_text(const Glimpse *glimpse)
{
	return glimpse->is_text;
}

const Format other_text_format = {
	"text", is_text, NULL,
	"It is text, perhaps an error message or a file's name. Pass the bytes of the profile."};

/* The first whose sniffer says yes wins, so the surest come first. */
static const Format *const formats[] = {
	&utf16_format,		   &perf_data_format,	 &jfr_format,		  &html_format,
	&chrome_trace_format,  &speedscope_format,	 &heapprofile_format, &cpuprofile_format,
	&otlp_format,		   &legacy_format,		 &austin_format,	  &bpftrace_format,
	&bcc_format,		   &pstats_format,		 &callgrind_format,	  &instruments_format,
	&firefox_format,	   &safari_format,		 &stackprof_format,	  &stackprof_dump_format,
	&heaptrack_format,	   &massif_format,		 &memray_format,	  &memleak_format,
	&go_trace_format,	   &mojo_format,		 &ghc_format,		  &v8_log_format,
	&heap_snapshot_format, &papyrus_format,		 &pmcstat_format,	  &inferno_input_format,
	&zip_format,		   &gzip_as_text_format, &metrics_format,	  &perf_format,
	&raw_format,		   &folded_format,		 &py_spy_format,	  &folded_diff_format,
	&other_text_format,	   &pprof_format,
};

const Format *
format_named(Slice name)
{
	StringInfo known = makeStringInfo();

	for (size_t i = 0; i < lengthof(formats); i++)
	{
		if (formats[i]->read == NULL)
			continue;
		if (slice_equal(name, slice_from_cstring(formats[i]->name)))
			return formats[i];
		appendStringInfo(known, known->len > 0 ? ", %s" : "%s", formats[i]->name);
	}
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("unknown format \"%s\"", text_for_message(name)),
			errhint("The formats are %s.", known->data));
}

/* One NUL may be part of a name, as in PHP's anonymous classes. */
static bool
looks_like_text(Slice file)
{
	for (size_t i = 0; i < Min(file.len, TEXT_TEST_BYTES); i++)
	{
		uint8 c = file.data[i];
		bool is_in_name = c == '\0' && i > 0 && i + 1 < file.len &&
						  (uint8) file.data[i - 1] > ' ' && (uint8) file.data[i + 1] > ' ';

		if (c < ' ' && !is_in_name && (c == '\0' || strchr("\t\n\r\033", c) == NULL))
			return false;
	}
	return file.len > 0;
}

static Glimpse
glimpse_of(Slice file, bool as_text)
{
	Glimpse glimpse = {file, as_text, SLICE("")};
	LineReader lines = lines_over(glimpse.is_text ? file : SLICE(""), NULL);

	while (glimpse.first_line.len == 0 && lines_next(&lines))
		if (!slice_starts_with(slice_trim(lines.line), SLICE("#")))
			glimpse.first_line = slice_trim(lines.line);
	return glimpse;
}

/* Any name may start a folded stack, so a guess yields to those.  Metrics are valid ones. */
static bool
is_format(const Format *format, const Glimpse *glimpse)
{
	return format->sniff != NULL && format->sniff(glimpse) &&
		   (format->read != NULL || format == &metrics_format || !folded_is_evident(glimpse));
}

/* Text whose names have control characters.  A pprof file is told by its empty string. */
static const Format *
sniff_odd_text(Slice file)
{
	Glimpse glimpse;

	if (slice_find(file, SLICE("\x32\x00")) != NULL)
		return &pprof_format;
	glimpse = glimpse_of(file, true);
	for (size_t i = 0; i < lengthof(formats); i++)
		if (formats[i] == &folded_format
				? folded_is_evident(&glimpse)
				: formats[i]->read != NULL && is_format(formats[i], &glimpse))
			return formats[i];
	return &pprof_format;
}

const Format *
format_sniff(Slice file)
{
	Glimpse glimpse = glimpse_of(file, looks_like_text(file));

	for (size_t i = 0; i < lengthof(formats); i++)
		if (is_format(formats[i], &glimpse))
			return formats[i];
	return sniff_odd_text(file);
}

Imported
import_all(Slice file, const Format *format)
{
	Imported imported = {CurrentMemoryContext};

	file = utf16_to_utf8(file_decompress(file));
	if (format == NULL)
	{
		format = format_sniff(file);
		if (format == &folded_format)
			folded_suggest_dialect(file);
	}

	/* What only looks like something else may yet be pprof, whose error has the hint. */
	(format->read != NULL ? format : &pprof_format)->read(file, &imported);
	return imported;
}

StoredProfile *
import_one(Slice file, const Format *format)
{
	Imported imported = import_all(file, format);
	StoredProfile *with_samples = NULL;
	uint32 count = 0;

	if (imported.count == 1)
		return imported.items[0].profile;

	/* A recording of one event has empty profiles of the others that were enabled with it. */
	foreach_index(i, imported.count)
		if (profile_open(imported.items[i].profile, PART_HEADER)->nsamples > 0)
		{
			with_samples = imported.items[i].profile;
			count++;
		}
	if (count != 1)
		ereport(ERROR, errcode(ERRCODE_CARDINALITY_VIOLATION),
				errmsg("file has %u profiles, not one", imported.count),
				errhint("Use pprof_import_all, which gives a row for each."));
	return with_samples;
}
