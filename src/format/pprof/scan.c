/*
 * scan.c
 *	  Finding the records of a pprof file, and unpacking them one at a time.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "format/import.h"
#include "format/pprof/quick.h"
#include "format/pprof/scan.h"
#include "format/wire.h"
#include "utils/memutils.h"

/* More than the largest sample or location within the other limits takes. */
#define MAX_RECORD_BYTES (1U << 22)

#define BLOCK_BYTES 8192

/* The fields that are not numbers. */
static const struct
{
	const char *name;
	const char *plural;
	uint32 limit;
	const ProtobufCMessageDescriptor *message;
} record_fields[NFIELDS] = {
	[FIELD_SAMPLE_TYPE] = {"sample type", "sample types", MAX_SAMPLE_TYPES,
						   &perftools__profiles__value_type__descriptor},
	[FIELD_SAMPLE] = {"sample", "samples", MAX_SAMPLES, &perftools__profiles__sample__descriptor},
	[FIELD_MAPPING] = {"mapping", "mappings", MAX_MAPPINGS,
					   &perftools__profiles__mapping__descriptor},
	[FIELD_LOCATION] = {"location", "locations", MAX_LOCATIONS,
						&perftools__profiles__location__descriptor},
	[FIELD_FUNCTION] = {"function", "functions", MAX_FUNCTIONS,
						&perftools__profiles__function__descriptor},
	[FIELD_STRING] = {"string", "strings", MAX_STRINGS, NULL},
	[FIELD_PERIOD_TYPE] = {"period type", "period types", MAX_SAMPLE_TYPES,
						   &perftools__profiles__value_type__descriptor},
};

void
report_joined_files(void)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
			errmsg("invalid profile: it is two files joined end to end"),
			errhint("Load each file by itself, and add them up with pprof_merge."));
}

void
report_bad_file(const FileScan *scan, const char *problem)
{
	const char *hint = format_sniff(scan->file)->hint;

	if (hint != NULL)
		problem = "it is not a pprof file";
	ereport(ERROR, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
			errmsg("invalid profile: %s", problem), hint != NULL ? errhint("%s", hint) : 0);
}

bool
scan_looks_joined(const FileScan *scan)
{
	return scan->sample_type_runs > 1 && scan->empty_strings > 1;
}

static void
add_comment(FileScan *scan, int64 string)
{
	check_limit(scan->ncomments + 1, MAX_COMMENTS, "comments");
	array_reserve(CurrentMemoryContext, scan->comments, scan->comment_capacity,
				  scan->ncomments + 1);
	scan->comments[scan->ncomments++] = string;
}

/* These two return false if the field cannot have such a value. */
static bool
take_number(FileScan *scan, ProfileField field, int64 number)
{
	if (field == FIELD_TIME && scan->fields[field].number != 0)
		report_joined_files();
	if (field == FIELD_COMMENT)
		add_comment(scan, number);
	scan->fields[field].number = number;
	return record_fields[field].name == NULL;
}

static inline bool
take_bytes(FileScan *scan, ProfileField field, Slice bytes)
{
	FieldScan *found = &scan->fields[field];

	if (unlikely(record_fields[field].name == NULL))
	{
		Cursor packed = cursor_over(bytes);
		uint64 string;

		while (field == FIELD_COMMENT && cursor_remaining(&packed) > 0)
		{
			if (!cursor_varint(&packed, &string))
				return false;
			add_comment(scan, string);
		}
		return field == FIELD_COMMENT;
	}

	check_limit(found->records.count + 1, record_fields[field].limit, record_fields[field].plural);
	array_reserve(CurrentMemoryContext, found->records.items, found->capacity,
				  found->records.count + 1);
	found->records.items[found->records.count++] = bytes;
	scan->empty_strings += field == FIELD_STRING && bytes.len == 0;
	return true;
}

/* Reads one field, and returns its number. */
static inline uint64
scan_field(FileScan *scan, Cursor *cursor)
{
	size_t offset = scan->file.len - cursor_remaining(cursor);
	WireField field;
	WireStatus status = wire_next(cursor, &field);
	bool valid = status != WIRE_NO_FIELD;

	if (status == WIRE_OK && field.number < NFIELDS)
		valid = field.type == WIRE_BYTES
					? take_bytes(scan, field.number, field.bytes)
					: field.type == WIRE_VARINT && take_number(scan, field.number, field.value);
	if (unlikely(!valid))
		report_bad_file(scan, psprintf("byte %zu does not start a field of profile.proto", offset));
	if (unlikely(status == WIRE_CUT_SHORT))
		report_bad_file(scan, psprintf("it is cut short in the field at byte %zu", offset));
	return field.number;
}

FileScan *
scan_file(Slice file)
{
	FileScan *scan = palloc0(sizeof(FileScan));
	Cursor cursor = cursor_over(file);
	uint64 previous = 0;

	scan->file = file;
	scan->quick = quick_messages_create(file);
	scan->block = palloc(BLOCK_BYTES);
	scan->overflow =
		AllocSetContextCreate(CurrentMemoryContext, "pprof record", ALLOCSET_DEFAULT_SIZES);
	check_limit(file.len, MAX_FILE_BYTES, "bytes as uncompressed protobuf");
	if (file.len == 0)
		report_bad_file(scan, "the file is empty");

	while (cursor_remaining(&cursor) > 0)
	{
		uint64 field = scan_field(scan, &cursor);

		CHECK_FOR_INTERRUPTS();
		scan->sample_type_runs += field == FIELD_SAMPLE_TYPE && previous != field;
		previous = field;
	}
	return scan;
}

/* An error may jump out of protobuf-c, since it holds nothing but this memory. */
static void *
arena_allocate(void *data, size_t size)
{
	FileScan *scan = data;

	size = MAXALIGN(size);
	if (unlikely(size > BLOCK_BYTES - scan->block_used))
	{
		CHECK_FOR_INTERRUPTS();
		return MemoryContextAlloc(scan->overflow, size);
	}
	scan->block_used += size;
	return scan->block + scan->block_used - size;
}

static void
arena_free(void *data, void *pointer)
{
}

void *
scan_unpack(FileScan *scan, ProfileField field, uint32 index)
{
	ProtobufCAllocator arena = {arena_allocate, arena_free, scan};
	Slice record = scan->fields[field].records.items[index];
	void *message = field == FIELD_SAMPLE	  ? (void *) quick_sample(scan->quick, record)
					: field == FIELD_LOCATION ? (void *) quick_location(scan->quick, record)
					: field == FIELD_FUNCTION ? (void *) quick_function(scan->quick, record)
											  : NULL;

	if (likely(message != NULL))
		return message;
	check_limit(record.len, MAX_RECORD_BYTES, "bytes in one record");
	scan->block_used = 0;
	if (unlikely(!scan->overflow->isReset))
		MemoryContextReset(scan->overflow);
	message = protobuf_c_message_unpack(record_fields[field].message, &arena, record.len,
										(const uint8 *) record.data);
	if (unlikely(message == NULL))
		report_bad_file(scan,
						psprintf("%s %u, at byte %zu, is malformed", record_fields[field].name,
								 index + 1, (size_t) (record.data - scan->file.data)));
	return message;
}
