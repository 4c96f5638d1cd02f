/*
 * frame.c
 *	  Reading a frame of perf script.
 */
#include "postgres.h"

#include "format/perf/frame.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

static bool
take_offset(Slice *text, uint64 *offset)
{
	const char *plus = slice_find_last(*text, SLICE("+0x"));

	if (plus == NULL || !parse_hex(slice_from(*text, plus + 1), offset))
		return false;
	*text = slice_before(*text, plus);
	return true;
}

bool
perf_parse_frame(Slice text, PerfFrame *frame)
{
	uint64 unused;

	*frame = (PerfFrame){.file = SLICE("")};
	if (!parse_hex(slice_take_word(&text), &frame->address))
		return false;
	frame->binary = slice_take_parenthesized(&text);
	frame->has_offset = take_offset(&frame->binary, &frame->offset);
	if (slice_equal(frame->binary, SLICE("[unknown]")) ||
		slice_equal(frame->binary, SLICE("inlined")))
		frame->binary = SLICE("");
	take_offset(&text, &unused);
	frame->symbol = text;
	return true;
}

bool
perf_is_whole_frame(Slice text)
{
	uint64 address;

	return parse_hex(slice_take_word(&text), &address) && slice_take_parenthesized(&text).len > 0;
}

bool
perf_is_aligned_frame(Slice line)
{
	Slice rest = line;
	Slice word = slice_take_word(&rest);
	uint64 address;

	return slice_skip(&line, SLICE("\t")) && word.data + word.len - line.data == ADDRESS_COLUMNS &&
		   parse_hex(word, &address);
}

bool
perf_is_source_line(Slice line)
{
	return slice_skip(&line, SLICE("  ")) && !is_blank(line.data[0]) &&
		   (slice_find(line, SLICE(":")) != NULL || slice_find(line, SLICE("]")) != NULL);
}

void
perf_parse_source_line(Slice line, PerfFrame *frame)
{
	const char *colon;
	int64 number;

	line = slice_trim(perf_without_trailer(line));
	colon = slice_find_last(line, SLICE(":"));
	if (colon != NULL && !slice_starts_with(line, SLICE("??:")))
	{
		/* "(inlined)" or "(discriminator 1)" may follow. */
		Slice rest = slice_from(line, colon + 1);

		if (parse_signed(slice_take_word(&rest), &number))
		{
			frame->file = slice_before(line, colon);
			frame->line = number;
		}
	}
}

static bool
is_page_size(Slice word)
{
	uint64 size;

	return slice_equal(word, SLICE("N/A")) ||
		   ((slice_chop(&word, SLICE("K")) || slice_chop(&word, SLICE("M")) ||
			 slice_chop(&word, SLICE("G"))) &&
			parse_unsigned(word, &size));
}

/* "from/to/P/-/-/0": whether it was predicted, in a transaction, and aborted. */
static bool
is_branch(Slice word)
{
	return slice_find(word, SLICE("/-/-/")) != NULL || slice_find(word, SLICE("/X/-/")) != NULL ||
		   slice_find(word, SLICE("/X/A/")) != NULL || slice_find(word, SLICE("/-/A/")) != NULL;
}

bool
perf_starts_trailer(Slice word)
{
	return slice_equal(word, SLICE("insn:")) || slice_equal(word, SLICE("ilen:")) ||
		   slice_equal(word, SLICE("IPC:")) || slice_equal(word, SLICE("ABI:1")) ||
		   slice_equal(word, SLICE("ABI:2")) || is_page_size(word) || is_branch(word);
}

Slice
perf_without_trailer(Slice text)
{
	Slice rest = text;
	Slice previous = slice_take_word(&rest);

	/* No other trailer ends so, and a symbol or a path may have any word in it. */
	if (slice_ends_with(text, SLICE(")")) && slice_find(text, SLICE(" IPC: ")) == NULL)
		return text;
	while (rest.len > 0)
	{
		Slice word = slice_take_word(&rest);
		const char *end = previous.data + previous.len;
		uint64 physical_address;

		if (perf_starts_trailer(word) ||
			(word.data + word.len - end == ADDRESS_COLUMNS && word.data - end > 1 &&
			 parse_hex(word, &physical_address)))
			return slice_before(text, end);
		previous = word;
	}
	return text;
}
