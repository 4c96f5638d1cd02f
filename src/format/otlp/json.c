/*
 * json.c
 *	  Rewriting OTLP's JSON as protobuf, so that one reader serves both.
 */
#include "postgres.h"

#include "common/base64.h"
#include "core/profile_limits.h"
#include "format/otlp/fields.h"
#include "format/otlp/json.h"
#include "format/otlp/message.h"
#include "format/text/numbers.h"
#include "utils/memutils.h"

/* A length is filled in afterwards, as a varint padded to what MAX_FILE_BYTES takes. */
#define LENGTH_BYTES 4

typedef enum Kind
{
	KIND_MESSAGE,
	KIND_STRING,
	KIND_SIGNED,
	KIND_UNSIGNED,
	KIND_TIME,
	KIND_TRACE_ID,
	KIND_SPAN_ID,
	KIND_OLD /* only 1.7 and earlier have it */
} Kind;

/* A message is a list of these, which ends with no name.  None contains itself. */
typedef struct JsonField
{
	const char *name;
	int number;
	Kind kind;
	bool is_repeated;
	const struct JsonField *message;
} JsonField;

#define ONE(name, number, kind) \
	{ \
		name, number, kind, false, NULL \
	}
#define MANY(name, number, kind) \
	{ \
		name, number, kind, true, NULL \
	}
#define MESSAGE(name, number, fields) \
	{ \
		name, number, KIND_MESSAGE, false, fields \
	}
#define MESSAGES(name, number, fields) \
	{ \
		name, number, KIND_MESSAGE, true, fields \
	}
#define OLD(name) \
	{ \
		name, 0, KIND_OLD, false, NULL \
	}

static const JsonField element_fields[] = {
	ONE("string_value", ANY_VALUE_STRING, KIND_STRING),
	ONE("string_value_strindex", ANY_VALUE_STRING_INDEX, KIND_SIGNED),
	ONE("int_value", ANY_VALUE_INT, KIND_SIGNED),
	{0},
};
static const JsonField array_fields[] = {MESSAGES("values", ARRAY_VALUES, element_fields), {0}};
static const JsonField value_fields[] = {
	ONE("string_value", ANY_VALUE_STRING, KIND_STRING),
	ONE("string_value_strindex", ANY_VALUE_STRING_INDEX, KIND_SIGNED),
	ONE("int_value", ANY_VALUE_INT, KIND_SIGNED),
	MESSAGE("array_value", ANY_VALUE_ARRAY, array_fields),
	{0},
};
static const JsonField key_value_fields[] = {
	ONE("key", KEY_VALUE_KEY, KIND_STRING),
	ONE("key_strindex", KEY_VALUE_KEY_INDEX, KIND_SIGNED),
	MESSAGE("value", KEY_VALUE_VALUE, value_fields),
	{0},
};
static const JsonField attribute_fields[] = {
	ONE("key_strindex", ATTRIBUTE_KEY, KIND_SIGNED),
	MESSAGE("value", ATTRIBUTE_VALUE, value_fields),
	ONE("unit_strindex", ATTRIBUTE_UNIT, KIND_SIGNED),
	OLD("key"),
	{0},
};
static const JsonField mapping_fields[] = {
	ONE("memory_start", MAPPING_START, KIND_UNSIGNED),
	ONE("memory_limit", MAPPING_LIMIT, KIND_UNSIGNED),
	ONE("file_offset", MAPPING_OFFSET, KIND_UNSIGNED),
	ONE("filename_strindex", MAPPING_FILE, KIND_SIGNED),
	MANY("attribute_indices", MAPPING_ATTRIBUTES, KIND_SIGNED),
	{0},
};
static const JsonField line_fields[] = {
	ONE("function_index", LINE_FUNCTION, KIND_SIGNED),
	ONE("line", LINE_LINE, KIND_SIGNED),
	ONE("column", LINE_COLUMN, KIND_SIGNED),
	{0},
};
static const JsonField location_fields[] = {
	ONE("mapping_index", LOCATION_MAPPING, KIND_SIGNED),
	ONE("address", LOCATION_ADDRESS, KIND_UNSIGNED),
	MESSAGES("lines", LOCATION_LINES, line_fields),
	MESSAGES("line", LOCATION_LINES, line_fields), /* 1.8 */
	{0},
};
static const JsonField function_fields[] = {
	ONE("name_strindex", FUNCTION_NAME, KIND_SIGNED),
	ONE("system_name_strindex", FUNCTION_SYSTEM_NAME, KIND_SIGNED),
	ONE("filename_strindex", FUNCTION_FILE, KIND_SIGNED),
	ONE("start_line", FUNCTION_START_LINE, KIND_SIGNED),
	{0},
};
static const JsonField link_fields[] = {
	ONE("trace_id", LINK_TRACE_ID, KIND_TRACE_ID),
	ONE("span_id", LINK_SPAN_ID, KIND_SPAN_ID),
	{0},
};
static const JsonField stack_fields[] = {
	MANY("location_indices", STACK_LOCATIONS, KIND_SIGNED),
	{0},
};
static const JsonField dictionary_fields[] = {
	MESSAGES("mapping_table", TABLE_MAPPINGS, mapping_fields),
	MESSAGES("location_table", TABLE_LOCATIONS, location_fields),
	MESSAGES("function_table", TABLE_FUNCTIONS, function_fields),
	MESSAGES("link_table", TABLE_LINKS, link_fields),
	MANY("string_table", TABLE_STRINGS, KIND_STRING),
	MESSAGES("attribute_table", TABLE_ATTRIBUTES, attribute_fields),
	MESSAGES("stack_table", TABLE_STACKS, stack_fields),
	{0},
};
static const JsonField value_type_fields[] = {
	ONE("type_strindex", VALUE_TYPE_TYPE, KIND_SIGNED),
	ONE("unit_strindex", VALUE_TYPE_UNIT, KIND_SIGNED),
	{0},
};
static const JsonField sample_fields[] = {
	ONE("stack_index", SAMPLE_STACK, KIND_SIGNED),
	MANY("attribute_indices", SAMPLE_ATTRIBUTES, KIND_SIGNED),
	ONE("link_index", SAMPLE_LINK, KIND_SIGNED),
	MANY("values", SAMPLE_VALUES, KIND_SIGNED),
	MANY("timestamps_unix_nano", SAMPLE_TIMESTAMPS, KIND_TIME),
	OLD("locations_start_index"),
	OLD("locations_length"),
	OLD("value"),
	{0},
};
static const JsonField profile_fields[] = {
	MESSAGE("sample_type", PROFILE_SAMPLE_TYPE, value_type_fields),
	MESSAGES("samples", PROFILE_SAMPLES, sample_fields),
	MESSAGES("sample", PROFILE_SAMPLES, sample_fields), /* 1.8 */
	ONE("time_unix_nano", PROFILE_TIME, KIND_TIME),
	ONE("duration_nano", PROFILE_DURATION, KIND_UNSIGNED),
	MESSAGE("period_type", PROFILE_PERIOD_TYPE, value_type_fields),
	ONE("period", PROFILE_PERIOD, KIND_SIGNED),
	OLD("location_indices"),
	OLD("time_nanos"),
	OLD("duration_nanos"),
	OLD("profile"),
	{0},
};
static const JsonField scope_fields[] = {
	MESSAGES("attributes", SCOPE_ATTRIBUTES, key_value_fields),
	{0},
};
static const JsonField scope_profiles_fields[] = {
	MESSAGE("scope", SCOPE_PROFILES_SCOPE, scope_fields),
	MESSAGES("profiles", SCOPE_PROFILES_PROFILES, profile_fields),
	{0},
};
static const JsonField resource_fields[] = {
	MESSAGES("attributes", RESOURCE_ATTRIBUTES, key_value_fields),
	{0},
};
static const JsonField resource_profiles_fields[] = {
	MESSAGE("resource", RESOURCE_PROFILES_RESOURCE, resource_fields),
	MESSAGES("scope_profiles", RESOURCE_PROFILES_SCOPE_PROFILES, scope_profiles_fields),
	{0},
};
static const JsonField request_fields[] = {
	MESSAGES("resource_profiles", REQUEST_RESOURCE_PROFILES, resource_profiles_fields),
	MESSAGE("dictionary", REQUEST_DICTIONARY, dictionary_fields),
	{0},
};

typedef struct Rewriter
{
	JsonReader *reader;
	StringInfoData protobuf;
	MemoryContext scratch; /* for strings that had escapes */
} Rewriter;

static void rewrite_message(Rewriter *rewriter, const JsonField *fields);

/* Whether the key is this name, as it is or in lowerCamelCase. */
static bool
spells_name(Slice key, const char *name)
{
	size_t i = 0;

	for (; *name != '\0' && i < key.len; name++, i++)
		if (key.data[i] != *name && (*name != '_' || key.data[i] != *++name - 'a' + 'A'))
			return false;
	return *name == '\0' && i == key.len;
}

static const JsonField *
find_field(const JsonField *fields, Slice key)
{
	while (fields->name != NULL && !spells_name(key, fields->name))
		fields++;
	return fields->name != NULL ? fields : NULL;
}

static void
put_tag(Rewriter *rewriter, const JsonField *field, WireType type)
{
	put_varint(&rewriter->protobuf, field->number << 3 | type);
}

static void
put_text(Rewriter *rewriter, const JsonField *field, Slice text)
{
	put_tag(rewriter, field, WIRE_BYTES);
	put_string(&rewriter->protobuf, text);
}

static uint64
read_integer(JsonReader *reader, const JsonField *field)
{
	Slice digits = json_read_scalar(reader);
	uint64 magnitude;
	int64 value;

	if (field->kind != KIND_SIGNED && parse_unsigned(digits, &magnitude))
		return magnitude;
	if (parse_decimal(digits, 0, &value) != DECIMAL_EXACT ||
		(value < 0 && field->kind != KIND_SIGNED))
		report_bad_json(reader, psprintf("%s is not an integer in range", field->name));
	return value;
}

static bool
decode_hex(Slice text, char *bytes)
{
	for (size_t i = 0; i < text.len / 2; i++)
	{
		uint64 byte;

		if (!parse_hex((Slice){text.data + 2 * i, 2}, &byte))
			return false;
		bytes[i] = (char) byte;
	}
	return true;
}

/* OTLP asks for hex, but protobuf's own JSON writers give base64.  The length tells which. */
static void
rewrite_id(Rewriter *rewriter, const JsonField *field, int size)
{
	Slice text = json_read_string(rewriter->reader);
	char id[TRACE_ID_BYTES];

	if (text.len == 0)
		return;
	if (text.len == 2 * (size_t) size
			? !decode_hex(text, id)
			: text.len != (size_t) (size + 2) / 3 * 4 ||
				  pg_b64_decode(text.data, text.len, (void *) id, size) != size)
		report_bad_json(rewriter->reader,
						psprintf("%s is not %d hex digits", field->name, 2 * size));
	put_text(rewriter, field, (Slice){id, size});
}

/* NOLINTBEGIN(misc-no-recursion): no message above contains itself */
static void
rewrite_child(Rewriter *rewriter, const JsonField *field)
{
	StringInfo protobuf = &rewriter->protobuf;
	int start;

	put_tag(rewriter, field, WIRE_BYTES);
	appendStringInfoSpaces(protobuf, LENGTH_BYTES);
	start = protobuf->len;
	rewrite_message(rewriter, field->message);
	for (int i = 0; i < LENGTH_BYTES; i++)
		protobuf->data[start - LENGTH_BYTES + i] =
			(char) (((protobuf->len - start) >> 7 * i & 0x7f) | (i + 1 < LENGTH_BYTES ? 0x80 : 0));
}

static void
rewrite_value(Rewriter *rewriter, const JsonField *field)
{
	uint64 number;

	switch (field->kind)
	{
		case KIND_MESSAGE:
			rewrite_child(rewriter, field);
			break;
		case KIND_STRING:
			put_text(rewriter, field, json_read_string(rewriter->reader));
			break;
		case KIND_SIGNED:
		case KIND_UNSIGNED:
			put_tag(rewriter, field, WIRE_VARINT);
			put_varint(&rewriter->protobuf, read_integer(rewriter->reader, field));
			break;
		case KIND_TIME:
			put_tag(rewriter, field, WIRE_FIXED64);
			number = read_integer(rewriter->reader, field);
			for (size_t i = 0; i < sizeof(number); i++)
				appendStringInfoCharMacro(&rewriter->protobuf, (char) (number >> 8 * i));
			break;
		case KIND_TRACE_ID:
			rewrite_id(rewriter, field, TRACE_ID_BYTES);
			break;
		case KIND_SPAN_ID:
			rewrite_id(rewriter, field, SPAN_ID_BYTES);
			break;
		case KIND_OLD:
			pg_unreachable();
	}
	check_limit(rewriter->protobuf.len, MAX_FILE_BYTES, "bytes as uncompressed protobuf");
	MemoryContextReset(rewriter->scratch);
}

static void
rewrite_message(Rewriter *rewriter, const JsonField *fields)
{
	JsonReader *reader = rewriter->reader;
	Slice key;

	foreach_json_key(key, reader)
	{
		const JsonField *field = find_field(fields, key);

		if (field == NULL || json_peek(reader) == 'n')
			json_skip_value(reader);
		else if (field->kind == KIND_OLD ||
				 (field == &profile_fields[0] && json_peek(reader) == '['))
			report_bad_layout(&(Message){.was_json = true},
							  psprintf("has \"%s\" as in %s", field->name, OLD_LAYOUT));
		else if (!field->is_repeated)
			rewrite_value(rewriter, field);
		else
			foreach_json_element(reader)
				rewrite_value(rewriter, field);
	}
}

/* NOLINTEND(misc-no-recursion) */

Slice
otlp_json_to_protobuf(JsonReader *reader)
{
	Rewriter rewriter = {
		.reader = reader,
		.scratch = AllocSetContextCreate(CurrentMemoryContext, "OTLP JSON", ALLOCSET_DEFAULT_SIZES),
	};
	MemoryContext caller;

	initStringInfo(&rewriter.protobuf);
	caller = MemoryContextSwitchTo(rewriter.scratch);
	rewrite_message(&rewriter, request_fields);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(rewriter.scratch);
	return buffer_contents(&rewriter.protobuf);
}
