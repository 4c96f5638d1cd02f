/*
 * row.c
 *	  Feeding OTLP's samples to a builder, with the entries that they use.
 */
#include "postgres.h"

#include "common/int.h"
#include "format/jfr/class_names.h"
#include "format/otlp/attributes.h"
#include "format/otlp/row.h"
#include "utils/builtins.h"

#define BUILD_ID_ATTRIBUTE SLICE("process.executable.build_id.gnu")

struct OtlpRow
{
	Request *request;
	ProfileBuilder *builder;
	int64 scale;
	bool is_java;

	/* What the memos of attributes and links point into. */
	Label *labels;
	uint32 nlabels;
	uint32 label_capacity;

	/* Of the stack and of the location that are being read. */
	uint32 *frames;
	Line *lines;
	uint32 frame_capacity;
	uint32 line_capacity;
};

OtlpRow *
otlp_row_begin(Request *request, const ProfileHeader *header, int64 scale, bool is_java)
{
	OtlpRow *row = palloc(sizeof(OtlpRow));
	ProfileHeader *own;

	*row = (OtlpRow){request, builder_create(BUILDER_SUM_SAMPLES), scale, is_java};
	own = &row->builder->profile.header;
	*own = *header;
	own->ntypes = 0;
	builder_add_sample_type(row->builder, header->types[0]);
	request->stamp++;
	return row;
}

static Slice
build_id_of(Request *request, const Message *mapping)
{
	FieldWalk walk = walk_field(mapping, MAPPING_ATTRIBUTES);
	uint64 index;

	while (walk_next_number(&walk, WIRE_VARINT, &index))
	{
		Attribute attribute = attribute_at(request, mapping, index);

		request_spend(request, ITEM_BYTES);
		if (slice_equal(attribute.key, BUILD_ID_ATTRIBUTE))
			return attribute.text;
	}
	return SLICE("");
}

/* NO_INDEX for one that says nothing. */
static uint32
use_mapping(OtlpRow *row, const Message *user, uint64 index)
{
	Request *request = row->request;
	Memo *memo;

	if (!request_recall(request, user, TABLE_MAPPINGS, index, &memo))
	{
		Message entry = request_entry(request, user, TABLE_MAPPINGS, index);
		Mapping mapping = {
			.start = message_number(&entry, MAPPING_START, WIRE_VARINT),
			.limit = message_number(&entry, MAPPING_LIMIT, WIRE_VARINT),
			.offset = message_number(&entry, MAPPING_OFFSET, WIRE_VARINT),
			.file = request_string_field(request, &entry, MAPPING_FILE),
			.build_id = build_id_of(request, &entry),
			.flags = MAPPING_HAS_FUNCTIONS,
		};
		bool is_empty = (mapping.start | mapping.limit | mapping.offset) == 0 &&
						mapping.file.len + mapping.build_id.len == 0;

		memo->index = is_empty ? NO_INDEX : builder_add_mapping(row->builder, &mapping);
	}
	return memo->index;
}

/* go tool pprof looks for names only in a mapping that does not claim to have them. */
static void
note_unnamed_location(OtlpRow *row, uint32 index)
{
	Mapping mapping = builder_profile(row->builder)->mappings[index];

	if (mapping.flags == 0)
		return;
	mapping.flags = 0;
	builder_replace_mapping(row->builder, index, &mapping);
}

/* NO_INDEX for one that says nothing. */
static uint32
use_function(OtlpRow *row, const Message *user, uint64 index)
{
	Request *request = row->request;
	ProfileBuilder *builder = row->builder;
	Memo *memo;

	if (!request_recall(request, user, TABLE_FUNCTIONS, index, &memo))
	{
		Message entry = request_entry(request, user, TABLE_FUNCTIONS, index);
		Function function = {.start_line =
								 message_number(&entry, FUNCTION_START_LINE, WIRE_VARINT)};
		Slice name = request_string_field(request, &entry, FUNCTION_NAME);

		function.name = builder_name(builder, row->is_java ? jfr_steady_method_name(name) : name);
		function.system_name =
			builder_name(builder, request_string_field(request, &entry, FUNCTION_SYSTEM_NAME));
		function.file = builder_file(builder, request_string_field(request, &entry, FUNCTION_FILE));
		memo->index = (function.name | function.system_name | function.file) == 0
						  ? NO_INDEX
						  : builder_function(builder, &function);
	}
	return memo->index;
}

/* Fills row->lines, outermost first, and returns how many there are. */
static uint32
read_lines(OtlpRow *row, const Message *location)
{
	FieldWalk walk = walk_field(location, LOCATION_LINES);
	Message line;
	uint32 count = 0;

	while (walk_next_message(&walk, "lines", &line))
	{
		uint32 function =
			use_function(row, &line, message_number(&line, LINE_FUNCTION, WIRE_VARINT));

		check_limit(walk.count, MAX_STACK_DEPTH, "frames in one stack");
		request_spend(row->request, ITEM_BYTES);
		if (function == NO_INDEX)
			continue;
		array_reserve(CurrentMemoryContext, row->lines, row->line_capacity, count + 1);
		row->lines[count++] = (Line){function, message_number(&line, LINE_LINE, WIRE_VARINT),
									 message_number(&line, LINE_COLUMN, WIRE_VARINT)};
	}
	for (uint32 i = 0; i < count / 2; i++)
	{
		Line inner = row->lines[i];

		row->lines[i] = row->lines[count - 1 - i];
		row->lines[count - 1 - i] = inner;
	}
	return count;
}

static uint32
use_location(OtlpRow *row, const Message *user, uint64 index)
{
	Memo *memo;

	if (!request_recall(row->request, user, TABLE_LOCATIONS, index, &memo))
	{
		Message entry = request_entry(row->request, user, TABLE_LOCATIONS, index);
		Location location = {.address = message_number(&entry, LOCATION_ADDRESS, WIRE_VARINT)};

		location.mapping =
			use_mapping(row, &entry, message_number(&entry, LOCATION_MAPPING, WIRE_VARINT));
		location.nlines = read_lines(row, &entry);
		if (location.nlines == 0 && location.mapping != NO_INDEX)
			note_unnamed_location(row, location.mapping);
		memo->index = builder_location(row->builder, &location, row->lines);
	}
	return memo->index;
}

static uint32
use_stack(OtlpRow *row, const Message *user, uint64 index)
{
	Memo *memo;

	if (!request_recall(row->request, user, TABLE_STACKS, index, &memo))
	{
		Message entry = request_entry(row->request, user, TABLE_STACKS, index);
		FieldWalk walk = walk_field(&entry, STACK_LOCATIONS);
		uint32 depth = 0;
		uint64 location;

		while (walk_next_number(&walk, WIRE_VARINT, &location))
		{
			check_limit(depth + 1, MAX_STACK_DEPTH, "frames in one stack");
			request_spend(row->request, ITEM_BYTES);
			array_reserve(CurrentMemoryContext, row->frames, row->frame_capacity, depth + 1);
			row->frames[depth++] = use_location(row, &entry, location);
		}
		memo->index = ROOT_NODE;
		foreach_index_reverse(i, depth)
			memo->index = builder_push(row->builder, memo->index, row->frames[i]);
	}
	return memo->index;
}

/* A label with no key stands for none. */
static uint32
keep_label(OtlpRow *row, Label label)
{
	array_reserve(CurrentMemoryContext, row->labels, row->label_capacity, row->nlabels + 1);
	row->labels[row->nlabels] = label;
	return row->nlabels++;
}

static Label
use_attribute(OtlpRow *row, const Message *user, uint64 index)
{
	Memo *memo;

	if (!request_recall(row->request, user, TABLE_ATTRIBUTES, index, &memo))
	{
		Attribute attribute = attribute_at(row->request, user, index);
		Label label = {0};

		if (attribute.is_integer && attribute.unit.len > 0)
			label = builder_number_label(row->builder, attribute.key, attribute.integer,
										 attribute.unit);
		else if (attribute.text.len > 0 && !slice_equal(attribute.key, SERVICE_ATTRIBUTE))
			label = builder_text_label(row->builder, attribute.key, attribute.text);
		memo->index = keep_label(row, label);
	}
	return row->labels[memo->index];
}

/* An id of zeros is none. */
static Label
id_label(OtlpRow *row, const Message *link, int number, const char *key, size_t size)
{
	static const char zeros[TRACE_ID_BYTES] = {0};
	Slice id = message_bytes(link, number);
	char hex[2 * TRACE_ID_BYTES];

	if (id.len != 0 && id.len != size)
		report_bad_message(link, psprintf("has a %s of %zu bytes, not %zu", key, id.len, size));
	if (slice_equal(id, (Slice){zeros, id.len}))
		return (Label){0};
	return builder_text_label(row->builder, slice_from_cstring(key),
							  (Slice){hex, hex_encode(id.data, id.len, hex)});
}

/* The first of its two labels. */
static const Label *
use_link(OtlpRow *row, const Message *user, uint64 index)
{
	Memo *memo;

	if (!request_recall(row->request, user, TABLE_LINKS, index, &memo))
	{
		Message link = request_entry(row->request, user, TABLE_LINKS, index);

		memo->index = keep_label(row, id_label(row, &link, LINK_SPAN_ID, "span_id", SPAN_ID_BYTES));
		keep_label(row, id_label(row, &link, LINK_TRACE_ID, "trace_id", TRACE_ID_BYTES));
	}
	return &row->labels[memo->index];
}

/* Keys are meant to be unique, and the first wins.  Returns the new count. */
static uint32
add_label(OtlpRow *row, Label *labels, uint32 count, Label label)
{
	request_spend(row->request, ITEM_BYTES);
	if (label.key == 0)
		return count;
	for (uint32 i = 0; i < count; i++)
		if (labels[i].key == label.key)
			return count;
	labels[count] = label;
	return count + 1;
}

static uint32
read_labels(OtlpRow *row, const Message *sample)
{
	FieldWalk walk = walk_field(sample, row->request->layout.attributes);
	uint64 link = message_number(sample, row->request->layout.link, WIRE_VARINT);
	Label labels[MAX_ATTRIBUTES + 2];
	uint32 count = 0;
	uint64 index;

	if (link != 0)
	{
		const Label *ids = use_link(row, sample, link);

		count = add_label(row, labels, count, ids[0]);
		count = add_label(row, labels, count, ids[1]);
	}
	for (uint32 seen = 1; walk_next_number(&walk, WIRE_VARINT, &index); seen++)
	{
		check_limit(seen, MAX_ATTRIBUTES, "attributes in one OTLP message");
		count = add_label(row, labels, count, use_attribute(row, sample, index));
	}
	return builder_label_set(row->builder, labels, count);
}

/* The values are observations of one type.  Without any, each timestamp counts 1. */
static int64
read_value(const OtlpRow *row, const Message *sample)
{
	FieldWalk walk = walk_field(sample, row->request->layout.values);
	uint32 timestamps = message_count_numbers(sample, SAMPLE_TIMESTAMPS, WIRE_FIXED64);
	bool has_values = false;
	int128 sum = 0;
	uint64 value;
	int64 scaled;

	for (; walk_next_number(&walk, WIRE_VARINT, &value); has_values = true)
		sum += (int64) value;
	if (!has_values && timestamps == 0)
		report_bad_message(sample, "has neither values nor timestamps");
	if (!has_values)
		sum = timestamps;
	if (sum != (int64) sum || pg_mul_s64_overflow((int64) sum, row->scale, &scaled))
		ereport(
			ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
			errmsg("invalid %s: the value of %s is out of range", OTLP_NAME, message_path(sample)));
	return scaled;
}

void
otlp_row_add_sample(OtlpRow *row, const Message *sample)
{
	uint32 node = use_stack(row, sample, message_number(sample, SAMPLE_STACK, WIRE_VARINT));
	uint32 label_set = read_labels(row, sample);
	int64 value = read_value(row, sample);

	builder_sample(row->builder, node, label_set, &value);
}

StoredProfile *
otlp_row_finish(OtlpRow *row)
{
	return builder_finish(row->builder);
}
