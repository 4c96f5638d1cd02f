/*
 * scan.c
 *	  Telling what each line of perf script is.
 */
#include "postgres.h"

#include "core/text.h"
#include "format/perf/scan.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

/* What the headers with one mark have shown. */
typedef struct Evidence
{
	int64 with_id;
	int64 without_id;
	bool lacks_period;
	LineReader first_without_id;
	LineReader first_doubtful; /* its number is 0 if there is none */
} Evidence;

static bool
is_record(Slice line)
{
	return slice_starts_with(line, SLICE("PERF_RECORD_")) ||
		   slice_find(line, SLICE(" PERF_RECORD_")) != NULL;
}

/* The field srccode, "|12  i++;", or a trailer. */
static bool
is_annotation(Slice line)
{
	if (line.data[0] == '|')
		return line.len > 1 && is_digit(line.data[1]);
	return (slice_skip(&line, SLICE(" ")) || slice_skip(&line, SLICE("\t "))) &&
		   !is_blank(line.data[0]) && perf_starts_trailer(slice_take_word(&line));
}

/* The field phys_addr, after a call chain: an address with no tab before it. */
static bool
is_physical_address(Slice line)
{
	Slice word;
	uint64 address;

	if (line.data[0] == '\t' || line.len < ADDRESS_COLUMNS)
		return false;
	word = slice_trim(perf_without_trailer(line));
	return word.data + word.len - line.data == ADDRESS_COLUMNS && parse_hex(word, &address);
}

static bool
is_chain_frame(Slice line, PerfFrame *frame)
{
	return (is_blank(line.data[0]) || perf_is_whole_frame(line)) && perf_parse_frame(line, frame);
}

static bool
precedes_frame(LineReader lines)
{
	PerfFrame frame;

	return lines_next(&lines) && is_chain_frame(lines.line, &frame);
}

/* A command may start with "#", as a comment does. */
static bool
parse_header_line(const LineReader *lines, HeaderLayout layout, PerfHeader *header)
{
	Slice line = lines->line;

	if (line.data[0] == '\t' || !perf_parse_header(line, layout, header))
		return false;
	if (line.data[0] != '#')
		return true;
	if (line.len == 1 || is_blank(line.data[1]))
		return header->mark == MARK_TIME && precedes_frame(*lines);
	return header->mark == MARK_TIME || precedes_frame(*lines);
}

/* The best reading of a line by itself. */
static bool
guess_header(const LineReader *lines, PerfHeader *header)
{
	PerfHeader without_id;

	if (!parse_header_line(lines, (HeaderLayout){.has_id = true}, header))
		header->mark = MARK_NONE;
	if (header->mark < MARK_TIME && parse_header_line(lines, (HeaderLayout){0}, &without_id) &&
		without_id.mark > header->mark)
		*header = without_id;
	return header->mark > MARK_PLACE ||
		   (header->mark == MARK_PLACE && (header->frame.len > 0 || precedes_frame(*lines)));
}

static void
add_evidence(Evidence *evidence, const LineReader *lines, const PerfHeader *header)
{
	if (header->tid.len > 0)
		evidence->with_id++;
	else if (evidence->without_id++ == 0)
		evidence->first_without_id = *lines;
	evidence->lacks_period |= !header->has_period && !perf_is_tracepoint(header->event);
	if (header->is_period_doubtful && evidence->first_doubtful.number == 0)
		evidence->first_doubtful = *lines;
}

static void
warn_of_doubt(const LineReader *lines, const char *reading)
{
	ereport(WARNING,
			errmsg("perf script output is ambiguous at line %lld: %s", (long long) lines->number,
				   reading),
			errdetail("The line is \"%s\".", text_for_message(lines->line)),
			errhint("Run perf script with -F +pid,+tid,+time."));
}

PerfScan
perf_scan_begin(Slice text)
{
	PerfScan scan = {.lines = lines_over(text, "perf script output")};
	Evidence by_mark[MARK_TIME + 1] = {0};
	const Evidence *evidence;
	bool is_padded = false;

	for (LineReader lines = scan.lines; lines_next(&lines);)
	{
		PerfHeader header;

		if (lines.line.data[0] == '\t')
			is_padded = is_padded || perf_is_aligned_frame(lines.line);
		else if (!is_record(lines.line) && !is_annotation(lines.line) &&
				 guess_header(&lines, &header))
		{
			add_evidence(&by_mark[header.mark], &lines, &header);
			scan.mark = Max(scan.mark, header.mark);
			is_padded |= header.frame.len > 0 && lines.line.data[0] == ' ';
		}
	}

	evidence = &by_mark[scan.mark];
	scan.layout.has_id = evidence->without_id == 0;
	scan.layout.has_wide_periods = is_padded || evidence->lacks_period;
	if (!scan.layout.has_id && evidence->with_id > evidence->without_id)
		warn_of_doubt(
			&evidence->first_without_id,
			"it has no thread id, so those of other lines are read as part of the command");
	if (!scan.layout.has_wide_periods && evidence->first_doubtful.number > 0)
		warn_of_doubt(&evidence->first_doubtful,
					  "a number that is read as the period may be the thread id");
	return scan;
}

/* Events may differ in their fields, so with an id a header can do without the others' time. */
static bool
is_header(const PerfScan *scan, PerfHeader *header)
{
	return scan->mark != MARK_NONE && parse_header_line(&scan->lines, scan->layout, header) &&
		   (header->mark >= scan->mark ||
			(header->mark == MARK_EVENT && header->command.len > 0 && header->tid.len > 0));
}

/* PERF_END stands for a line to pass over. */
static PerfLine
classify_line(PerfScan *scan, bool follows_blank_line)
{
	Slice line = scan->lines.line;
	PerfHeader header;

	if (is_record(line))
		return PERF_RECORD;
	if ((scan->has_sample && is_annotation(line)) ||
		(scan->last == PERF_RECORD && slice_starts_with(line, SLICE("\t\t["))) ||
		((scan->last == PERF_FRAME || scan->last == PERF_SOURCE) && !follows_blank_line &&
		 is_physical_address(line)))
		return PERF_END;
	if (is_header(scan, &header))
	{
		/* The field metric repeats the start of its sample's header. */
		if (slice_equal(header.event, SLICE("metric")))
			return PERF_END;
		scan->header = header;
		return PERF_HEADER;
	}
	if (line.data[0] == '#')
		return PERF_END;

	if ((scan->has_sample || scan->mark == MARK_NONE) && is_chain_frame(line, &scan->frame))
	{
		scan->frame.is_in_chain = true;

		/* Where there are no headers, only a blank line parts two call chains. */
		scan->is_frame_due = scan->mark == MARK_NONE && (follows_blank_line || !scan->has_sample);
		if (!scan->is_frame_due)
			return PERF_FRAME;
		scan->header = (PerfHeader){
			.command = SLICE(""), .pid = SLICE(""), .tid = SLICE(""), .event = SLICE("samples")};
		return PERF_HEADER;
	}
	if (!scan->has_sample || !is_blank(line.data[0]))
		report_bad_line(&scan->lines, "it is not a sample's command, thread id, time and event");
	if (!perf_is_source_line(line))
		report_bad_line(&scan->lines, "it is not a frame's address, symbol and binary");
	return PERF_SOURCE;
}

PerfLine
perf_scan_next(PerfScan *scan)
{
	if (scan->is_frame_due)
	{
		scan->is_frame_due = false;
		return scan->last = PERF_FRAME;
	}
	for (int64 previous = scan->lines.number; lines_next(&scan->lines);
		 previous = scan->lines.number)
	{
		PerfLine kind = classify_line(scan, scan->lines.number > previous + 1);

		scan->has_sample |= kind == PERF_HEADER;
		if (kind != PERF_END)
			return scan->last = kind;
	}
	if (!scan->has_sample)
		report_bad_line(&scan->lines, "the text ends with no sample");
	return PERF_END;
}

static bool
ends_in_count(Slice line)
{
	int64 count;

	return parse_decimal(slice_take_last_word(&line), 0, &count) != DECIMAL_MALFORMED;
}

static bool
is_sure_frame(Slice line)
{
	PerfFrame frame;

	return perf_is_aligned_frame(line) ||
		   (is_chain_frame(line, &frame) && frame.symbol.len > 0 && !ends_in_count(line));
}

/* A header with few fields may also be a folded stack, or prose. */
bool
perf_scan_recognizes(Slice text)
{
	LineReader lines = lines_over(text, NULL);
	PerfHeader header;
	bool has_header;

	do
	{
		if (!lines_next(&lines))
			return false;
		has_header = guess_header(&lines, &header);
	} while (!has_header && slice_starts_with(slice_trim(lines.line), SLICE("#")));

	if (has_header && header.mark >= MARK_EVENT && header.command.len > 0 && header.tid.len > 0 &&
		lines.line.data[0] != '#')
		return true;
	if (!ends_in_count(lines.line) &&
		(is_record(lines.line) || (has_header && header.mark == MARK_TIME)))
		return true;
	if (!has_header)
		return is_blank(lines.line.data[0]) && is_sure_frame(lines.line);
	if (header.frame.len > 0 && !ends_in_count(lines.line))
		return lines.line.len > ADDRESS_COLUMNS;
	return lines_next(&lines) && is_sure_frame(lines.line);
}
