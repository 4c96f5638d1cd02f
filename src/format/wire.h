/*
 * wire.h
 *	  Reads and writes the fields of a protobuf message.
 */
#ifndef PPROF_WIRE_H
#define PPROF_WIRE_H

#include "core/varint.h"

typedef enum WireType
{
	WIRE_VARINT = 0,
	WIRE_FIXED64 = 1,
	WIRE_BYTES = 2,
	WIRE_FIXED32 = 5
} WireType;

typedef struct WireField
{
	uint64 number;
	WireType type;
	uint64 value; /* unless it is WIRE_BYTES */
	Slice bytes;
} WireField;

typedef enum WireStatus
{
	WIRE_OK,
	WIRE_CUT_SHORT,
	WIRE_NO_FIELD /* its number is 0, or its type is unknown */
} WireStatus;

static inline bool
wire_fixed(Cursor *cursor, int size, uint64 *value)
{
	Slice bytes;

	if (!cursor_bytes(cursor, size, &bytes))
		return false;
	for (*value = 0; size-- > 0;)
		*value = *value << 8 | (uint8) bytes.data[size];
	return true;
}

/* One value, which may also be an element of a packed field.  False if it is cut short. */
static inline bool
wire_value(Cursor *cursor, WireType type, uint64 *value)
{
	return type == WIRE_VARINT ? cursor_varint(cursor, value)
							   : wire_fixed(cursor, type == WIRE_FIXED64 ? 8 : 4, value);
}

/* The number and the type are set even where the rest is cut short. */
static inline WireStatus
wire_next(Cursor *message, WireField *field)
{
	uint64 tag = 0;
	bool is_whole = cursor_varint(message, &tag);

	*field = (WireField){tag >> 3, tag & 7};
	if (!is_whole)
		return WIRE_CUT_SHORT;
	if (field->number == 0 || (field->type > WIRE_BYTES && field->type != WIRE_FIXED32))
		return WIRE_NO_FIELD;
	is_whole = field->type == WIRE_BYTES ? cursor_string(message, &field->bytes)
										 : wire_value(message, field->type, &field->value);
	return is_whole ? WIRE_OK : WIRE_CUT_SHORT;
}

static inline void
put_number_field(StringInfo out, int field, uint64 value)
{
	if (value == 0)
		return;
	put_varint(out, field << 3 | WIRE_VARINT);
	put_varint(out, value);
}

static inline void
put_bytes_field(StringInfo out, int field, Slice bytes)
{
	put_varint(out, field << 3 | WIRE_BYTES);
	put_string(out, bytes);
}

/* Moves a finished message into its parent. */
static inline void
end_message(StringInfo parent, int field, StringInfo message)
{
	put_bytes_field(parent, field, buffer_contents(message));
	message->len = 0;
}

#endif
