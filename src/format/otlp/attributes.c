/*
 * attributes.c
 *	  Reading OTLP's attributes, by Pyroscope's rules.
 */
#include "postgres.h"

#include "core/varint.h"
#include "format/otlp/attributes.h"
#include "utils/builtins.h"

#define UNKNOWN_SERVICE "unknown_service"

static Slice
integer_text(int64 integer)
{
	char digits[MAXINT8LEN + 1];

	return slice_copy((Slice){digits, pg_lltoa(integer, digits)});
}

/* The fields of AnyValue are alternatives, so the last counts.  Returns an array's contents. */
static Slice
read_scalar(Request *request, const Message *value, Attribute *attribute)
{
	FieldWalk last = walk_field(value, ANY_FIELD);

	for (FieldWalk walk = last; walk_next_field(&walk);)
		if (walk.field.number <= ANY_VALUE_STRING_INDEX)
			last = walk;

	switch (last.field.number)
	{
		case ANY_VALUE_STRING:
			attribute->text = walk_expect(&last, WIRE_BYTES)->bytes;
			check_limit(attribute->text.len, MAX_STRING_BYTES, "bytes in one string");
			break;
		case ANY_VALUE_STRING_INDEX:
			attribute->text =
				request_string(request, value, walk_expect(&last, WIRE_VARINT)->value);
			break;
		case ANY_VALUE_INT:
			attribute->is_integer = true;
			attribute->integer = walk_expect(&last, WIRE_VARINT)->value;
			attribute->text = integer_text(attribute->integer);
			break;
		case ANY_VALUE_ARRAY:
			return walk_expect(&last, WIRE_BYTES)->bytes;
		default:
			break;
	}
	return SLICE("");
}

/* An array of one element stands for it. */
static void
read_value(Request *request, const Message *owner, int number, Attribute *attribute)
{
	Message value = message_child(owner, number, "value");
	Message array = {read_scalar(request, &value, attribute), &value, "array_value", NO_INDEX,
					 value.was_json};
	FieldWalk elements = walk_field(&array, ARRAY_VALUES);
	Message element;

	if (walk_next_message(&elements, "values", &element) && !walk_next_field(&elements))
		read_scalar(request, &element, attribute);
}

Attribute
attribute_at(Request *request, const Message *user, uint64 index)
{
	Message entry = request_entry(request, user, TABLE_ATTRIBUTES, index);
	Attribute attribute = {
		.key = request_string_field(request, &entry, ATTRIBUTE_KEY),
		.text = SLICE(""),
		.unit = request_string_field(request, &entry, ATTRIBUTE_UNIT),
	};

	read_value(request, &entry, ATTRIBUTE_VALUE, &attribute);
	return attribute;
}

/* Appends the attributes that make labels. */
static void
add_labels(Request *request, const Message *owner, int number, Origin *origin)
{
	FieldWalk walk = walk_field(owner, number);
	Message pair;

	request_spend(request, owner->bytes.len);
	while (walk_next_message(&walk, "attributes", &pair))
	{
		Attribute attribute = {.key = message_bytes(&pair, KEY_VALUE_KEY), .text = SLICE("")};

		check_limit(walk.count, MAX_ATTRIBUTES, "attributes in one OTLP message");
		check_limit(attribute.key.len, MAX_STRING_BYTES, "bytes in one string");
		request_spend(request, ITEM_BYTES);
		if (attribute.key.len == 0)
			attribute.key = request_string_field(request, &pair, KEY_VALUE_KEY_INDEX);
		read_value(request, &pair, KEY_VALUE_VALUE, &attribute);
		if (attribute.key.len > 0 && attribute.text.len > 0 &&
			!slice_equal(attribute.key, TYPE_LABEL))
			origin->labels[origin->nlabels++] = (FileLabel){attribute.key, attribute.text};
	}
}

static Slice
first_label(const Origin *origin, Slice key)
{
	for (uint32 i = 0; i < origin->nlabels; i++)
		if (slice_equal(origin->labels[i].key, key))
			return origin->labels[i].text;
	return SLICE("");
}

static Slice
service_of(const Origin *origin)
{
	Slice service = first_label(origin, SERVICE_ATTRIBUTE);
	Slice program = first_label(origin, SLICE("process.executable.name"));
	StringInfoData name;

	if (service.len > 0)
		return service;
	if (program.len == 0)
		return SLICE(UNKNOWN_SERVICE);
	initStringInfo(&name);
	put_bytes(&name, SLICE(UNKNOWN_SERVICE ":"));
	put_bytes(&name, program);
	return buffer_contents(&name);
}

Origin
origin_of(Request *request, const ProfileInRequest *found)
{
	Origin origin = {array_new(FileLabel, 2 * MAX_ATTRIBUTES + 2)};

	add_labels(request, &found->resource, RESOURCE_ATTRIBUTES, &origin);
	origin.service = service_of(&origin);
	add_labels(request, &found->scope, SCOPE_ATTRIBUTES, &origin);

	/* In OTLP the first of a key wins. */
	for (uint32 i = 0; i < origin.nlabels / 2; i++)
	{
		FileLabel early = origin.labels[i];

		origin.labels[i] = origin.labels[origin.nlabels - 1 - i];
		origin.labels[origin.nlabels - 1 - i] = early;
	}
	return origin;
}
