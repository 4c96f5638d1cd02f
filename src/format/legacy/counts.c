/*
 * counts.c
 *	  Reading profiles that count goroutines, threads or waits.
 *
 *		goroutine profile: total 3			--- mutex:
 *		3 @ 0x4011 0x4022					cycles/second=2000000000
 *											sampling period=10
 *											5000 2 @ 0x4011 0x4022
 */
#include "postgres.h"

#include "common/int.h"
#include "format/legacy/counts.h"
#include "format/legacy/records.h"

StoredProfile *
legacy_read_counts(Slice text)
{
	RecordReader *reader = records_begin(text, "legacy count profile");
	ProfileHeader *header = &reader->builder->profile.header;
	Slice line = reader->lines.line;
	const char *name_end = slice_find(line, SLICE(COUNT_HEADER));
	Slice rest = name_end != NULL ? slice_from(line, name_end) : SLICE("");
	int64 total;
	double found = 0;

	if (!take_pattern(&rest, COUNT_HEADER "#", &total) || rest.len > 0)
		report_bad_line(&reader->lines, "the header does not end in a total");
	check_limit(name_end - line.data, MAX_STRING_BYTES, "bytes in one string");
	header->period_type = (ValueType){slice_before(line, name_end), SLICE("count")};
	header->period = 1;
	builder_add_sample_type(reader->builder, header->period_type);

	while (records_next(reader))
	{
		int64 count;

		line = reader->lines.line;
		if (!take_pattern(&line, "# @", &count))
			report_bad_line(&reader->lines, "it is not of the form 1 @ 0x1f");
		records_add_sample(reader, records_read_stack(reader, line), &count);
		found += (double) count;
	}
	records_check_total(reader, found, total);
	return builder_finish(reader->builder);
}

/* In the order of the text. */
enum
{
	CYCLES,
	CONTENTIONS,
	NWAIT_NUMBERS
};

/* Gives the addresses. */
static Slice
read_wait(const RecordReader *reader, int64 *numbers)
{
	Slice line = reader->lines.line;

	if (!take_pattern(&line, "# # @", numbers))
		report_bad_line(&reader->lines, "it is not of the form 1000 1 @ 0x1f");
	return line;
}

static bool
is_setting(Slice line, const char *pattern, int64 *value)
{
	return take_pattern(&line, pattern, value) && line.len == 0;
}

/* Gives the cycles in a second, and stops before the first record. */
static int64
read_settings(RecordReader *reader)
{
	ProfileHeader *header = &reader->builder->profile.header;
	int64 frequency = 0;

	for (RecordReader ahead = *reader;
		 records_next(&ahead) && slice_find(ahead.lines.line, SLICE("=")) != NULL; *reader = ahead)
	{
		Slice line = ahead.lines.line;
		int64 value;

		if (is_setting(line, "cycles/second = #", &value))
			frequency = value;
		else if (is_setting(line, "sampling period = #", &value))
			header->period = value;
		else if (is_setting(line, "ms since reset = #", &value))
		{
			if (pg_mul_s64_overflow(value, 1000000, &header->duration_nanos))
				report_bad_line(&ahead.lines, "the duration is out of range");
		}
		else if (take_pattern(&line, "format = java", NULL))
			report_bad_line(&ahead.lines,
							"Java's variant is not read; convert it with go tool pprof -proto");
		else if (!is_setting(line, "discarded samples = #", &value))
			report_bad_line(&ahead.lines, "it is no known setting with a number");
	}
	if (frequency == 0)
		report_bad_line(&reader->lines, "the header does not give cycles/second");
	return frequency;
}

/*
 * Go once wrote what it had sampled.  It now multiplies by the period as it
 * samples, under the same header, and then every number is a multiple of it.
 */
static bool
is_unsampled_already(RecordReader ahead, int64 period)
{
	while (records_next(&ahead))
	{
		int64 numbers[NWAIT_NUMBERS];

		read_wait(&ahead, numbers);
		if (numbers[CYCLES] % period != 0 || numbers[CONTENTIONS] % period != 0)
			return false;
	}
	return true;
}

StoredProfile *
legacy_read_contention(Slice text)
{
	RecordReader *reader = records_begin(text, "legacy contention profile");
	ProfileHeader *header = &reader->builder->profile.header;
	bool is_from_go = slice_ends_with(reader->lines.line, SLICE(":"));
	double gigahertz;
	int64 factor;

	header->period_type = (ValueType){SLICE("contentions"), SLICE("count")};
	header->period = 1;
	builder_add_sample_type(reader->builder, header->period_type);
	builder_add_sample_type(reader->builder, (ValueType){SLICE("delay"), SLICE("nanoseconds")});
	gigahertz = (double) read_settings(reader) / 1e9;
	factor = Max(header->period, 1);
	if (is_from_go && is_unsampled_already(*reader, factor))
		factor = 1;

	while (records_next(reader))
	{
		int64 numbers[NWAIT_NUMBERS];
		Slice addresses = read_wait(reader, numbers);
		int64 values[2];

		if (pg_mul_s64_overflow(numbers[CONTENTIONS], factor, &values[0]))
			report_bad_line(&reader->lines, "a value is out of range once it is unsampled");
		values[1] =
			records_whole_number(reader, (double) numbers[CYCLES] * (double) factor / gigahertz);
		records_add_sample(reader, records_read_stack(reader, addresses), values);
	}
	return builder_finish(reader->builder);
}
