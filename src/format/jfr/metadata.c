/*
 * metadata.c
 *	  Reading a chunk's metadata: a table of strings, and a tree of elements as in XML.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "core/text.h"
#include "format/jfr/metadata.h"
#include "format/text/numbers.h"

#define MAX_METADATA_BYTES (1U << 23)
#define MAX_TYPES 65536U
#define USUAL_TYPE_IDS 255
#define MAX_ID_DIGITS 20

static const char *const role_names[JFR_ROLES] = {
	[ROLE_NONE] = "",
	[ROLE_ALLOCATION_SIZE] = "allocationSize",
	[ROLE_CONTEXT_ID] = "contextId",
	[ROLE_DURATION] = "duration",
	[ROLE_EVENT_THREAD] = "eventThread",
	[ROLE_FRAMES] = "frames",
	[ROLE_ID] = "id",
	[ROLE_JAVA_NAME] = "javaName",
	[ROLE_LINE_NUMBER] = "lineNumber",
	[ROLE_LOST_SAMPLES] = "lostSamples",
	[ROLE_METHOD] = "method",
	[ROLE_NAME] = "name",
	[ROLE_OBJECT_CLASS] = "objectClass",
	[ROLE_OS_NAME] = "osName",
	[ROLE_SAMPLED_THREAD] = "sampledThread",
	[ROLE_SAMPLES] = "samples",
	[ROLE_SAMPLING_PERIOD] = "samplingPeriod",
	[ROLE_SIZE] = "size",
	[ROLE_SPAN_ID] = "spanId",
	[ROLE_SPAN_NAME] = "spanName",
	[ROLE_STACK_TRACE] = "stackTrace",
	[ROLE_START_TIME] = "startTime",
	[ROLE_STATE] = "state",
	[ROLE_STRING] = "string",
	[ROLE_THREAD] = "thread",
	[ROLE_TLAB_SIZE] = "tlabSize",
	[ROLE_TRUNCATED] = "truncated",
	[ROLE_TYPE] = "type",
	[ROLE_VALUE] = "value",
	[ROLE_VIRTUAL] = "virtual",
	[ROLE_WEIGHT] = "weight",
};

static const struct
{
	const char *name;
	JfrEncoding encoding;
} primitives[] = {
	{"boolean", JFR_BYTE}, {"byte", JFR_BYTE},	   {"char", JFR_SHORT},
	{"short", JFR_SHORT},  {"int", JFR_INT},	   {"long", JFR_LONG},
	{"float", JFR_FLOAT},  {"double", JFR_DOUBLE}, {"java.lang.String", JFR_STRING},
};

typedef struct MetadataReader
{
	JfrInput *input;
	StringTable strings;
	JfrMetadata *metadata;
} MetadataReader;

/* What the elements "class" and "field" say. */
typedef struct Attributes
{
	Slice name;
	Slice type_id; /* a class's own, or that of a field's type */
	bool is_constant;
	bool is_array;
} Attributes;

static StringTable
read_strings(JfrInput *input)
{
	uint32 count = jfr_count(input);
	StringTable strings = {array_new(Slice, count), count};
	StringInfo text = makeStringInfo();
	uint64 key;

	foreach_index(i, count)
	{
		resetStringInfo(text);
		if (!jfr_string(input, text, &key))
			jfr_fail(jfr_offset(input), "a string of the metadata is a constant");
		strings.items[i] = text->len > 0 ? slice_copy(buffer_contents(text)) : SLICE("");
	}
	return strings;
}

static Slice
read_word(MetadataReader *reader)
{
	size_t offset = jfr_offset(reader->input);
	uint64 index = jfr_integer(reader->input, 4);

	if (index >= reader->strings.count)
		jfr_fail(offset, "the metadata lacks one of its strings");
	return reader->strings.items[index];
}

static Attributes
read_attributes(MetadataReader *reader)
{
	Attributes attributes = {SLICE(""), SLICE("")};
	uint32 count = jfr_count(reader->input);

	foreach_index(i, count)
	{
		Slice key = read_word(reader);
		Slice value = read_word(reader);

		if (slice_equal(key, SLICE("name")))
			attributes.name = value;
		else if (slice_equal(key, SLICE("id")) || slice_equal(key, SLICE("class")))
			attributes.type_id = value;
		else if (slice_equal(key, SLICE("constantPool")))
			attributes.is_constant = slice_equal(value, SLICE("true"));
		else if (slice_equal(key, SLICE("dimension")))
			attributes.is_array = !slice_equal(value, SLICE("0"));
	}
	return attributes;
}

static uint64
type_id_of(const MetadataReader *reader, const Attributes *attributes)
{
	int64 id;

	if (attributes->type_id.len > MAX_ID_DIGITS || !parse_signed(attributes->type_id, &id))
		jfr_fail(jfr_offset(reader->input),
				 psprintf("\"%s\" has no type id", text_for_message(attributes->name)));
	return id;
}

static uint32
add_type(MetadataReader *reader, const Attributes *attributes)
{
	JfrMetadata *metadata = reader->metadata;
	JfrType type = {attributes->name, JFR_STRUCT};

	for (size_t i = 0; i < lengthof(primitives); i++)
		if (slice_equal(type.name, slice_from_cstring(primitives[i].name)))
			type.encoding = primitives[i].encoding;
	check_limit(metadata->ntypes + 1, MAX_TYPES, "types in one JFR chunk");
	if (!id_map_add(&metadata->ids, type_id_of(reader, attributes), metadata->ntypes))
		jfr_fail(jfr_offset(reader->input), "two types have the same id");
	array_reserve(CurrentMemoryContext, metadata->types, metadata->capacity, metadata->ntypes + 1);
	metadata->types[metadata->ntypes] = type;
	return metadata->ntypes++;
}

/* JFR_STRUCT stands for its type's encoding, until that is known. */
static void
add_field(MetadataReader *reader, JfrType *type, const Attributes *attributes)
{
	JfrField field = {
		.name = attributes->name,
		.encoding = attributes->is_array ? JFR_ARRAY : JFR_STRUCT,
		.item_encoding = attributes->is_constant ? JFR_KEY : JFR_STRUCT,
		.type_id = type_id_of(reader, attributes),
	};

	for (JfrRole role = 0; role < JFR_ROLES; role++)
		if (slice_equal(field.name, slice_from_cstring(role_names[role])))
			field.role = role;
	array_reserve(CurrentMemoryContext, type->fields, type->field_capacity, type->nfields + 1);
	type->fields[type->nfields++] = field;
}

/* "owner" is the type that the parent element declares, or NO_INDEX. */
static void
/* NOLINTNEXTLINE(misc-no-recursion): at most MAX_JFR_NESTING deep */
read_element(MetadataReader *reader, uint32 owner, int depth)
{
	Slice name = read_word(reader);
	Attributes attributes = read_attributes(reader);
	uint32 nchildren = jfr_count(reader->input);
	uint32 declared = NO_INDEX;

	check_limit(depth, MAX_JFR_NESTING, "levels of nesting in a JFR record");
	if (slice_equal(name, SLICE("class")))
		declared = add_type(reader, &attributes);
	else if (slice_equal(name, SLICE("field")) && owner != NO_INDEX)
		add_field(reader, &reader->metadata->types[owner], &attributes);
	foreach_index(i, nchildren)
		read_element(reader, declared, depth + 1);
}

static void
link_fields(const JfrMetadata *metadata, JfrType *type, size_t offset)
{
	foreach_index(i, type->nfields)
	{
		JfrField *field = &type->fields[i];

		field->type = jfr_type(metadata, field->type_id);
		if (field->type == NULL)
			jfr_fail(offset, psprintf("the type of field \"%s\" is not declared",
									  text_for_message(field->name)));
		if (field->item_encoding != JFR_KEY)
			field->item_encoding = field->type->encoding;
		if (field->encoding != JFR_ARRAY)
			field->encoding = field->item_encoding;
		type->nvarints += field->encoding == JFR_KEY || field->encoding > JFR_BYTE;
		if (field->role != ROLE_NONE)
			type->by_role[field->role] = field;
	}
}

void
jfr_read_metadata(JfrInput *record, JfrMetadata *metadata)
{
	MetadataReader reader = {record, .metadata = metadata};
	size_t offset = jfr_offset(record);

	check_limit(cursor_remaining(&record->cursor), MAX_METADATA_BYTES,
				"bytes of metadata in one JFR chunk");
	*metadata = (JfrMetadata){0};
	id_map_init(&metadata->ids, USUAL_TYPE_IDS);

	jfr_long(record); /* start */
	jfr_long(record); /* duration */
	jfr_long(record); /* generation */
	reader.strings = read_strings(record);
	read_element(&reader, NO_INDEX, 1);
	foreach_index(i, metadata->ntypes)
		link_fields(metadata, &metadata->types[i], offset);
}

JfrType *
jfr_type_named(const JfrMetadata *metadata, const char *name)
{
	Slice wanted = slice_from_cstring(name);

	foreach_index(i, metadata->ntypes)
		if (slice_equal(metadata->types[i].name, wanted))
			return &metadata->types[i];
	return NULL;
}
