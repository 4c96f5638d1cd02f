/*
 * values.c
 *	  Structs, arrays and pools of constants.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "core/text.h"
#include "format/jfr/values.h"

#define MAX_CONSTANTS (1U << 22)
#define SMALL_KEYS 255 /* found without hashing, as are keys that count up from 1 */

/* Many constants can refer to one that is huge. */
#define MAX_SPELLED_BYTES ((uint64) 1 << 30)

/* NOLINTBEGIN(misc-no-recursion): at most MAX_JFR_NESTING deep */
static void skip_composite(JfrInput *input, const JfrField *field, JfrEncoding encoding, int depth);

/* "encoding" is that of the field, or of its items. */
static pg_attribute_always_inline uint64
read_value(JfrInput *input, const JfrField *field, JfrEncoding encoding, int depth)
{
	size_t offset;

	if (encoding == JFR_KEY || encoding == JFR_LONG)
		return jfr_long(input);
	if (encoding == JFR_INT)
		return (int32) jfr_integer(input, 4);
	if (encoding == JFR_BYTE)
		return (int8) jfr_fixed(input, 1);
	if (encoding == JFR_SHORT)
		return (int16) jfr_integer(input, 2);
	offset = jfr_offset(input);
	skip_composite(input, field, encoding, depth + 1);
	return offset;
}

static void
skip_structs(JfrInput *input, const JfrType *type, uint32 count, int depth)
{
	/* So every value takes a byte at least, and time follows the file's size. */
	if (type->nfields == 0 && count > 0)
		jfr_fail(jfr_offset(input),
				 psprintf("type \"%s\" has no fields", text_for_message(type->name)));

	/* Most of a checkpoint is frames, which are like this. */
	if (input->is_compressed && type->nvarints == type->nfields)
	{
		jfr_skip_integers(input, (uint64) count * type->nfields);
		return;
	}
	foreach_index(i, count)
		for (const JfrField *field = type->fields; field < type->fields + type->nfields; field++)
			read_value(input, field, field->encoding, depth);
}

static void
skip_composite(JfrInput *input, const JfrField *field, JfrEncoding encoding, int depth)
{
	uint64 key;

	check_limit(depth, MAX_JFR_NESTING, "levels of nesting in a JFR record");
	if (encoding == JFR_STRING)
		jfr_string(input, NULL, &key);
	else if (encoding == JFR_STRUCT)
		skip_structs(input, field->type, 1, depth);
	else if (encoding != JFR_ARRAY)
		jfr_bytes(input, encoding == JFR_FLOAT ? 4 : 8);
	else if (field->item_encoding == JFR_STRUCT)
		skip_structs(input, field->type, jfr_count(input), depth);
	else
		for (uint32 left = jfr_count(input); left > 0 && continue_unless_interrupted(); left--)
			read_value(input, field, field->item_encoding, depth);
}
/* NOLINTEND(misc-no-recursion) */

void
jfr_read_struct(JfrInput *input, const JfrType *type, JfrStruct *result)
{
	const JfrField *fields = type->fields;

	result->type = type;
	result->input = *input;
	for (uint32 i = 0; i < type->nfields; i++)
		result->values[fields[i].role] = read_value(input, &fields[i], fields[i].encoding, 0);
}

/* As in the JDK's reader, the first constant with a key stands. */
static void
index_pool(JfrChunk *chunk, JfrInput *body, JfrType *type)
{
	uint32 count = jfr_count(body);
	JfrField item = {.type = type};

	chunk->nlisted += count;
	check_limit(chunk->nlisted, MAX_CONSTANTS, "constants in one JFR chunk");
	if (type->pool == NULL)
	{
		type->pool = palloc(sizeof(IdMap));
		id_map_init(type->pool, SMALL_KEYS + 2 * count);
	}
	foreach_index(i, count)
	{
		uint64 key = jfr_long(body);
		uint32 start = jfr_offset(body);

		if (type->encoding != JFR_STRUCT || type->nfields > 0)
			read_value(body, &item, type->encoding, 0);
		if (!id_map_add(type->pool, key, chunk->nconstants))
			continue;
		array_reserve(CurrentMemoryContext, chunk->constants, chunk->constant_capacity,
					  chunk->nconstants + 1);
		chunk->constants[chunk->nconstants++] = (JfrConstant){start, jfr_offset(body)};
	}
}

void
jfr_index_checkpoint(JfrChunk *chunk, JfrInput *body)
{
	uint32 npools;

	jfr_long(body);		/* start */
	jfr_long(body);		/* duration */
	jfr_long(body);		/* the way back to the one before */
	jfr_fixed(body, 1); /* why it was written */
	npools = jfr_count(body);
	foreach_index(i, npools)
	{
		size_t offset = jfr_offset(body);
		JfrType *type = jfr_type(&chunk->metadata, jfr_long(body));

		if (type == NULL)
			jfr_fail(offset, "the type of a constant pool is not declared");
		index_pool(chunk, body, type);
	}
	if (cursor_remaining(&body->cursor) > 0)
		jfr_fail(jfr_offset(body), "a checkpoint is longer than its constants");
}

void
jfr_fail_field(const JfrStruct *owner, JfrRole role, const char *expected)
{
	jfr_fail(jfr_offset(&owner->input), psprintf("field \"%s\" of \"%s\" is not %s",
												 text_for_message(owner->type->by_role[role]->name),
												 text_for_message(owner->type->name), expected));
}

static JfrInput
open_constant(JfrChunk *chunk, const JfrConstant *constant)
{
	JfrInput input = chunk->records;

	*chunk->spelled_bytes += constant->end - constant->start;
	check_limit(*chunk->spelled_bytes, MAX_SPELLED_BYTES, "bytes of JFR constants to spell out");
	input.cursor.next = input.file + constant->start;
	return input;
}

static JfrInput
open_field(const JfrStruct *owner, JfrRole role)
{
	JfrInput input = owner->input;

	input.cursor.next = input.file + owner->values[role];
	return input;
}

bool
jfr_follow(JfrChunk *chunk, const JfrStruct *owner, JfrRole role, JfrStruct *result)
{
	const JfrConstant *constant = jfr_constant(chunk, owner, role);
	JfrInput input;

	if (constant == NULL)
		return false;
	if (owner->type->by_role[role]->type->encoding != JFR_STRUCT)
		jfr_fail_field(owner, role, "a struct");
	input = open_constant(chunk, constant);
	jfr_read_struct(&input, owner->type->by_role[role]->type, result);
	return true;
}

uint32
jfr_array(const JfrStruct *owner, JfrRole role, JfrInput *items)
{
	const JfrField *field = owner->type->by_role[role];

	if (field == NULL)
		return 0;
	if (field->encoding != JFR_ARRAY || field->item_encoding != JFR_STRUCT)
		jfr_fail_field(owner, role, "an array of structs");
	*items = open_field(owner, role);
	return jfr_count(items);
}

static void
append_string(JfrChunk *chunk, JfrInput input, StringInfo text)
{
	uint64 key;

	for (int depth = 1; !jfr_string(&input, text, &key) && chunk->string_type != NULL; depth++)
	{
		const JfrConstant *constant = jfr_find_constant(chunk, chunk->string_type, key);

		if (constant == NULL)
			return;
		check_limit(depth, MAX_JFR_NESTING, "levels of nesting in a JFR record");
		input = open_constant(chunk, constant);
	}
}

static void
/* NOLINTNEXTLINE(misc-no-recursion): at most MAX_JFR_NESTING deep */
append_text(JfrChunk *chunk, const JfrStruct *owner, JfrRole role, StringInfo text, int depth)
{
	const JfrField *field = owner->type->by_role[role];
	const JfrConstant *constant;
	JfrStruct wrapper = {0};

	check_limit(depth, MAX_JFR_NESTING, "levels of nesting in a JFR record");
	if (field == NULL)
		return;
	if (field->encoding == JFR_STRING)
		append_string(chunk, open_field(owner, role), text);
	else if (field->encoding != JFR_KEY)
		jfr_fail_field(owner, role, "a string");
	else if (field->type->encoding == JFR_STRING)
	{
		if ((constant = jfr_constant(chunk, owner, role)) != NULL)
			append_string(chunk, open_constant(chunk, constant), text);
	}
	else if (jfr_follow(chunk, owner, role, &wrapper))
		append_text(chunk, &wrapper, jfr_has(&wrapper, ROLE_STRING) ? ROLE_STRING : ROLE_NAME, text,
					depth + 1);
}

void
jfr_append_text(JfrChunk *chunk, const JfrStruct *owner, JfrRole role, StringInfo text)
{
	append_text(chunk, owner, role, text, 1);
}
