/*
 * write.c
 *	  Writing a profile as protobuf, straight from its columns.
 *
 * core/file_size.c predicts the size of what this writes, and must follow any
 * change to it.  Field numbers are those of proto/profile.proto.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/samples.h"
#include "core/varint.h"
#include "format/pprof/pprof.h"
#include "format/pprof/scan.h"
#include "format/wire.h"

typedef struct FileWriter
{
	const Profile *profile;
	StringInfoData file;
	StringInfoData record; /* a field of the file */
	StringInfoData inner;  /* a field of the record */

	/* The string table is the label strings, the names, the files, and the rest. */
	uint32 name_offset;
	uint32 file_offset;
	uint32 rest_offset;
	StringPool rest;
} FileWriter;

static inline uint32
string_index(uint32 offset, uint32 index)
{
	return index == 0 ? 0 : offset + index;
}

static uint32
loose_string_index(FileWriter *writer, Slice string)
{
	return string_index(writer->rest_offset, string_pool_add(&writer->rest, string));
}

static void
write_value_type(FileWriter *writer, ProfileField field, const ValueType *type)
{
	put_number_field(&writer->record, 1, loose_string_index(writer, type->name));
	put_number_field(&writer->record, 2, loose_string_index(writer, type->unit));
	end_message(&writer->file, field, &writer->record);
}

static void
write_sample(FileWriter *writer, uint32 sample)
{
	const Profile *profile = writer->profile;
	uint32 set = profile->sample_label_sets[sample];
	const Label *labels = label_set_labels(profile, set);

	for (uint32 node = profile->sample_nodes[sample]; node != ROOT_NODE;
		 node = profile->nodes[node].parent)
		put_varint(&writer->inner, profile->nodes[node].item + 1);
	if (writer->inner.len > 0)
		end_message(&writer->record, 1, &writer->inner);

	for (int type = 0; type < profile->header.ntypes; type++)
		put_varint(&writer->inner, profile->values[type][sample]);
	end_message(&writer->record, 2, &writer->inner);

	for (uint32 i = 0; i < profile->label_sets[set].nlabels; i++)
	{
		put_number_field(&writer->inner, 1, labels[i].key);
		put_number_field(&writer->inner, 2, labels[i].text);
		put_number_field(&writer->inner, 3, labels[i].number);
		put_number_field(&writer->inner, 4, labels[i].unit);
		end_message(&writer->record, 3, &writer->inner);
	}
	end_message(&writer->file, FIELD_SAMPLE, &writer->record);
	check_limit(writer->file.len, MAX_FILE_BYTES, "bytes as uncompressed protobuf");
}

static void
write_mapping(FileWriter *writer, uint32 index)
{
	const Mapping *mapping = &writer->profile->mappings[index];
	StringInfo record = &writer->record;

	put_number_field(record, 1, index + 1);
	put_number_field(record, 2, mapping->start);
	put_number_field(record, 3, mapping->limit);
	put_number_field(record, 4, mapping->offset);
	put_number_field(record, 5, loose_string_index(writer, mapping->file));
	put_number_field(record, 6, loose_string_index(writer, mapping->build_id));
	put_number_field(record, 7, (mapping->flags & MAPPING_HAS_FUNCTIONS) != 0);
	put_number_field(record, 8, (mapping->flags & MAPPING_HAS_FILENAMES) != 0);
	put_number_field(record, 9, (mapping->flags & MAPPING_HAS_LINE_NUMBERS) != 0);
	put_number_field(record, 10, (mapping->flags & MAPPING_HAS_INLINE_FRAMES) != 0);
	end_message(&writer->file, FIELD_MAPPING, record);
}

static void
write_location(FileWriter *writer, uint32 index)
{
	const Location *location = &writer->profile->locations[index];
	const Line *lines = location_lines(writer->profile, location);

	put_number_field(&writer->record, 1, index + 1);
	put_number_field(&writer->record, 2, (uint32) (location->mapping + 1));
	put_number_field(&writer->record, 3, location->address);
	for (uint32 i = location->nlines; i-- > 0;)
	{
		put_number_field(&writer->inner, 1, lines[i].function + 1);
		put_number_field(&writer->inner, 2, lines[i].line);
		put_number_field(&writer->inner, 3, lines[i].column);
		end_message(&writer->record, 4, &writer->inner);
	}
	put_number_field(&writer->record, 5, location->is_folded);
	end_message(&writer->file, FIELD_LOCATION, &writer->record);
}

static void
write_function(FileWriter *writer, uint32 index)
{
	const Function *function = &writer->profile->functions[index];

	put_number_field(&writer->record, 1, index + 1);
	put_number_field(&writer->record, 2, string_index(writer->name_offset, function->name));
	put_number_field(&writer->record, 3, string_index(writer->name_offset, function->system_name));
	put_number_field(&writer->record, 4, string_index(writer->file_offset, function->file));
	put_number_field(&writer->record, 5, function->start_line);
	end_message(&writer->file, FIELD_FUNCTION, &writer->record);
}

static void
write_header(FileWriter *writer)
{
	const ProfileHeader *header = &writer->profile->header;
	const ProfileNotes *notes = &writer->profile->notes;
	StringInfo file = &writer->file;

	for (int type = 0; type < header->ntypes; type++)
		write_value_type(writer, FIELD_SAMPLE_TYPE, &header->types[type]);
	if (header->period_type.name.len > 0 || header->period_type.unit.len > 0)
		write_value_type(writer, FIELD_PERIOD_TYPE, &header->period_type);
	put_number_field(file, FIELD_PERIOD, header->period);
	put_number_field(file, FIELD_TIME, header->time_nanos);
	put_number_field(file, FIELD_DURATION, header->duration_nanos);
	put_number_field(file, FIELD_DEFAULT_TYPE, loose_string_index(writer, header->default_type));
	put_number_field(file, FIELD_DROP_FRAMES, loose_string_index(writer, notes->drop_frames));
	put_number_field(file, FIELD_KEEP_FRAMES, loose_string_index(writer, notes->keep_frames));
	put_number_field(file, FIELD_DOC_URL, loose_string_index(writer, notes->doc_url));
	foreach_index(i, notes->comments.count)
	{
		put_varint(file, FIELD_COMMENT << 3 | WIRE_VARINT);
		put_varint(file, loose_string_index(writer, notes->comments.items[i]));
	}
}

static void
write_strings(FileWriter *writer)
{
	const Profile *profile = writer->profile;
	const StringTable tables[] = {profile->label_strings, profile->names, profile->files,
								  writer->rest.strings};

	put_bytes_field(&writer->file, FIELD_STRING, SLICE(""));
	for (size_t table = 0; table < lengthof(tables); table++)
		foreach_index(i, tables[table].count - 1)
			put_bytes_field(&writer->file, FIELD_STRING, tables[table].items[i + 1]);
}

Slice
pprof_write(Profile *profile)
{
	FileWriter writer = {.profile = profile};
	uint32 *order;

	profile_load(profile, PART_ALL);
	initStringInfo(&writer.file);
	initStringInfo(&writer.record);
	initStringInfo(&writer.inner);
	string_pool_init(&writer.rest);
	string_pool_add(&writer.rest, SLICE(""));
	writer.name_offset = profile->label_strings.count - 1;
	writer.file_offset = writer.name_offset + profile->names.count - 1;
	writer.rest_offset = writer.file_offset + profile->files.count - 1;

	write_header(&writer);
	order = samples_export_order(profile);
	foreach_index(i, profile->nsamples)
		write_sample(&writer, order[i]);
	foreach_index(i, profile->nmappings)
		write_mapping(&writer, i);
	foreach_index(i, profile->nlocations)
		write_location(&writer, i);
	foreach_index(i, profile->nfunctions)
		write_function(&writer, i);
	write_strings(&writer);
	return buffer_contents(&writer.file);
}
