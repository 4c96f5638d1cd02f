/*
 * read.c
 *	  Checking the records of a pprof file, and feeding them to a builder.
 */
#include "postgres.h"

#include "core/builder.h"
#include "format/id_map.h"
#include "format/pprof/pprof.h"
#include "format/pprof/quick.h"
#include "format/pprof/scan.h"

typedef struct FileReader
{
	FileScan *scan;
	ProfileBuilder *builder;
	StringTable strings;

	/* Where each string of the file went in each pool, or NO_INDEX */
	uint32 *names;
	uint32 *files;
	uint32 *label_strings;

	IdMap mappings;
	IdMap functions;
	IdMap locations;

	/* The record being read, for errors */
	const char *place;
	uint32 position;

	Line *lines;
	Label *labels;
	uint32 line_capacity;
	uint32 label_capacity;
} FileReader;

static void report_bad_record(const FileReader *reader, const char *problem)
	__attribute__((noreturn, cold));

static void
report_bad_record(const FileReader *reader, const char *problem)
{
	if (scan_looks_joined(reader->scan))
		report_joined_files();
	report_bad_file(reader->scan, reader->position == 0 ? psprintf("%s %s", reader->place, problem)
														: psprintf("%s %u %s", reader->place,
																   reader->position, problem));
}

static inline uint32
count_records(const FileReader *reader, ProfileField field)
{
	return reader->scan->fields[field].records.count;
}

static inline void *
read_record(FileReader *reader, ProfileField field, const char *place, uint32 index)
{
	reader->place = place;
	reader->position = index + 1;
	return scan_unpack(reader->scan, field, index);
}

static inline Slice
get_string(const FileReader *reader, int64 index)
{
	if (unlikely((uint64) index >= reader->strings.count))
		report_bad_record(reader, psprintf("refers to string %lld, but the table has only %u",
										   (long long) index, reader->strings.count));
	return reader->strings.items[index];
}

static inline uint32
intern_string(const FileReader *reader, StringPool *pool, uint32 *known, int64 index)
{
	Slice string = get_string(reader, index);

	if (known[index] == NO_INDEX)
		known[index] = string_pool_add(pool, string);
	return known[index];
}

static inline void
define_id(const FileReader *reader, IdMap *map, uint64 id, uint32 index)
{
	if (unlikely(!id_map_add(map, id, index)))
		report_bad_record(
			reader, psprintf("has the id %llu, which is used twice", (unsigned long long) id));
}

static inline uint32
resolve_id(const FileReader *reader, const IdMap *map, const char *table, uint64 id)
{
	uint32 index = id_map_find(map, id);

	if (unlikely(index == NO_INDEX))
		report_bad_record(reader, psprintf("refers to %s id %llu, which is not in the file", table,
										   (unsigned long long) id));
	return index;
}

static void
read_strings(FileReader *reader)
{
	reader->strings = reader->scan->fields[FIELD_STRING].records;
	if (reader->strings.count == 0)
		report_bad_file(reader->scan,
						"it has no string table, so it is cut short or not a profile");
	if (reader->strings.items[0].len != 0)
		report_bad_file(reader->scan, "string 0 of its table is not empty");
	reader->names = array_of_no_index(reader->strings.count);
	reader->files = array_of_no_index(reader->strings.count);
	reader->label_strings = array_of_no_index(reader->strings.count);
}

static ValueType
read_value_type(FileReader *reader, ProfileField field, const char *place, uint32 index)
{
	const ValueTypeMessage *message = read_record(reader, field, place, index);

	return (ValueType){get_string(reader, message->type), get_string(reader, message->unit)};
}

static Slice
read_string_field(FileReader *reader, ProfileField field, const char *place)
{
	reader->place = place;
	reader->position = 0;
	return get_string(reader, reader->scan->fields[field].number);
}

static void
read_header(FileReader *reader)
{
	const FileScan *scan = reader->scan;
	ProfileHeader *header = &reader->builder->profile.header;

	foreach_index(i, count_records(reader, FIELD_SAMPLE_TYPE))
		builder_add_sample_type(reader->builder,
								read_value_type(reader, FIELD_SAMPLE_TYPE, "sample type", i));
	foreach_index(i, count_records(reader, FIELD_PERIOD_TYPE))
		header->period_type = read_value_type(reader, FIELD_PERIOD_TYPE, "period type", i);
	header->default_type = read_string_field(reader, FIELD_DEFAULT_TYPE, "default_sample_type");
	header->period = scan->fields[FIELD_PERIOD].number;
	header->time_nanos = scan->fields[FIELD_TIME].number;
	header->duration_nanos = scan->fields[FIELD_DURATION].number;

	if (count_records(reader, FIELD_SAMPLE) == 0 && scan_looks_joined(scan))
		report_joined_files();
	if (count_records(reader, FIELD_SAMPLE) > 0 && header->ntypes == 0)
		report_bad_file(scan, "it has samples, but no sample types");
}

static void
read_notes(FileReader *reader)
{
	const FileScan *scan = reader->scan;
	ProfileNotes *notes = &reader->builder->profile.notes;

	notes->drop_frames = read_string_field(reader, FIELD_DROP_FRAMES, "drop_frames");
	notes->keep_frames = read_string_field(reader, FIELD_KEEP_FRAMES, "keep_frames");
	notes->doc_url = read_string_field(reader, FIELD_DOC_URL, "doc_url");
	notes->comments = (StringTable){array_new(Slice, scan->ncomments), scan->ncomments};
	reader->place = "comment";
	foreach_index(i, scan->ncomments)
	{
		reader->position = i + 1;
		notes->comments.items[i] = get_string(reader, scan->comments[i]);
	}
}

static void
read_mappings(FileReader *reader)
{
	id_map_init(&reader->mappings, count_records(reader, FIELD_MAPPING));
	foreach_index(i, count_records(reader, FIELD_MAPPING))
	{
		const MappingMessage *message = read_record(reader, FIELD_MAPPING, "mapping", i);
		Mapping mapping = {
			.start = message->memory_start,
			.limit = message->memory_limit,
			.offset = message->file_offset,
			.file = get_string(reader, message->filename),
			.build_id = get_string(reader, message->build_id),
			.flags = (message->has_functions ? MAPPING_HAS_FUNCTIONS : 0) |
					 (message->has_filenames ? MAPPING_HAS_FILENAMES : 0) |
					 (message->has_line_numbers ? MAPPING_HAS_LINE_NUMBERS : 0) |
					 (message->has_inline_frames ? MAPPING_HAS_INLINE_FRAMES : 0),
		};
		uint32 index = builder_add_mapping(reader->builder, &mapping);

		/* To a location, id 0 means no mapping. */
		if (message->id != 0)
			define_id(reader, &reader->mappings, message->id, index);
	}
}

/* An old .NET profiler gave every function id 0, and meant 1, 2, 3. */
static bool
functions_lack_ids(FileReader *reader)
{
	foreach_index(i, count_records(reader, FIELD_FUNCTION))
		if (((const FunctionMessage *) scan_unpack(reader->scan, FIELD_FUNCTION, i))->id != 0)
			return false;
	return true;
}

static void
read_functions(FileReader *reader)
{
	ProfileBuilder *builder = reader->builder;
	bool by_position = functions_lack_ids(reader);

	id_map_init(&reader->functions, count_records(reader, FIELD_FUNCTION));
	foreach_index(i, count_records(reader, FIELD_FUNCTION))
	{
		const FunctionMessage *message = read_record(reader, FIELD_FUNCTION, "function", i);
		Function function = {
			.name = intern_string(reader, &builder->names, reader->names, message->name),
			.system_name =
				intern_string(reader, &builder->names, reader->names, message->system_name),
			.file = intern_string(reader, &builder->files, reader->files, message->filename),
			.start_line = message->start_line,
		};

		if (!by_position && message->id == 0)
			report_bad_record(reader, "has the reserved id 0");
		define_id(reader, &reader->functions, by_position ? i + 1 : message->id,
				  builder_function(builder, &function));
	}
}

static void
read_locations(FileReader *reader)
{
	id_map_init(&reader->locations, count_records(reader, FIELD_LOCATION));
	foreach_index(i, count_records(reader, FIELD_LOCATION))
	{
		const LocationMessage *message = read_record(reader, FIELD_LOCATION, "location", i);
		Location location = {
			.address = message->address,
			.mapping = id_map_find(&reader->mappings, message->mapping_id),
			.nlines = message->n_line,
			.is_folded = message->is_folded,
		};

		if (message->id == 0)
			report_bad_record(reader, "has the reserved id 0");
		array_reserve(CurrentMemoryContext, reader->lines, reader->line_capacity, location.nlines);
		for (uint32 j = 0; j < location.nlines; j++)
		{
			const LineMessage *line = message->line[location.nlines - 1 - j];

			reader->lines[j] =
				(Line){resolve_id(reader, &reader->functions, "function", line->function_id),
					   line->line, line->column};
		}
		define_id(reader, &reader->locations, message->id,
				  builder_location(reader->builder, &location, reader->lines));
	}
}

static uint32
read_labels(FileReader *reader, const SampleMessage *sample)
{
	StringPool *pool = &reader->builder->label_strings;

	check_limit(sample->n_label, MAX_SAMPLE_LABELS, "labels on one sample");
	array_reserve(CurrentMemoryContext, reader->labels, reader->label_capacity, sample->n_label);
	for (size_t i = 0; i < sample->n_label; i++)
	{
		const LabelMessage *message = sample->label[i];
		Label *label = &reader->labels[i];

		*label = (Label){.key = intern_string(reader, pool, reader->label_strings, message->key)};
		if (message->str != 0)
			label->text = intern_string(reader, pool, reader->label_strings, message->str);
		else
		{
			label->number = message->num;
			label->unit = intern_string(reader, pool, reader->label_strings, message->num_unit);
		}
	}
	return builder_label_set(reader->builder, reader->labels, sample->n_label);
}

static void
read_samples(FileReader *reader)
{
	ProfileBuilder *builder = reader->builder;
	int ntypes = builder->profile.header.ntypes;

	foreach_index(i, count_records(reader, FIELD_SAMPLE))
	{
		const SampleMessage *sample = read_record(reader, FIELD_SAMPLE, "sample", i);
		uint32 node = ROOT_NODE;

		if (sample->n_value != (size_t) ntypes)
			report_bad_record(reader, psprintf("has %zu values, but there are %d sample types",
											   sample->n_value, ntypes));
		check_limit(sample->n_location_id, MAX_STACK_DEPTH, "frames in one stack");
		for (size_t depth = sample->n_location_id; depth-- > 0;)
			node = builder_push(
				builder, node,
				resolve_id(reader, &reader->locations, "location", sample->location_id[depth]));
		builder_sample(builder, node, read_labels(reader, sample), (const int64 *) sample->value);
	}
}

ProfileBuilder *
pprof_parse(Slice file)
{
	FileReader reader = {.scan = scan_file(file), .builder = builder_create(BUILDER_KEEP_SAMPLES)};

	read_strings(&reader);
	builder_expect(reader.builder, count_records(&reader, FIELD_FUNCTION),
				   count_records(&reader, FIELD_LOCATION), count_records(&reader, FIELD_SAMPLE));
	read_header(&reader);
	read_notes(&reader);
	read_mappings(&reader);
	read_functions(&reader);
	read_locations(&reader);
	read_samples(&reader);
	return reader.builder;
}

StoredProfile *
pprof_read(Slice file)
{
	return builder_finish(pprof_parse(file));
}

static void
import_pprof(Slice file, Imported *imported)
{
	imported_add(imported, pprof_read(file), NULL, 0);
}

const Format pprof_format = {"pprof", NULL, import_pprof, NULL};
