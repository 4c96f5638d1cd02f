/*
 * file_size.c
 *	  How large a profile is as uncompressed protobuf.
 */
#include "postgres.h"

#include "core/file_size.h"
#include "core/varint.h"

/* A tag and an index below MAX_STRINGS. */
#define STRING_REFERENCE_BYTES 5

/* Every tag is one byte, and a 0 is left out. */
static inline uint64
number_size(uint64 value)
{
	return value == 0 ? 0 : 1 + varint_size(value);
}

static inline uint64
record_size(uint64 len)
{
	return 1 + varint_size(len) + len;
}

static uint64
loose_string_size(Slice string)
{
	check_limit(string.len, MAX_STRING_BYTES, "bytes in one string");
	return string.len == 0 ? 0 : STRING_REFERENCE_BYTES + record_size(string.len);
}

static uint64
value_type_size(const ValueType *type)
{
	return record_size(0) + loose_string_size(type->name) + loose_string_size(type->unit);
}

static uint64
header_size(const ProfileHeader *header, const ProfileNotes *notes)
{
	uint64 size = value_type_size(&header->period_type) + number_size(header->period) +
				  number_size(header->time_nanos) + number_size(header->duration_nanos) +
				  loose_string_size(header->default_type) + loose_string_size(notes->drop_frames) +
				  loose_string_size(notes->keep_frames) + loose_string_size(notes->doc_url);

	for (int type = 0; type < header->ntypes; type++)
		size += value_type_size(&header->types[type]);
	foreach_index(i, notes->comments.count)
		size += number_size(1) + loose_string_size(notes->comments.items[i]);
	return size;
}

/* The empty string is shared by all tables. */
static uint64
strings_size(StringTable strings)
{
	uint64 size = 0;

	foreach_index(i, strings.count - 1)
		size += record_size(strings.items[i + 1].len);
	return size;
}

static inline uint64
string_index_size(uint32 index, uint32 offset)
{
	return index == 0 ? 0 : number_size(offset + index);
}

static uint64
symbols_size(const Profile *profile)
{
	uint32 name_offset = profile->label_strings.count - 1;
	uint32 file_offset = name_offset + profile->names.count - 1;
	uint64 size = 0;

	foreach_index(i, profile->nmappings)
	{
		const Mapping *mapping = &profile->mappings[i];

		size += record_size(number_size(i + 1) + number_size(mapping->start) +
							number_size(mapping->limit) + number_size(mapping->offset) +
							number_size(1) * pg_popcount32(mapping->flags));
		size += loose_string_size(mapping->file) + loose_string_size(mapping->build_id);
	}
	foreach_index(i, profile->nfunctions)
	{
		const Function *function = &profile->functions[i];

		size += record_size(number_size(i + 1) + string_index_size(function->name, name_offset) +
							string_index_size(function->system_name, name_offset) +
							string_index_size(function->file, file_offset) +
							number_size(function->start_line));
	}
	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];
		const Line *lines = location_lines(profile, location);
		uint64 len = number_size(i + 1) + number_size((uint32) (location->mapping + 1)) +
					 number_size(location->address) + number_size(location->is_folded);

		for (uint32 j = 0; j < location->nlines; j++)
			len += record_size(number_size(lines[j].function + 1) + number_size(lines[j].line) +
							   number_size(lines[j].column));
		size += record_size(len);
	}
	return size;
}

uint64
samples_file_size(const Profile *profile, const bool *chosen)
{
	uint32 *stacks = array_new(uint32, profile->nnodes);
	uint32 *label_sets = array_zeroed(uint32, profile->nlabel_sets);
	uint64 size = 0;

	foreach_index(i, profile->nnodes)
		stacks[i] = i == ROOT_NODE ? 0
								   : stacks[profile->nodes[i].parent] +
										 varint_size(profile->nodes[i].item + 1);
	foreach_index(set, profile->nlabel_sets)
	{
		const Label *labels = label_set_labels(profile, set);

		for (uint32 i = 0; i < profile->label_sets[set].nlabels; i++)
			label_sets[set] +=
				record_size(number_size(labels[i].key) + number_size(labels[i].text) +
							number_size(labels[i].number) + number_size(labels[i].unit));
	}
	foreach_index(sample, profile->nsamples)
	{
		uint32 stack = stacks[profile->sample_nodes[sample]];
		uint64 values = 0;

		if (chosen != NULL && !chosen[sample])
			continue;
		for (int type = 0; type < profile->header.ntypes; type++)
			values += varint_size(profile->values[type][sample]);
		size += record_size((stack > 0 ? record_size(stack) : 0) + record_size(values) +
							label_sets[profile->sample_label_sets[sample]]);
	}
	pfree(stacks);
	pfree(label_sets);
	return size;
}

static uint64
all_strings_size(const Profile *profile)
{
	return record_size(0) + strings_size(profile->label_strings) + strings_size(profile->names) +
		   strings_size(profile->files);
}

/* No number, and no start of a record, takes more than this. */
#define FIELD_BYTES ((uint64) MAX_VARINT_BYTES + 1)

uint64
profile_file_size_bound(const Profile *profile, uint32 depth)
{
	uint64 size = header_size(&profile->header, &profile->notes) + all_strings_size(profile);
	uint32 nlabels = 0;

	foreach_index(set, profile->nlabel_sets)
		nlabels = Max(nlabels, profile->label_sets[set].nlabels);
	foreach_index(i, profile->nmappings)
		size += 11 * FIELD_BYTES + loose_string_size(profile->mappings[i].file) +
				loose_string_size(profile->mappings[i].build_id);
	size += FIELD_BYTES * (6 * profile->nfunctions + 5 * profile->nlocations + 4 * profile->nlines);
	return size + profile->nsamples * (FIELD_BYTES * (3 + profile->header.ntypes + 5 * nlabels) +
									   varint_size(profile->nlocations) * depth);
}

uint64
profile_file_size(const Profile *profile)
{
	return header_size(&profile->header, &profile->notes) + all_strings_size(profile) +
		   symbols_size(profile) + samples_file_size(profile, NULL);
}

uint64
profile_file_strings(const Profile *profile)
{
	/* The period type's two, the default type, and the notes' three. */
	const int single_strings = 6;

	return (uint64) profile->label_strings.count + profile->names.count + profile->files.count +
		   2 * (profile->header.ntypes + profile->nmappings) + profile->notes.comments.count +
		   single_strings;
}
