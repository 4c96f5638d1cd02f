/*
 * from_json.c
 *	  Reading a message from JSON, and both parsers within a budget.
 */
#include "postgres_fe.h"

#include <ctype.h>
#include <jansson.h>

#include "client/server/transcode.h"
#include "common/base64.h"

/* What malloc takes beside each allocation. */
#define ALLOCATION_BYTES 16

/* A double holds every integer up to this. */
#define MAX_EXACT_DOUBLE 9007199254740992.0

static void *
allocate_for_protobuf(void *budget, size_t size)
{
	size_t *left = budget;

	if (*left < ALLOCATION_BYTES || size > *left - ALLOCATION_BYTES)
		return NULL;
	*left -= size + ALLOCATION_BYTES;
	return malloc(size);
}

static void
free_for_protobuf(void *unused, void *pointer)
{
	free(pointer);
}

ProtobufCMessage *
message_unpack(const ProtobufCMessageDescriptor *type, const char *bytes, size_t size,
			   size_t budget)
{
	ProtobufCAllocator allocator = {allocate_for_protobuf, free_for_protobuf, &budget};

	return protobuf_c_message_unpack(type, &allocator, size, (const uint8 *) bytes);
}

bool
picks_samples(const char *name)
{
	return strcasestr(name, "selector") != NULL || strcasestr(name, "filter") != NULL;
}

void
message_free(ProtobufCMessage *message)
{
	protobuf_c_message_free_unpacked(message, NULL);
}

static void
put_varint(StringInfo wire, uint64 value)
{
	for (; value >= 0x80; value >>= 7)
		appendStringInfoCharMacro(wire, (char) (value | 0x80));
	appendStringInfoCharMacro(wire, (char) value);
}

static void
put_tag(StringInfo wire, const ProtobufCFieldDescriptor *field, ProtobufCWireType type)
{
	put_varint(wire, field->id << 3 | type);
}

/* Either alphabet, with or without its padding. */
static bool
put_base64(StringInfo wire, const json_t *value)
{
	size_t length = json_string_length(value);
	size_t padded = TYPEALIGN(4, length);
	char *digits;
	int size;

	if (!json_is_string(value))
		return false;
	digits = memset(pg_malloc(padded), '=', padded);
	memcpy(digits, json_string_value(value), length);
	for (size_t i = 0; i < length; i++)
		digits[i] = (char) (digits[i] == '-' ? '+' : digits[i] == '_' ? '/' : digits[i]);
	enlargeStringInfo(wire, (int) padded);
	size = pg_b64_decode(digits, (int) padded, (void *) (wire->data + wire->len), (int) padded);
	wire->len += Max(size, 0);
	pg_free(digits);
	return size >= 0;
}

static bool
read_double(const json_t *value, double *number)
{
	const char *text = json_string_value(value);
	char *end;

	*number = text != NULL ? strtod(text, &end) : json_number_value(value);
	return text != NULL ? end != text && *end == '\0' : json_is_number(value);
}

static bool
read_integer(const json_t *value, bool is_signed, uint64 *number)
{
	const char *text = json_string_value(value);
	double real = json_real_value(value);
	char *end;

	if (text != NULL)
	{
		errno = 0;
		*number = is_signed ? (uint64) strtoll(text, &end, 10) : strtoull(text, &end, 10);
		return errno == 0 && *end == '\0' && isdigit((uint8) text[is_signed && text[0] == '-']);
	}
	if (json_is_integer(value))
		*number = json_integer_value(value);
	else if (json_is_real(value) && real <= MAX_EXACT_DOUBLE && real >= -MAX_EXACT_DOUBLE &&
			 real == (double) (int64) real)
		*number = (int64) real;
	else
		return false;
	return is_signed || (int64) *number >= 0;
}

/* The name of a later release counts as the default, as an unknown field does. */
static bool
read_enum(const ProtobufCEnumDescriptor *type, const json_t *value, uint64 *number)
{
	const ProtobufCEnumValue *named;

	if (!json_is_string(value))
		return read_integer(value, true, number) && (int64) *number == (int32) *number;
	named = protobuf_c_enum_descriptor_get_value_by_name(type, json_string_value(value));
	*number = named != NULL ? named->value : 0;
	return true;
}

/* Without a tag. */
static bool
put_number(StringInfo wire, const ProtobufCFieldDescriptor *field, const json_t *value)
{
	union
	{
		uint64 bits;
		double real;
	} number = {json_is_true(value)};
	bool is_valid;

	switch (field->type)
	{
		case PROTOBUF_C_TYPE_DOUBLE:
			is_valid = read_double(value, &number.real);
			for (size_t i = 0; i < sizeof(number); i++)
				appendStringInfoChar(wire, (char) (number.bits >> 8 * i));
			return is_valid;
		case PROTOBUF_C_TYPE_BOOL:
			is_valid = json_is_boolean(value);
			break;
		case PROTOBUF_C_TYPE_ENUM:
			is_valid = read_enum(field->descriptor, value, &number.bits);
			break;
		default:
			is_valid = read_integer(value, field->type == PROTOBUF_C_TYPE_INT64, &number.bits) &&
					   (field->type != PROTOBUF_C_TYPE_UINT32 || number.bits <= PG_UINT32_MAX);
	}
	put_varint(wire, number.bits);
	return is_valid;
}

static bool
is_number(const ProtobufCFieldDescriptor *field)
{
	return field->type != PROTOBUF_C_TYPE_MESSAGE && field->type != PROTOBUF_C_TYPE_STRING &&
		   field->type != PROTOBUF_C_TYPE_BYTES;
}

static char *put_message(StringInfo wire, const ProtobufCMessageDescriptor *type, json_t *value);

static char *
unless_valid(bool is_valid, const char *name)
{
	return is_valid ? NULL : psprintf("%s has a value of the wrong type or range", name);
}

/* NOLINTBEGIN(misc-no-recursion): no message contains itself */

/* A message, a string, bytes, or a whole list of numbers. */
static char *
put_delimited(StringInfo wire, const ProtobufCFieldDescriptor *field, json_t *value)
{
	StringInfoData contents;
	char *problem = NULL;

	initStringInfo(&contents);
	if (field->type == PROTOBUF_C_TYPE_MESSAGE)
		problem = put_message(&contents, field->descriptor, value);
	else if (field->type == PROTOBUF_C_TYPE_BYTES)
		problem = unless_valid(put_base64(&contents, value), field->name);
	else if (is_number(field))
		for (size_t i = 0; i < json_array_size(value) && problem == NULL; i++)
			problem =
				unless_valid(put_number(&contents, field, json_array_get(value, i)), field->name);
	else if ((problem = unless_valid(json_is_string(value), field->name)) == NULL)
		appendStringInfoString(&contents, json_string_value(value));

	put_tag(wire, field, PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED);
	put_varint(wire, contents.len);
	appendBinaryStringInfo(wire, contents.data, contents.len);
	pfree(contents.data);
	return problem;
}

static char *
put_field(StringInfo wire, const ProtobufCFieldDescriptor *field, json_t *value)
{
	bool is_list = field->label == PROTOBUF_C_LABEL_REPEATED;
	char *problem = unless_valid(json_is_array(value) == is_list, field->name);

	if (problem != NULL)
		return problem;
	if (is_list == is_number(field))
		return put_delimited(wire, field, value);
	if (!is_list)
	{
		put_tag(wire, field,
				field->type == PROTOBUF_C_TYPE_DOUBLE ? PROTOBUF_C_WIRE_TYPE_64BIT
													  : PROTOBUF_C_WIRE_TYPE_VARINT);
		return unless_valid(put_number(wire, field, value), field->name);
	}
	for (size_t i = 0; i < json_array_size(value) && problem == NULL; i++)
		problem = put_delimited(wire, field, json_array_get(value, i));
	return problem;
}

static bool
has_field(const ProtobufCMessageDescriptor *type, const char *key)
{
	for (unsigned i = 0; i < type->n_fields; i++)
	{
		char name[MAX_FIELD_NAME_BYTES];

		field_json_name(&type->fields[i], name);
		if (strcmp(key, name) == 0 || strcmp(key, type->fields[i].name) == 0)
			return true;
	}
	return false;
}

static bool
says_something(const json_t *value)
{
	return json_object_size(value) + json_array_size(value) + json_string_length(value) > 0 ||
		   json_is_number(value) || json_is_true(value);
}

/* An unknown field is skipped, unless the answer would then have samples that it leaves out. */
static char *
unless_skippable(const ProtobufCMessageDescriptor *type, json_t *object)
{
	const char *key;
	json_t *member;

	json_object_foreach(object, key, member)
		if ((picks_samples(type->short_name) || picks_samples(key)) && says_something(member) &&
			!has_field(type, key))
			return psprintf("%.80s is not supported", key);
	return NULL;
}

static char *
put_message(StringInfo wire, const ProtobufCMessageDescriptor *type, json_t *value)
{
	char *problem;

	if (!json_is_object(value))
		return unless_valid(put_base64(wire, value), type->short_name);
	problem = unless_skippable(type, value);
	for (unsigned i = 0; i < type->n_fields && problem == NULL; i++)
	{
		char name[MAX_FIELD_NAME_BYTES];
		json_t *member;

		field_json_name(&type->fields[i], name);
		member = json_object_get(value, name);
		if (member == NULL)
			member = json_object_get(value, type->fields[i].name);
		if (member != NULL && !json_is_null(member))
			problem = put_field(wire, &type->fields[i], member);
	}
	return problem;
}

/* NOLINTEND(misc-no-recursion) */

/*
 * About what Jansson will take, beside a few times the text.  Its allocator cannot keep the budget:
 * it aborts if that fails in the middle of a number.
 */
static size_t
tree_bytes(const char *json, size_t size)
{
	static const uint16 costs[PG_UINT8_MAX + 1] = {['{'] = 256, ['['] = 96, [':'] = 96, [','] = 64};
	bool is_in_string = false;
	size_t bytes = 0;

	for (size_t i = 0; i < size; i++)
		if (json[i] == '"')
			is_in_string = !is_in_string;
		else if (!is_in_string)
			bytes += costs[(uint8) json[i]];
		else if (json[i] == '\\')
			i++;
	return bytes;
}

char *
json_to_wire(const ProtobufCMessageDescriptor *type, const char *json, size_t size, size_t budget,
			 StringInfo wire)
{
	json_error_t error;
	json_t *value;
	char *problem;

	if (tree_bytes(json, size) > budget)
		return pg_strdup("it has too many values");
	value = json_loadb(json, size, JSON_DECODE_ANY, &error);
	if (value == NULL)
		problem = psprintf("%s, at byte %d", error.text, error.position);
	else
		problem = put_message(wire, type, value);
	json_decref(value);
	return problem;
}
