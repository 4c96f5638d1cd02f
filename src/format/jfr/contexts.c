/*
 * contexts.c
 *	  Reading the protobuf of an agent's contexts.
 */
#include "postgres.h"

#include "format/jfr/contexts.h"
#include "format/wire.h"

#define MAX_ENTRIES (1U << 20) /* of contexts, of their labels, and of strings */

enum
{
	SNAPSHOT_CONTEXTS = 1,
	SNAPSHOT_STRINGS = 2,
	CONTEXT_LABELS = 1,
	ENTRY_KEY = 1,
	ENTRY_VALUE = 2
};

typedef struct MapEntry
{
	uint64 key;
	WireField value;
} MapEntry;

static bool
next_field(Slice whole, Cursor *message, WireField *field)
{
	size_t offset = (const char *) message->next - whole.data;
	WireStatus status;

	CHECK_FOR_INTERRUPTS();
	if (cursor_remaining(message) == 0)
		return false;
	status = wire_next(message, field);
	if (status != WIRE_OK)
		ereport(ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
				errmsg("invalid JFR labels at byte %zu: %s", offset,
					   status == WIRE_CUT_SHORT ? "a field is cut short" : "no field starts here"));
	return true;
}

/* The next entry of the map with this field number. */
static bool
next_entry(Slice whole, Cursor *message, uint64 number, MapEntry *entry)
{
	WireField field;
	Cursor parts;

	do
	{
		if (!next_field(whole, message, &field))
			return false;
	} while (field.number != number || field.type != WIRE_BYTES);

	*entry = (MapEntry){.value.bytes = {field.bytes.data, 0}};
	for (parts = cursor_over(field.bytes); next_field(whole, &parts, &field);)
		if (field.number == ENTRY_KEY)
			entry->key = field.value;
		else if (field.number == ENTRY_VALUE && field.type == WIRE_BYTES)
			entry->value.bytes = field.bytes;
		else if (field.number == ENTRY_VALUE)
			entry->value.value = field.value;
	return true;
}

static void
add_context(Slice whole, const MapEntry *context, ProfileBuilder *builder, JfrContexts *contexts)
{
	LabelSet set = {contexts->nlabels};
	Cursor labels = cursor_over(context->value.bytes);
	MapEntry entry;

	while (next_entry(whole, &labels, CONTEXT_LABELS, &entry))
	{
		Label label = {jfr_context_string(contexts, entry.key),
					   jfr_context_string(contexts, entry.value.value)};

		if (label.key == 0 || label.text == 0)
			continue;

		/* Older agents call a span so, and Pyroscope renames it too. */
		if (slice_equal(builder->label_strings.strings.items[label.key], SLICE("profile_id")))
			label.key = builder_label_string(builder, SLICE("span_id"));
		check_limit(++set.nlabels, MAX_CONTEXT_LABELS, "labels in one JFR context");
		check_limit(contexts->nlabels + 1, MAX_ENTRIES, "labels in its JFR contexts");
		array_reserve(builder->context, contexts->labels, contexts->label_capacity,
					  contexts->nlabels + 1);
		contexts->labels[contexts->nlabels++] = label;
	}
	check_limit(contexts->nsets + 1, MAX_ENTRIES, "JFR contexts");
	array_reserve(builder->context, contexts->sets, contexts->set_capacity, contexts->nsets + 1);
	id_map_add(&contexts->ids, context->key, contexts->nsets);
	contexts->sets[contexts->nsets++] = set;
}

void
jfr_read_contexts(Slice message, ProfileBuilder *builder, JfrContexts *contexts)
{
	uint32 nstrings = 0;
	MapEntry entry;

	*contexts = (JfrContexts){0};
	id_map_init(&contexts->strings, 0);
	id_map_init(&contexts->ids, 0);
	for (Cursor rest = cursor_over(message); next_entry(message, &rest, SNAPSHOT_STRINGS, &entry);)
	{
		check_limit(++nstrings, MAX_ENTRIES, "strings in its JFR contexts");
		id_map_add(&contexts->strings, entry.key, builder_label_string(builder, entry.value.bytes));
	}
	for (Cursor rest = cursor_over(message); next_entry(message, &rest, SNAPSHOT_CONTEXTS, &entry);)
		add_context(message, &entry, builder, contexts);
}
