/*
 * quick.c
 *	  Shortcuts for the records that make up most of a file.
 */
#include "postgres.h"

#include "core/varints.h"
#include "format/pprof/quick.h"
#include "format/wire.h"

/* A number takes at least a byte, so a record this long overfills nothing. */
#define MAX_QUICK_BYTES 2048
#define MAX_QUICK_MESSAGES 32

#define TAG(field, wire_type) ((field) << 3 | (wire_type))

struct QuickMessages
{
	const uint8 *file_end;
	SampleMessage sample;
	uint64 location_ids[MAX_QUICK_BYTES];
	uint64 values[MAX_QUICK_BYTES];
	LabelMessage labels[MAX_QUICK_MESSAGES];
	LabelMessage *label_pointers[MAX_QUICK_MESSAGES];
	LocationMessage location;
	LineMessage lines[MAX_QUICK_MESSAGES];
	LineMessage *line_pointers[MAX_QUICK_MESSAGES];
	FunctionMessage function;
};

QuickMessages *
quick_messages_create(Slice file)
{
	QuickMessages *space = palloc(sizeof(QuickMessages));

	for (int i = 0; i < MAX_QUICK_MESSAGES; i++)
	{
		space->label_pointers[i] = &space->labels[i];
		space->line_pointers[i] = &space->lines[i];
	}
	space->file_end = cursor_over(file).end;
	space->sample = (SampleMessage){.location_id = (uint64_t *) space->location_ids,
									.value = (int64_t *) space->values,
									.label = space->label_pointers};
	return space;
}

/* Reads a number with this tag if it is next, and otherwise leaves it 0. */
static inline uint64
take_number(Cursor *cursor, int field, bool *sound)
{
	uint64 number = 0;

	if (cursor->next < cursor->end && *cursor->next == TAG(field, WIRE_VARINT))
	{
		cursor->next++;
		*sound &= cursor_varint(cursor, &number);
	}
	return number;
}

static inline bool
take_nested(Cursor *cursor, Cursor *nested)
{
	Slice bytes;

	if (!cursor_string(cursor, &bytes))
		return false;
	*nested = cursor_over(bytes);
	return true;
}

static inline bool
take_repeated(const QuickMessages *space, Cursor *cursor, WireType type, uint64 *numbers,
			  size_t *count)
{
	Cursor packed;

	if (type == WIRE_VARINT)
		return cursor_varint(cursor, &numbers[(*count)++]);
	if (type != WIRE_BYTES || !take_nested(cursor, &packed))
		return false;
	*count += cursor_varints(&packed, space->file_end, numbers + *count, MAX_QUICK_BYTES);
	return packed.next == packed.end;
}

static inline bool
take_label(Cursor *cursor, LabelMessage *label)
{
	Cursor fields;
	bool sound = true;

	if (!take_nested(cursor, &fields))
		return false;
	label->key = take_number(&fields, 1, &sound);
	label->str = take_number(&fields, 2, &sound);
	label->num = take_number(&fields, 3, &sound);
	label->num_unit = take_number(&fields, 4, &sound);
	return sound && fields.next == fields.end;
}

SampleMessage *
quick_sample(QuickMessages *space, Slice record)
{
	SampleMessage *sample = &space->sample;
	Cursor cursor = cursor_over(record);
	bool sound = record.len <= MAX_QUICK_BYTES;

	sample->n_location_id = sample->n_value = sample->n_label = 0;
	while (sound && cursor.next < cursor.end)
	{
		uint8 tag = *cursor.next++;

		if (tag >> 3 == 1)
			sound =
				take_repeated(space, &cursor, tag & 7, space->location_ids, &sample->n_location_id);
		else if (tag >> 3 == 2)
			sound = take_repeated(space, &cursor, tag & 7, space->values, &sample->n_value);
		else
			sound = tag == TAG(3, WIRE_BYTES) && sample->n_label < MAX_QUICK_MESSAGES &&
					take_label(&cursor, &space->labels[sample->n_label++]);
	}
	return sound ? sample : NULL;
}

static inline bool
take_line(Cursor *cursor, LineMessage *line)
{
	Cursor fields;
	bool sound = true;

	if (!take_nested(cursor, &fields))
		return false;
	line->function_id = take_number(&fields, 1, &sound);
	line->line = take_number(&fields, 2, &sound);
	line->column = take_number(&fields, 3, &sound);
	return sound && fields.next == fields.end;
}

LocationMessage *
quick_location(QuickMessages *space, Slice record)
{
	LocationMessage *location = &space->location;
	Cursor cursor = cursor_over(record);
	bool sound = true;

	location->id = take_number(&cursor, 1, &sound);
	location->mapping_id = take_number(&cursor, 2, &sound);
	location->address = take_number(&cursor, 3, &sound);
	location->line = space->line_pointers;
	location->n_line = 0;
	location->is_folded = false;
	while (sound && cursor.next < cursor.end && *cursor.next == TAG(4, WIRE_BYTES))
	{
		cursor.next++;
		sound = location->n_line < MAX_QUICK_MESSAGES &&
				take_line(&cursor, &space->lines[location->n_line++]);
	}

	/* Go's runtime writes this last. */
	if (location->mapping_id == 0)
		location->mapping_id = take_number(&cursor, 2, &sound);
	return sound && cursor.next == cursor.end ? location : NULL;
}

FunctionMessage *
quick_function(QuickMessages *space, Slice record)
{
	FunctionMessage *function = &space->function;
	Cursor cursor = cursor_over(record);
	bool sound = true;

	function->id = take_number(&cursor, 1, &sound);
	function->name = take_number(&cursor, 2, &sound);
	function->system_name = take_number(&cursor, 3, &sound);
	function->filename = take_number(&cursor, 4, &sound);
	function->start_line = take_number(&cursor, 5, &sound);
	return sound && cursor.next == cursor.end ? function : NULL;
}
