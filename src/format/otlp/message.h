/*
 * message.h
 *	  The messages of an OTLP request, as views of their protobuf.
 *
 * Nothing is unpacked: each accessor goes through the message for its field.
 * A message knows its parent, so that an error can give the whole path.
 */
#ifndef PPROF_OTLP_MESSAGE_H
#define PPROF_OTLP_MESSAGE_H

#include "format/wire.h"

#define OTLP_NAME "OTLP request"

typedef struct Message
{
	Slice bytes;
	const struct Message *parent; /* NULL for the request */
	const char *name;
	uint32 index; /* NO_INDEX unless its field is repeated */
	bool was_json;
} Message;

/* Goes through the occurrences of one field. */
typedef struct FieldWalk
{
	const Message *message;
	uint64 number;
	Cursor rest;
	Cursor packed; /* what is left of the current occurrence */
	WireField field;
	uint32 count; /* of occurrences so far */
} FieldWalk;

#define ANY_FIELD 0

static inline FieldWalk
walk_field(const Message *message, uint64 number)
{
	return (FieldWalk){message, number, cursor_over(message->bytes), cursor_over(SLICE(""))};
}

extern bool walk_next_field(FieldWalk *walk);
extern bool walk_next_message(FieldWalk *walk, const char *name, Message *child);

/* The numbers may be packed, or not, or both. */
extern bool walk_next_number(FieldWalk *walk, WireType type, uint64 *value);

/* The current occurrence, which must be of this type. */
extern const WireField *walk_expect(const FieldWalk *walk, WireType type);

/* A field that is not repeated; 0 or empty if it is absent. */
extern uint64 message_number(const Message *message, uint64 number, WireType type);
extern Slice message_bytes(const Message *message, uint64 number);
extern Message message_child(const Message *message, uint64 number, const char *name);

extern uint32 message_count_numbers(const Message *message, uint64 number, WireType type);

/* Such as "dictionary.location_table[4].lines[0]". */
extern char *message_path(const Message *message);

/* The problem is a predicate.  Raises 22P03, or 22P02 for JSON. */
extern void report_bad_message(const Message *message, const char *problem)
	__attribute__((noreturn, cold));

/* The same for a layout that is not read, or cannot be told. */
extern void report_bad_layout(const Message *message, const char *problem)
	__attribute__((noreturn, cold));

#define OLD_LAYOUT "the layout of OTLP 1.7 or earlier"

#endif
