/*
 * message.c
 *	  Reading the fields of an OTLP message, and saying where one is wrong.
 */
#include "postgres.h"

#include "format/otlp/message.h"

char *
message_path(const Message *message)
{
	char *path = NULL;

	for (; message->parent != NULL; message = message->parent)
	{
		char *step = message->index == NO_INDEX ? pstrdup(message->name)
												: psprintf("%s[%u]", message->name, message->index);

		path = path == NULL ? step : psprintf("%s.%s", step, path);
	}
	return path != NULL ? path : pstrdup("it");
}

static int
errcode_for(const Message *message)
{
	return errcode(message->was_json ? ERRCODE_INVALID_TEXT_REPRESENTATION
									 : ERRCODE_INVALID_BINARY_REPRESENTATION);
}

void
report_bad_message(const Message *message, const char *problem)
{
	ereport(ERROR, errcode_for(message),
			errmsg("invalid %s: %s %s", OTLP_NAME, message_path(message), problem));
}

void
report_bad_layout(const Message *message, const char *problem)
{
	ereport(ERROR, errcode_for(message),
			errmsg("cannot read %s: %s %s", OTLP_NAME, message_path(message), problem),
			errhint("OTLP 1.8 and later are read, and their JSON is never in doubt."));
}

static size_t
offset_in_file(const Message *message, const uint8 *place)
{
	while (message->parent != NULL)
		message = message->parent;
	return (const char *) place - message->bytes.data;
}

bool
walk_next_field(FieldWalk *walk)
{
	while (cursor_remaining(&walk->rest) > 0)
	{
		const uint8 *start = walk->rest.next;
		WireStatus status = wire_next(&walk->rest, &walk->field);

		CHECK_FOR_INTERRUPTS();
		if (unlikely(status != WIRE_OK))
			report_bad_message(walk->message, psprintf(status == WIRE_CUT_SHORT
														   ? "is cut short in the field at byte %zu"
														   : "has no field at byte %zu",
													   offset_in_file(walk->message, start)));
		if (walk->field.number == walk->number || walk->number == ANY_FIELD)
		{
			walk->count++;
			return true;
		}
	}
	return false;
}

const WireField *
walk_expect(const FieldWalk *walk, WireType type)
{
	if (unlikely(walk->field.type != type))
		report_bad_message(walk->message, psprintf("has the wrong wire type in field %llu",
												   (unsigned long long) walk->field.number));
	return &walk->field;
}

bool
walk_next_message(FieldWalk *walk, const char *name, Message *child)
{
	if (!walk_next_field(walk))
		return false;
	*child = (Message){walk_expect(walk, WIRE_BYTES)->bytes, walk->message, name, walk->count - 1,
					   walk->message->was_json};
	return true;
}

bool
walk_next_number(FieldWalk *walk, WireType type, uint64 *value)
{
	while (cursor_remaining(&walk->packed) == 0)
	{
		if (!walk_next_field(walk))
			return false;
		if (walk->field.type != WIRE_BYTES)
		{
			*value = walk_expect(walk, type)->value;
			return true;
		}
		walk->packed = cursor_over(walk->field.bytes);
	}
	CHECK_FOR_INTERRUPTS();
	if (unlikely(!wire_value(&walk->packed, type, value)))
		report_bad_message(walk->message, psprintf("has a number cut short in field %llu",
												   (unsigned long long) walk->number));
	return true;
}

uint64
message_number(const Message *message, uint64 number, WireType type)
{
	uint64 value = 0;

	for (FieldWalk walk = walk_field(message, number); walk_next_field(&walk);)
		value = walk_expect(&walk, type)->value;
	return value;
}

Slice
message_bytes(const Message *message, uint64 number)
{
	Slice bytes = SLICE("");

	for (FieldWalk walk = walk_field(message, number); walk_next_field(&walk);)
		bytes = walk_expect(&walk, WIRE_BYTES)->bytes;
	return bytes;
}

/* Protobuf would merge two, which for the dictionaries of joined requests gives wrong names. */
Message
message_child(const Message *message, uint64 number, const char *name)
{
	Message child = {SLICE(""), message, name, NO_INDEX, message->was_json};

	for (FieldWalk walk = walk_field(message, number); walk_next_field(&walk);)
	{
		child.bytes = walk_expect(&walk, WIRE_BYTES)->bytes;
		if (walk.count > 1)
			report_bad_message(message, psprintf("has more than one %s", name));
	}
	return child;
}

uint32
message_count_numbers(const Message *message, uint64 number, WireType type)
{
	uint32 count = 0;
	uint64 value;

	for (FieldWalk walk = walk_field(message, number); walk_next_number(&walk, type, &value);)
		count++;
	return count;
}
