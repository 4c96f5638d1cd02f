/*
 * otlp.c
 *	  OpenTelemetry's export request for profiles.
 */
#include "postgres.h"

#include "format/otlp/json.h"
#include "format/otlp/layout.h"
#include "format/otlp/otlp.h"
#include "format/otlp/profiles.h"
#include "format/text/words.h"
#include "utils/memutils.h"

/* Every pprof file has this field, and no request does. */
#define PPROF_STRING_TABLE 6

#define JSON_TEST_BYTES 256

/* An empty dictionary and nothing else, as the Collector's releases write it. */
#define EMPTY_REQUEST SLICE("\x12\x00")
#define EMPTY_JSON_REQUEST SLICE("{\"dictionary\":{}}")

/* Whether it has a field of bytes with a number in this range. */
static bool
has_bytes_field(Slice message, uint64 least, uint64 greatest)
{
	Cursor cursor = cursor_over(message);
	WireField field;

	while (wire_next(&cursor, &field) == WIRE_OK && continue_unless_interrupted())
		if (field.type == WIRE_BYTES && field.number >= least && field.number <= greatest)
			return true;
	return false;
}

/*
 * pprof starts with the same two fields, but its sample types hold only numbers
 * and its samples have no field 5.  So its first field is all that is looked at.
 */
static bool
is_protobuf_request(Slice file)
{
	Cursor cursor = cursor_over(file);
	WireField field;

	do
	{
		CHECK_FOR_INTERRUPTS();
		if (wire_next(&cursor, &field) != WIRE_OK || field.type != WIRE_BYTES ||
			field.number > REQUEST_DICTIONARY)
			return slice_equal(file, EMPTY_REQUEST);
	} while (field.bytes.len == 0);

	if (field.number == REQUEST_DICTIONARY
			? !has_bytes_field(field.bytes, TABLE_STRINGS, TABLE_STRINGS)
			: !has_bytes_field(field.bytes, RESOURCE_PROFILES_RESOURCE,
							   RESOURCE_PROFILES_SCHEMA_URL))
		return false;
	return !has_bytes_field(file, PPROF_STRING_TABLE, PPROF_STRING_TABLE);
}

static bool
is_otlp(const Glimpse *glimpse)
{
	if (!glimpse->is_text)
		return is_protobuf_request(glimpse->file);
	return glimpse_has_json_key(glimpse, "resourceProfiles") ||
		   glimpse_has_json_key(glimpse, "resource_profiles") ||
		   slice_equal(glimpse->first_line, EMPTY_JSON_REQUEST) ||
		   (glimpse_has_json_key(glimpse, "dictionary") &&
			glimpse_has_json_key(glimpse, "stringTable"));
}

/*
 * A newline and a brace also start a resource of 123 bytes.  But a request's
 * protobuf soon has a control character, such as the tag of a field 2, and JSON has none.
 */
static bool
is_json(Slice file)
{
	Slice text = slice_without_bom(file);
	char first = '\0';

	foreach_index(i, Min(text.len, JSON_TEST_BYTES))
	{
		char c = text.data[i];

		if (is_blank(c) || c == '\n')
			continue;
		if ((uint8) c < ' ')
			return false;
		if (first == '\0')
			first = c;
	}
	return text.len > 0 && (first == '{' || first == '\0');
}

/* Returns the bytes that the file has spelled out, given those of the requests before. */
static uint64
read_request(Slice protobuf, bool was_json, uint64 spelled_bytes, Imported *imported)
{
	Request *request = request_open(protobuf, was_json);

	request->spelled_bytes = spelled_bytes;
	request->layout = request_find_layout(request);
	request_import(request, imported);
	return request->spelled_bytes;
}

/* The Collector's file exporter writes one request on each line. */
static void
read_json_requests(Slice file, Imported *imported)
{
	JsonReader *reader = json_reader_begin(file, OTLP_NAME);
	MemoryContext per_request =
		AllocSetContextCreate(CurrentMemoryContext, "OTLP request", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(per_request);
	uint64 spelled_bytes = 0;
	uint32 count = 0;

	do
	{
		check_limit(++count, MAX_FILE_PROFILES, "OTLP requests in its file");
		spelled_bytes = read_request(otlp_json_to_protobuf(reader), true, spelled_bytes, imported);
		MemoryContextReset(per_request);
	} while (json_peek(reader) == '{');
	json_reader_end(reader);
	MemoryContextSwitchTo(caller);
	MemoryContextDelete(per_request);
}

static void
read_otlp(Slice file, Imported *imported)
{
	if (is_json(file))
		read_json_requests(file, imported);
	else
		read_request(file, false, 0, imported);
}

const Format otlp_format = {"otlp", is_otlp, read_otlp,
							"It looks like an OTLP request. Read it with pprof_import_all."};
