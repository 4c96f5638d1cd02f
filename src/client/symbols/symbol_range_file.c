/*
 * symbol_range_file.c
 *	  Writing ranges of a binary as pprof files.
 */
#include "postgres_fe.h"

#include <libiberty/demangle.h>

#include "catalog/pg_type_d.h"
#include "client/symbols/code_map.h"
#include "client/symbols/symbol_range_file.h"
#include "common/hashfn.h"
#include "common/logging.h"
#include "port/pg_bswap.h"
#include "proto/profile.pb-c.h"

/* A query opens whole symbol ranges, and each repeats its names: this balances the two. */
#define SYMBOL_RANGE_LINES 16384
#define MAX_LINES (SYMBOL_RANGE_LINES + MAX_INLINED_FRAMES)
#define SYMBOL_RANGE_STRING_BYTES (16 << 20)

/* One statement's parameter stays under a gigabyte. */
#define MAX_ARRAY_BYTES (1000 << 20)

typedef struct FunctionKey
{
	const char *name;
	const char *file;
} FunctionKey;

typedef struct FunctionEntry
{
	FunctionKey key;
	uint64 id;
	char status;
} FunctionEntry;

#define SH_PREFIX functions
#define SH_ELEMENT_TYPE FunctionEntry
#define SH_KEY_TYPE FunctionKey
#define SH_KEY key
#define SH_HASH_KEY(table, key) hash_bytes((const unsigned char *) &(key), sizeof(key))
#define SH_EQUAL(table, a, b) ((a).name == (b).name && (a).file == (b).file)
#define SH_RAW_ALLOCATOR pg_malloc0
#define SH_SCOPE static inline
#define SH_DECLARE
#define SH_DEFINE
#include "lib/simplehash.h"

typedef struct Range
{
	Perftools__Profiles__Location location;
	Perftools__Profiles__Sample sample;
	int64_t length;
} Range;

/* protobuf-c takes each list as an array of pointers. */
struct SymbolRangeWriter
{
	Symbols *symbols;
	const char *file;
	functions_hash *function_ids;
	uint64 bias; /* from an offset to its virtual address; one for a symbol range */
	size_t nranges;
	size_t nlines;
	size_t nfunctions;
	size_t nstrings;
	size_t string_bytes;
	Range ranges[MAX_LINES];
	Perftools__Profiles__Line lines[MAX_LINES];
	Perftools__Profiles__Function functions[MAX_LINES];
	Perftools__Profiles__Location *location_list[MAX_LINES];
	Perftools__Profiles__Sample *sample_list[MAX_LINES];
	Perftools__Profiles__Line *line_list[MAX_LINES];
	Perftools__Profiles__Function *function_list[MAX_LINES];
	ProtobufCBinaryData strings[3 * MAX_LINES + 5];
};

/* The server keeps each string once, so none is looked for here. */
static int64
add_string(SymbolRangeWriter *writer, const char *string)
{
	size_t len = strlen(string);

	writer->strings[writer->nstrings] = (ProtobufCBinaryData){len, (uint8 *) pg_strdup(string)};
	writer->string_bytes += len;
	return writer->nstrings++;
}

static uint64
function_id(SymbolRangeWriter *writer, const Frame *frame)
{
	bool is_known;
	FunctionEntry *entry =
		functions_insert(writer->function_ids, (FunctionKey){frame->name, frame->file}, &is_known);
	Perftools__Profiles__Function *function = &writer->functions[writer->nfunctions];
	char *demangled;

	if (is_known)
		return entry->id;
	demangled = cplus_demangle(frame->name, DMGL_AUTO | DMGL_PARAMS | DMGL_ANSI);
	perftools__profiles__function__init(function);
	writer->function_list[writer->nfunctions++] = function;
	function->id = entry->id = writer->nfunctions;
	function->system_name = add_string(writer, frame->name);
	function->name = demangled != NULL ? add_string(writer, demangled) : function->system_name;
	function->filename = frame->file != NULL ? add_string(writer, frame->file) : 0;
	free(demangled);
	return function->id;
}

static void
append_word(StringInfo buffer, uint32 word)
{
	word = pg_hton32(word);
	appendBinaryStringInfo(buffer, (const char *) &word, sizeof(word));
}

/* The array's head is its dimensions, whether it has nulls, its type, length and lower bound. */
static void
append_element(Symbols *symbols, const Perftools__Profiles__Profile *profile)
{
	const uint32 head[] = {1, 0, BYTEAOID, ++symbols->nsymbol_ranges, 1};
	size_t size = perftools__profiles__profile__get_packed_size(profile);
	StringInfo array = &symbols->array;
	int len = Max(array->len, (int) sizeof(head));

	if (len + size > MAX_ARRAY_BYTES)
		pg_fatal("the symbols take more than %d MB", MAX_ARRAY_BYTES >> 20);
	if (array->data == NULL)
		initStringInfo(array);
	for (size_t i = 0; i < lengthof(head); i++)
	{
		uint32 word = pg_hton32(head[i]);

		memcpy(array->data + sizeof(word) * i, &word, sizeof(word));
	}
	array->len = len;
	append_word(array, size);
	enlargeStringInfo(array, (int) size);
	array->len +=
		(int) perftools__profiles__profile__pack(profile, (uint8 *) array->data + array->len);
}

static void
write_symbol_range(SymbolRangeWriter *writer)
{
	const Range *last = &writer->ranges[writer->nranges - 1];
	Perftools__Profiles__Profile profile = PERFTOOLS__PROFILES__PROFILE__INIT;
	Perftools__Profiles__ValueType type = PERFTOOLS__PROFILES__VALUE_TYPE__INIT;
	Perftools__Profiles__Mapping mapping = PERFTOOLS__PROFILES__MAPPING__INIT;

	type.type = add_string(writer, "code");
	type.unit = add_string(writer, "bytes");
	mapping.id = 1;
	mapping.file_offset = writer->ranges[0].location.address;
	mapping.memory_start = mapping.file_offset + writer->bias;
	mapping.memory_limit = last->location.address + last->length + writer->bias;
	mapping.filename = add_string(writer, writer->file);
	mapping.build_id = add_string(writer, writer->symbols->build_id);
	mapping.has_functions = true;
	mapping.has_filenames = mapping.has_line_numbers = mapping.has_inline_frames =
		writer->symbols->has_lines;

	profile.n_sample_type = profile.n_mapping = 1;
	profile.sample_type = (Perftools__Profiles__ValueType *[]){&type};
	profile.mapping = (Perftools__Profiles__Mapping *[]){&mapping};
	profile.n_sample = profile.n_location = writer->nranges;
	profile.sample = writer->sample_list;
	profile.location = writer->location_list;
	profile.n_function = writer->nfunctions;
	profile.function = writer->function_list;
	profile.n_string_table = writer->nstrings;
	profile.string_table = writer->strings;
	append_element(writer->symbols, &profile);

	while (writer->nstrings > 0)
		pg_free(writer->strings[--writer->nstrings].data);
	writer->nranges = writer->nlines = writer->nfunctions = writer->string_bytes = 0;
	functions_reset(writer->function_ids);
}

SymbolRangeWriter *
writer_begin(Symbols *symbols, const char *file)
{
	SymbolRangeWriter *writer = pg_malloc0(sizeof(SymbolRangeWriter));

	writer->symbols = symbols;
	writer->file = file;
	writer->function_ids = functions_create(MAX_LINES, NULL);
	symbols->nranges = 0;
	return writer;
}

static bool
continues_last(SymbolRangeWriter *writer, uint64 offset, const Frame *frames, int count)
{
	const Range *last = &writer->ranges[writer->nranges - 1];

	if (last->location.address + last->length != offset || last->location.n_line != (size_t) count)
		return false;
	for (int i = 0; i < count; i++)
	{
		const Perftools__Profiles__Line *line = last->location.line[i];
		const FunctionEntry *entry;

		if (line->line != frames[i].line)
			return false;
		entry =
			functions_lookup(writer->function_ids, (FunctionKey){frames[i].name, frames[i].file});
		if (entry == NULL || entry->id != line->function_id)
			return false;
	}
	return true;
}

void
writer_add(SymbolRangeWriter *writer, uint64 address, uint64 offset, uint64 length,
		   const Frame *frames, int count)
{
	Range *range;

	if (writer->nranges > 0 && writer->bias != address - offset)
		write_symbol_range(writer);
	writer->bias = address - offset;
	if (writer->nranges > 0 && continues_last(writer, offset, frames, count))
	{
		writer->ranges[writer->nranges - 1].length += length;
		return;
	}
	if (writer->nlines >= SYMBOL_RANGE_LINES || writer->string_bytes >= SYMBOL_RANGE_STRING_BYTES)
		write_symbol_range(writer);
	if (writer->nstrings == 0)
		add_string(writer, "");

	range = &writer->ranges[writer->nranges];
	*range =
		(Range){PERFTOOLS__PROFILES__LOCATION__INIT, PERFTOOLS__PROFILES__SAMPLE__INIT, length};
	writer->location_list[writer->nranges] = &range->location;
	writer->sample_list[writer->nranges] = &range->sample;
	writer->symbols->nranges++;
	range->location.id = ++writer->nranges;
	range->location.mapping_id = 1;
	range->location.address = offset;
	range->location.n_line = count;
	range->location.line = &writer->line_list[writer->nlines];
	range->sample.n_location_id = range->sample.n_value = 1;
	range->sample.location_id = &range->location.id;
	range->sample.value = &range->length;
	for (int i = 0; i < count; i++)
	{
		Perftools__Profiles__Line *line = &writer->lines[writer->nlines];

		perftools__profiles__line__init(line);
		line->function_id = function_id(writer, &frames[i]);
		line->line = frames[i].line;
		writer->line_list[writer->nlines++] = line;
	}
}

void
writer_end(SymbolRangeWriter *writer)
{
	if (writer->nranges > 0)
		write_symbol_range(writer);
	functions_destroy(writer->function_ids);
	pg_free(writer);
}
