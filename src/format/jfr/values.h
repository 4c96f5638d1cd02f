/*
 * values.h
 *	  Reads events and constants as their chunk's metadata lays them out.
 *
 * A checkpoint is only indexed.  A constant is read when an event first needs it.
 */
#ifndef PPROF_JFR_VALUES_H
#define PPROF_JFR_VALUES_H

#include "format/jfr/chunk.h"

/* An event, a constant or an item of an array. */
typedef struct JfrStruct
{
	const JfrType *type;
	JfrInput input;			  /* at its start */
	uint64 values[JFR_ROLES]; /* an integer or a key; of anything else, its offset */
} JfrStruct;

/* What a constant has been turned into. */
typedef enum JfrUse
{
	USE_NONE,
	USE_STACK,
	USE_FUNCTION,
	USE_THREAD,
	USE_CLASS,
	USE_STATE
} JfrUse;

typedef struct JfrConstant
{
	uint32 start;
	uint32 end;
	JfrUse use; /* odd metadata may put one constant to several */
	uint32 result;
} JfrConstant;

extern void jfr_index_checkpoint(JfrChunk *chunk, JfrInput *body);
extern void jfr_read_struct(JfrInput *input, const JfrType *type, JfrStruct *result);

extern void jfr_fail_field(const JfrStruct *owner, JfrRole role, const char *expected)
	__attribute__((noreturn, cold));

static inline bool
jfr_has(const JfrStruct *owner, JfrRole role)
{
	return owner->type->by_role[role] != NULL;
}

/* 0 if there is no such field. */
static inline int64
jfr_number(const JfrStruct *owner, JfrRole role)
{
	if (!jfr_has(owner, role))
		return 0;
	if (unlikely(owner->type->by_role[role]->encoding < JFR_BYTE))
		jfr_fail_field(owner, role, "an integer");
	return (int64) owner->values[role];
}

static inline JfrConstant *
jfr_find_constant(const JfrChunk *chunk, const JfrType *type, uint64 key)
{
	uint32 index = type->pool == NULL ? NO_INDEX : id_map_find(type->pool, key);

	return index == NO_INDEX ? NULL : &chunk->constants[index];
}

/* NULL if there is no such field, or no such constant, which is how null is written. */
static inline JfrConstant *
jfr_constant(const JfrChunk *chunk, const JfrStruct *owner, JfrRole role)
{
	const JfrField *field = owner->type->by_role[role];

	if (field == NULL)
		return NULL;
	if (unlikely(field->encoding != JFR_KEY))
		jfr_fail_field(owner, role, "a constant");
	return jfr_find_constant(chunk, field->type, owner->values[role]);
}

/* Reads the constant that a field refers to.  False where jfr_constant gives NULL. */
extern bool jfr_follow(JfrChunk *chunk, const JfrStruct *owner, JfrRole role, JfrStruct *result);

/* The length of an array of structs, 0 if there is no such field.  *items is at the first. */
extern uint32 jfr_array(const JfrStruct *owner, JfrRole role, JfrInput *items);

/* Appends a string, which may be wrapped in constants, as a symbol is.  Null is empty. */
extern void jfr_append_text(JfrChunk *chunk, const JfrStruct *owner, JfrRole role, StringInfo text);

#endif
