/*
 * scan.h
 *	  Finds the records of a pprof file, and unpacks them one at a time.
 *
 * Given a whole file, protobuf-c would build every message before any limit
 * could be checked: fifty times the file's size, for a file of empty ones.
 */
#ifndef PPROF_PPROF_SCAN_H
#define PPROF_PPROF_SCAN_H

#include <protobuf-c/protobuf-c.h>

#include "core/string_pool.h"

/* The fields of the message Profile. */
typedef enum ProfileField
{
	FIELD_SAMPLE_TYPE = 1,
	FIELD_SAMPLE,
	FIELD_MAPPING,
	FIELD_LOCATION,
	FIELD_FUNCTION,
	FIELD_STRING,
	FIELD_DROP_FRAMES,
	FIELD_KEEP_FRAMES,
	FIELD_TIME,
	FIELD_DURATION,
	FIELD_PERIOD_TYPE,
	FIELD_PERIOD,
	FIELD_COMMENT,
	FIELD_DEFAULT_TYPE,
	FIELD_DOC_URL
} ProfileField;

#define NFIELDS (FIELD_DOC_URL + 1)

typedef struct FieldScan
{
	StringTable records; /* of a message or string field */
	uint32 capacity;
	int64 number; /* the last value of a scalar field */
} FieldScan;

typedef struct FileScan
{
	Slice file;
	FieldScan fields[NFIELDS];
	int64 *comments;
	uint32 ncomments;
	uint32 comment_capacity;
	uint32 sample_type_runs; /* more than one if other fields come between them */
	uint32 empty_strings;

	struct QuickMessages *quick;

	/* The arena that records are unpacked into */
	MemoryContext overflow;
	char *block;
	size_t block_used;
} FileScan;

extern FileScan *scan_file(Slice file);

/* Unpacks a record.  The message lasts until the next call. */
extern void *scan_unpack(FileScan *scan, ProfileField field, uint32 index);

/* Whether a file that fails a check may be two. */
extern bool scan_looks_joined(const FileScan *scan);

extern void report_joined_files(void) __attribute__((noreturn, cold));

/* Raises 22P03, with a hint if the file looks like something else. */
extern void report_bad_file(const FileScan *scan, const char *problem)
	__attribute__((noreturn, cold));

#endif
