/*
 * sniff.c
 *	  Telling what a file is from how it starts.
 */
#include "postgres.h"

#include "format/perf/perf.h"
#include "format/sniff.h"
#include "format/text/lines.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

/* A pprof file has a control character well within this. */
#define TEXT_TEST_BYTES 256

/* Room for warnings and comments before the line that tells. */
#define MAX_SNIFFED_LINES 1000

static bool
is_text(Slice file)
{
	for (size_t i = 0; i < Min(file.len, TEXT_TEST_BYTES); i++)
		if (file.data[i] == '\0' ||
			((uint8) file.data[i] < ' ' && strchr("\t\n\r\033", file.data[i]) == NULL))
			return false;
	return file.len > 0;
}

static bool
is_legacy_header(Slice line)
{
	return slice_starts_with(line, SLICE("heap profile:")) ||
		   slice_starts_with(line, SLICE("--- ")) ||
		   (slice_find(line, SLICE(" profile: total ")) != NULL &&
			slice_find(line, SLICE(";")) == NULL) ||
		   (slice_starts_with(line, SLICE("goroutine ")) && slice_ends_with(line, SLICE("]:")));
}

static bool
is_html(Slice line)
{
	static const char *const tags[] = {"<!doctype", "<html", "<head", "<body", "<?xml", "<h1"};

	for (size_t i = 0; i < lengthof(tags); i++)
		if (line.len >= strlen(tags[i]) && pg_strncasecmp(line.data, tags[i], strlen(tags[i])) == 0)
			return true;
	return false;
}

static bool
is_json_object(Slice line)
{
	return slice_skip(&line, SLICE("{")) && (line.len == 0 || slice_trim(line).data[0] == '"');
}

static bool
ends_in_count(Slice line)
{
	Slice count = slice_take_last_word(&line);

	return count.len > 0 && is_digit(count.data[count.len - 1]) &&
		   (is_digit(count.data[0]) || count.data[0] == '-');
}

static InputKind
sniff_text(Slice file)
{
	LineReader lines = lines_over(file, NULL);
	bool all_counted = true;
	int seen = 0;

	while (seen < MAX_SNIFFED_LINES && lines_next(&lines))
	{
		Slice line = slice_trim(lines.line);

		if (line.data[0] == '#')
			continue;
		if (seen++ == 0)
		{
			if (is_html(line))
				return INPUT_HTML;
			if (is_json_object(line))
				return slice_find(file, SLICE("\"callFrame\"")) ? INPUT_CPUPROFILE
																: INPUT_OTHER_TEXT;
			if (is_legacy_header(line))
				return INPUT_LEGACY;
			if (perf_is_sample_header(line))
				return INPUT_PERF;
		}
		if (slice_starts_with(line, SLICE("PeriodType:")) || slice_equal(line, SLICE("Samples:")))
			return INPUT_RAW;

		/* A bad line further down is for the importer to name. */
		all_counted &= seen > 1 || ends_in_count(line);
	}
	return seen > 0 && all_counted ? INPUT_FOLDED : INPUT_OTHER_TEXT;
}

InputKind
sniff_input(Slice file)
{
	if (slice_starts_with(file, SLICE("\xff\xfe")) || slice_starts_with(file, SLICE("\xfe\xff")))
		return INPUT_UTF16;
	if (slice_starts_with(file, SLICE("PERFILE2")))
		return INPUT_PERF_DATA;

	/* A gperftools CPU profile starts with the words 0 and 3, of 64 or 32 bits. */
	if (slice_starts_with(file, SLICE("\0\0\0\0\0\0\0\0\3\0\0\0")) ||
		slice_starts_with(file, SLICE("\0\0\0\0\3\0\0\0")))
		return INPUT_LEGACY;
	return is_text(file) ? sniff_text(file) : INPUT_BINARY;
}

const char *
input_kind_hint(InputKind kind)
{
	switch (kind)
	{
		case INPUT_RAW:
			return "It looks like the output of go tool pprof -raw. Use pprof_from_raw.";
		case INPUT_FOLDED:
			return "It looks like folded stacks. Use pprof_from_folded.";
		case INPUT_PERF:
			return "It looks like the output of perf script. Use pprof_from_perf.";
		case INPUT_CPUPROFILE:
			return "It looks like a .cpuprofile. Use pprof_from_cpuprofile.";
		case INPUT_HTML:
			return "It looks like an HTML page, perhaps an error page. Check the URL that it came from.";
		case INPUT_LEGACY:
			return "It looks like a pre-protobuf profile. Fetch it without ?debug=, or convert it with go tool pprof -proto.";
		case INPUT_PERF_DATA:
			return "It looks like perf.data. Give the output of perf script to pprof_from_perf.";
		case INPUT_UTF16:
			return "It looks like UTF-16 text. Save it as UTF-8; a binary file that a shell redirected as text is lost.";
		case INPUT_OTHER_TEXT:
			return "It is text, perhaps an error message or a file's name. Pass the bytes of the profile.";
		case INPUT_BINARY:
			break;
	}
	return NULL;
}
