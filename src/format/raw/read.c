/*
 * read.c
 *	  Reading the header and the samples of raw text.
 *
 * The samples come before the locations that they refer to, so they are read
 * twice: once to check them, and once to build them.
 */
#include "postgres.h"

#include "format/raw/go_time.h"
#include "format/raw/labels.h"
#include "format/raw/raw.h"
#include "format/raw/symbols.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

typedef struct RawReader
{
	ProfileBuilder *builder;
	LineReader lines;
	RawLabels *labels;
	IdMap locations;
	uint32 comment_capacity;

	/* The sample on the current line */
	int64 values[MAX_SAMPLE_TYPES];
	uint64 *ids;
	uint32 nids;
	uint32 id_capacity;

	uint32 nmissing;
	uint64 first_missing;
} RawReader;

/* Moves to the next line; false if that is the title. */
static bool
next_line_before(RawReader *reader, const char *title)
{
	if (!lines_next(&reader->lines))
		report_bad_line(&reader->lines, psprintf("the text ends before \"%s\"", title));
	return !slice_equal(slice_trim(reader->lines.line), slice_from_cstring(title));
}

static void
add_comment(RawReader *reader, Slice comment)
{
	StringTable *comments = &reader->builder->profile.notes.comments;

	check_limit(comments->count + 1, MAX_COMMENTS, "comments");
	array_reserve(CurrentMemoryContext, comments->items, reader->comment_capacity,
				  comments->count + 1);
	comments->items[comments->count++] = comment;
}

static bool
skip_field_name(Slice *line, const char *name)
{
	if (!slice_skip(line, slice_from_cstring(name)))
		return false;
	slice_skip(line, SLICE(" "));
	return true;
}

/* False if the line is no field of the header. */
static bool
read_header_field(RawReader *reader, Slice line)
{
	Profile *profile = &reader->builder->profile;
	ProfileHeader *header = &profile->header;
	bool valid = true;

	if (skip_field_name(&line, "Comment:"))
		add_comment(reader, line);
	else if (skip_field_name(&line, "Doc:"))
		profile->notes.doc_url = line;
	else if (skip_field_name(&line, "PeriodType:"))
	{
		header->period_type.unit =
			slice_find(line, SLICE(" ")) != NULL ? slice_take_last_word(&line) : SLICE("");
		header->period_type.name = line;
	}
	else if (skip_field_name(&line, "Period:"))
		valid = parse_signed(line, &header->period);
	else if (skip_field_name(&line, "Time:"))
		valid = go_time_parse(line, &header->time_nanos);
	else if (skip_field_name(&line, "Duration:"))
	{
		/* Go cuts it to four characters, and a whole one ends in "s". */
		if (slice_ends_with(line, SLICE("s")))
			valid = go_duration_parse(line, &header->duration_nanos);
	}
	else
		return false;
	if (!valid)
		report_bad_line(&reader->lines, "its value is malformed");
	return true;
}

/* Before the first field there may be warnings, and after a comment more of its lines. */
static void
read_header(RawReader *reader)
{
	bool started = false;
	bool in_comment = false;

	while (next_line_before(reader, "Samples:"))
	{
		Slice line = slice_trim(reader->lines.line);

		if (read_header_field(reader, line))
		{
			started = true;
			in_comment = slice_starts_with(line, SLICE("Comment:"));
		}
		else if (in_comment)
			add_comment(reader, line);
		else if (started)
			report_bad_line(&reader->lines, "it is not a field of the header");
	}
}

/* A name may hold spaces, so a type runs to the end of the first word with a slash. */
static void
read_sample_types(RawReader *reader)
{
	Slice rest = slice_trim(reader->lines.line);

	while (rest.len > 0)
	{
		const char *start = rest.data;
		const char *slash = NULL;
		ValueType type;
		Slice word;

		while (slash == NULL && rest.len > 0)
		{
			word = slice_take_word(&rest);
			slash = slice_find_last(word, SLICE("/"));
		}
		if (slash == NULL)
			report_bad_line(&reader->lines, "it is not a list of sample types as name/unit");
		type = (ValueType){{start, slash - start}, slice_from(word, slash + 1)};
		if (slice_chop(&type.unit, SLICE("[dflt]")))
			reader->builder->profile.header.default_type = type.name;
		builder_add_sample_type(reader->builder, type);
	}
}

static void
parse_sample(RawReader *reader)
{
	Slice line = reader->lines.line;
	const char *colon = slice_find(line, SLICE(":"));
	int ntypes = reader->builder->profile.header.ntypes;
	int nvalues = 0;
	int64 value;

	if (colon == NULL)
		report_bad_line(&reader->lines, "it is not a sample");
	for (Slice values = slice_trim(slice_before(line, colon)); values.len > 0; nvalues++)
	{
		if (!parse_signed(slice_take_word(&values), &value))
			report_bad_line(&reader->lines, "it is not a sample, or a value is out of range");
		if (nvalues < ntypes)
			reader->values[nvalues] = value;
	}
	if (nvalues != ntypes)
		report_bad_line(
			&reader->lines,
			psprintf("the sample has %d values, but there are %d sample types", nvalues, ntypes));

	reader->nids = 0;
	for (Slice ids = slice_from(line, colon + 1); ids.len > 0; reader->nids++)
	{
		check_limit(reader->nids + 1, MAX_STACK_DEPTH, "frames in one stack");
		array_reserve(CurrentMemoryContext, reader->ids, reader->id_capacity, reader->nids + 1);
		if (!parse_unsigned(slice_take_word(&ids), &reader->ids[reader->nids]))
			report_bad_line(&reader->lines, "a location id is malformed");
	}
}

static uint32
find_location(RawReader *reader, uint64 id)
{
	uint32 location = id_map_find(&reader->locations, id);
	char name[sizeof("missing-function-18446744073709551615")];

	if (likely(location != NO_INDEX))
		return location;
	if (reader->nmissing++ == 0)
		reader->first_missing = id;
	snprintf(name, sizeof(name), "missing-function-" UINT64_FORMAT, id);
	location = builder_named_location(reader->builder, slice_from_cstring(name));
	id_map_add(&reader->locations, id, location);
	return location;
}

static void
build_sample(RawReader *reader)
{
	uint32 node = ROOT_NODE;

	parse_sample(reader);
	foreach_index_reverse(i, reader->nids)
		node = builder_push(reader->builder, node, find_location(reader, reader->ids[i]));
	builder_sample(reader->builder, node, raw_labels_read(reader->labels, &reader->lines),
				   reader->values);
}

StoredProfile *
raw_read(Slice text)
{
	RawReader reader = {.builder = builder_create(BUILDER_KEEP_SAMPLES),
						.lines = lines_over(text, "raw profile")};
	LineReader samples;
	bool has_types;

	reader.labels = raw_labels_create(reader.builder);
	read_header(&reader);
	has_types = next_line_before(&reader, "Locations");
	if (has_types)
		read_sample_types(&reader);

	samples = reader.lines;
	while (has_types && next_line_before(&reader, "Locations"))
	{
		parse_sample(&reader);
		raw_labels_learn(reader.labels, &reader.lines);
	}
	raw_read_symbols(reader.lines, reader.builder, &reader.locations);
	reader.lines = samples;
	while (has_types && next_line_before(&reader, "Locations"))
		build_sample(&reader);

	if (reader.nmissing > 0)
		ereport(WARNING, errcode(ERRCODE_WARNING),
				errmsg_plural("raw profile lacks %u location that its samples refer to",
							  "raw profile lacks %u locations that its samples refer to",
							  reader.nmissing, reader.nmissing),
				errdetail("Such frames get names like missing-function-%llu.",
						  (unsigned long long) reader.first_missing));
	return builder_finish(reader.builder);
}

/* Warnings may come before the line that tells. */
static bool
is_raw(const Glimpse *glimpse)
{
	LineReader lines = lines_over(glimpse->is_text ? glimpse->file : SLICE(""), NULL);

	for (int seen = 0; seen < MAX_SNIFFED_LINES && lines_next(&lines); seen++)
		if (slice_starts_with(slice_trim(lines.line), SLICE("PeriodType:")) ||
			slice_equal(slice_trim(lines.line), SLICE("Samples:")))
			return true;
	return false;
}

static void
import_raw(Slice file, Imported *imported)
{
	imported_add(imported, raw_read(file), NULL, 0);
}

const Format raw_format = {"raw", is_raw, import_raw,
						   "It looks like the output of go tool pprof -raw. Use pprof_from_raw."};
