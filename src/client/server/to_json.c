/*
 * to_json.c
 *	  Writing a message as JSON.
 *
 * Jansson allocates each value, so a large flame graph took it five times the time and seven times
 * the memory.
 */
#include "postgres_fe.h"

#include <math.h>

#include "client/server/transcode.h"
#include "common/base64.h"
#include "common/shortest_dec.h"

#define MAX_JSON_BYTES (512 << 20)

void
field_json_name(const ProtobufCFieldDescriptor *field, char *name)
{
	for (const char *next = field->name; *next != '\0'; next++)
		*name++ = (char) (*next == '_' ? pg_ascii_toupper(*++next) : *next);
	*name = '\0';
}

static size_t
size_of_value(ProtobufCType type)
{
	switch (type)
	{
		case PROTOBUF_C_TYPE_MESSAGE:
		case PROTOBUF_C_TYPE_STRING:
			return sizeof(void *);
		case PROTOBUF_C_TYPE_BYTES:
			return sizeof(ProtobufCBinaryData);
		case PROTOBUF_C_TYPE_INT64:
		case PROTOBUF_C_TYPE_UINT64:
		case PROTOBUF_C_TYPE_DOUBLE:
			return sizeof(int64);
		default:
			return sizeof(int32);
	}
}

static bool
is_default(ProtobufCType type, const char *value)
{
	if (type == PROTOBUF_C_TYPE_STRING)
		return (*(const char *const *) value)[0] == '\0';
	if (type == PROTOBUF_C_TYPE_BYTES)
		return ((const ProtobufCBinaryData *) value)->len == 0;
	return memcmp(value, &(uint64){0}, size_of_value(type)) == 0;
}

static void
append_string(StringInfo json, const char *text)
{
	appendStringInfoChar(json, '"');
	for (; *text != '\0'; text++)
		if (*text == '"' || *text == '\\')
			appendStringInfo(json, "\\%c", *text);
		else if ((uint8) *text < ' ')
			appendStringInfo(json, "\\u%04x", *text);
		else
			appendStringInfoCharMacro(json, *text);
	appendStringInfoChar(json, '"');
}

static void
append_base64(StringInfo json, const ProtobufCBinaryData *bytes)
{
	int room = pg_b64_enc_len((int) bytes->len);

	appendStringInfoChar(json, '"');
	enlargeStringInfo(json, room);
	if (bytes->len > 0)
		json->len +=
			pg_b64_encode((void *) bytes->data, (int) bytes->len, json->data + json->len, room);
	appendStringInfoChar(json, '"');
}

static void
append_double(StringInfo json, double value)
{
	char digits[DOUBLE_SHORTEST_DECIMAL_LEN];

	double_to_shortest_decimal_buf(value, digits);
	appendStringInfo(json, isfinite(value) ? "%s" : "\"%s\"", digits);
}

static void
append_enum(StringInfo json, const ProtobufCEnumDescriptor *type, int number)
{
	const ProtobufCEnumValue *value = protobuf_c_enum_descriptor_get_value(type, number);

	if (value != NULL)
		append_string(json, value->name);
	else
		appendStringInfo(json, "%d", number);
}

/* NOLINTBEGIN(misc-no-recursion): no message contains itself */
static bool
append_value(StringInfo json, const ProtobufCFieldDescriptor *field, const void *value)
{
	switch (field->type)
	{
		case PROTOBUF_C_TYPE_MESSAGE:
			return message_to_json(*(const ProtobufCMessage *const *) value, json);
		case PROTOBUF_C_TYPE_STRING:
			append_string(json, *(const char *const *) value);
			break;
		case PROTOBUF_C_TYPE_BYTES:
			append_base64(json, value);
			break;
		case PROTOBUF_C_TYPE_INT64:
			appendStringInfo(json, "\"%lld\"", (long long) *(const int64 *) value);
			break;
		case PROTOBUF_C_TYPE_UINT64:
			appendStringInfo(json, "\"%llu\"", (unsigned long long) *(const uint64 *) value);
			break;
		case PROTOBUF_C_TYPE_DOUBLE:
			append_double(json, *(const double *) value);
			break;
		case PROTOBUF_C_TYPE_BOOL:
			appendStringInfoString(json, *(const protobuf_c_boolean *) value ? "true" : "false");
			break;
		case PROTOBUF_C_TYPE_ENUM:
			append_enum(json, field->descriptor, *(const int *) value);
			break;
		default:
			appendStringInfo(json, "%u", *(const uint32 *) value);
	}
	return json->len <= MAX_JSON_BYTES;
}

static bool
append_list(StringInfo json, const ProtobufCFieldDescriptor *field, const char *values,
			size_t count)
{
	for (size_t i = 0; i < count; i++)
	{
		appendStringInfoCharMacro(json, i == 0 ? '[' : ',');
		if (!append_value(json, field, values + i * size_of_value(field->type)))
			return false;
	}
	appendStringInfoChar(json, ']');
	return true;
}

bool
message_to_json(const ProtobufCMessage *message, StringInfo json)
{
	const char *separator = "";

	appendStringInfoChar(json, '{');
	for (unsigned i = 0; i < message->descriptor->n_fields; i++)
	{
		const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
		const char *member = (const char *) message + field->offset;
		bool is_list = field->label == PROTOBUF_C_LABEL_REPEATED;
		size_t count = is_list
						   ? *(const size_t *) ((const char *) message + field->quantifier_offset)
						   : !is_default(field->type, member);
		char name[MAX_FIELD_NAME_BYTES];

		if (count == 0)
			continue;
		field_json_name(field, name);
		appendStringInfo(json, "%s\"%s\":", separator, name);
		separator = ",";
		if (is_list ? !append_list(json, field, *(const char *const *) member, count)
					: !append_value(json, field, member))
			return false;
	}
	appendStringInfoChar(json, '}');
	return true;
}

/* NOLINTEND(misc-no-recursion) */
