/*
 * metadata.h
 *	  The types that a chunk of a JFR recording declares.
 *
 * No layout is fixed: versions and profilers add, drop and reorder fields.  So a
 * field is known by its name, which gives it a role.
 */
#ifndef PPROF_JFR_METADATA_H
#define PPROF_JFR_METADATA_H

#include "format/id_map.h"
#include "format/jfr/input.h"

#define MAX_JFR_NESTING 16 /* of elements, of structs, and of constants that hold a string */

typedef enum JfrEncoding
{
	JFR_STRUCT,
	JFR_STRING,
	JFR_ARRAY,
	JFR_FLOAT,
	JFR_DOUBLE,
	JFR_KEY,  /* of a constant */
	JFR_BYTE, /* this and the rest are integers */
	JFR_SHORT,
	JFR_INT,
	JFR_LONG
} JfrEncoding;

typedef enum JfrRole
{
	ROLE_NONE,
	ROLE_ALLOCATION_SIZE,
	ROLE_CONTEXT_ID,
	ROLE_DURATION,
	ROLE_EVENT_THREAD,
	ROLE_FRAMES,
	ROLE_ID,
	ROLE_JAVA_NAME,
	ROLE_LINE_NUMBER,
	ROLE_LOST_SAMPLES,
	ROLE_METHOD,
	ROLE_NAME,
	ROLE_OBJECT_CLASS,
	ROLE_OS_NAME,
	ROLE_SAMPLED_THREAD,
	ROLE_SAMPLES,
	ROLE_SAMPLING_PERIOD,
	ROLE_SIZE,
	ROLE_SPAN_ID,
	ROLE_SPAN_NAME,
	ROLE_STACK_TRACE,
	ROLE_START_TIME,
	ROLE_STATE,
	ROLE_STRING,
	ROLE_THREAD,
	ROLE_TLAB_SIZE,
	ROLE_TRUNCATED,
	ROLE_TYPE,
	ROLE_VALUE,
	ROLE_VIRTUAL,
	ROLE_WEIGHT,
	JFR_ROLES
} JfrRole;

typedef struct JfrField
{
	Slice name;
	JfrRole role;
	JfrEncoding encoding;
	JfrEncoding item_encoding; /* the same, unless it is an array */
	uint64 type_id;
	struct JfrType *type;
} JfrField;

typedef struct JfrType
{
	Slice name;
	JfrEncoding encoding;
	JfrField *fields;
	uint32 nfields;
	uint32 field_capacity;
	uint32 nvarints; /* the fields that are one integer, which a chunk may compress */
	const JfrField *by_role[JFR_ROLES]; /* NULL where it has no such field */
	IdMap *pool;						/* its constants by key; NULL if it has none */
	const struct JfrEventRule *rule;	/* NULL unless it is an event that is read */
} JfrType;

typedef struct JfrMetadata
{
	JfrType *types;
	uint32 ntypes;
	uint32 capacity;
	IdMap ids;
} JfrMetadata;

/* "record" is the metadata event, after its size and type. */
extern void jfr_read_metadata(JfrInput *record, JfrMetadata *metadata);

/* Both give NULL if there is none. */
extern JfrType *jfr_type_named(const JfrMetadata *metadata, const char *name);

static inline JfrType *
jfr_type(const JfrMetadata *metadata, uint64 id)
{
	uint32 index = id_map_find(&metadata->ids, id);

	return index == NO_INDEX ? NULL : &metadata->types[index];
}

#endif
