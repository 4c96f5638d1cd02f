/*
 * encode.c
 *	  The columns of each section of a stored value.  decode.c is its mirror.
 */
#include "postgres.h"

#include "core/divisor.h"
#include "core/layout.h"

static StringInfo
columns_begin(int count)
{
	StringInfo columns = array_new(StringInfoData, count);

	for (int i = 0; i < count; i++)
		initStringInfo(&columns[i]);
	return columns;
}

static void
columns_end(StringInfo columns, int count, StringInfo raw)
{
	for (int i = 0; i < count; i++)
	{
		put_string(raw, buffer_contents(&columns[i]));
		pfree(columns[i].data);
	}
	pfree(columns);
}

/* Front-coded: how much each string shares with the one before, and the rest. */
static void
encode_strings(StringTable strings, StringInfo raw)
{
	enum
	{
		SHARED,
		REST_LENGTH,
		REST,
		NCOLUMNS
	};
	StringInfo columns = columns_begin(NCOLUMNS);
	Slice previous = SLICE("");
	size_t total_bytes = 0;

	foreach_index(i, strings.count)
	{
		Slice string = strings.items[i];
		size_t most = Min(string.len, previous.len);
		size_t shared = 0;

		while (shared + 8 <= most && memcmp(string.data + shared, previous.data + shared, 8) == 0)
			shared += 8;
		while (shared < most && string.data[shared] == previous.data[shared])
			shared++;
		put_varint(&columns[SHARED], shared);
		put_varint(&columns[REST_LENGTH], string.len - shared);
		put_bytes(&columns[REST], (Slice){string.data + shared, string.len - shared});
		total_bytes += string.len;
		previous = string;
	}
	put_varint(raw, total_bytes);
	columns_end(columns, NCOLUMNS, raw);
}

static void
encode_frames(const Profile *profile, StringInfo raw)
{
	enum
	{
		NAME,
		SYSTEM_NAME,
		NLINES,
		OUTER_FUNCTION,
		INNER_FUNCTION,
		NCOLUMNS
	};
	StringInfo columns = columns_begin(NCOLUMNS);
	uint32 name = 0;
	uint32 outer = 0;

	foreach_index(i, profile->nfunctions)
	{
		const Function *function = &profile->functions[i];

		put_varint(&columns[NAME], function->name - name);
		name = function->name;
		put_varint(&columns[SYSTEM_NAME],
				   function->system_name == name ? SYSTEM_NAME_IS_NAME : function->system_name + 1);
	}
	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];
		const Line *lines = location_lines(profile, location);

		put_varint(&columns[NLINES], location->nlines);
		if (location->nlines == 0)
			continue;
		put_varint(&columns[OUTER_FUNCTION], lines[0].function - outer);
		outer = lines[0].function;
		for (uint32 j = 1; j < location->nlines; j++)
			put_varint(&columns[INNER_FUNCTION], lines[j].function);
	}
	columns_end(columns, NCOLUMNS, raw);
}

/* Each sample is "pop so many locations, push these", which walks the tree in order. */
static void
encode_stacks(const Profile *profile, StringInfo raw)
{
	enum
	{
		POPS,
		PUSHES,
		LOCATIONS,
		NCOLUMNS
	};
	StringInfo columns = columns_begin(NCOLUMNS);
	int width = location_width(profile->nlocations);
	uint32 previous = ROOT_NODE;
	uint8 *next;

	foreach_index(sample, profile->nsamples)
	{
		uint32 node = profile->sample_nodes[sample];
		uint32 pops = 0;

		if (node != previous)
			for (uint32 up = previous; up != profile->nodes[previous + 1].parent;
				 up = profile->nodes[up].parent)
				pops++;
		put_varint(&columns[POPS], pops);
		put_varint(&columns[PUSHES], node - previous);
		previous = node;
	}

	enlargeStringInfo(&columns[LOCATIONS], (profile->nnodes - 1) * width);
	columns[LOCATIONS].len = (profile->nnodes - 1) * width;
	next = (uint8 *) columns[LOCATIONS].data;
	foreach_index(i, profile->nnodes - 1)
		for (int byte = 0; byte < width; byte++)
			*next++ = profile->nodes[i + 1].item >> (8 * byte);
	columns_end(columns, NCOLUMNS, raw);
}

static void
encode_labels(const Profile *profile, StringInfo raw)
{
	enum
	{
		NLABELS,
		KEY,
		TEXT,
		NUMBER,
		UNIT,
		SAMPLE_SET,
		NCOLUMNS
	};
	StringInfo columns = columns_begin(NCOLUMNS);

	foreach_index(set, profile->nlabel_sets)
		put_varint(&columns[NLABELS], profile->label_sets[set].nlabels);
	foreach_index(i, profile->nlabels)
	{
		const Label *label = &profile->labels[i];

		put_varint(&columns[KEY], label->key);
		put_varint(&columns[TEXT], label->text);
		if (label->text != 0)
			continue;
		put_signed(&columns[NUMBER], label->number);
		put_varint(&columns[UNIT], label->unit);
	}
	foreach_index(sample, profile->nsamples)
		put_varint(&columns[SAMPLE_SET], profile->sample_label_sets[sample]);
	encode_strings(profile->label_strings, raw);
	columns_end(columns, NCOLUMNS, raw);
}

static void
encode_mappings(const Profile *profile, StringInfo raw)
{
	foreach_index(i, profile->nmappings)
	{
		const Mapping *mapping = &profile->mappings[i];

		put_varint(raw, mapping->start);
		put_varint(raw, mapping->limit - mapping->start);
		put_varint(raw, mapping->offset);
		put_varint(raw, mapping->flags);
		put_string(raw, mapping->file);
		put_string(raw, mapping->build_id);
	}
}

static void
encode_function_sources(const Profile *profile, StringInfo raw)
{
	enum
	{
		FILE_INDEX,
		START_LINE,
		NCOLUMNS
	};
	StringInfo columns = columns_begin(NCOLUMNS);
	int64 file = 0;

	foreach_index(i, profile->nfunctions)
	{
		put_signed(&columns[FILE_INDEX], profile->functions[i].file - file);
		file = profile->functions[i].file;
		put_signed(&columns[START_LINE], profile->functions[i].start_line);
	}
	columns_end(columns, NCOLUMNS, raw);
}

static void
encode_location_sources(const Profile *profile, StringInfo raw)
{
	enum
	{
		MAPPING,
		ADDRESS,
		LINE,
		COLUMN,
		NCOLUMNS
	};
	StringInfo columns = columns_begin(NCOLUMNS);
	uint64 address = 0;

	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];

		put_varint(&columns[MAPPING], (uint32) (location->mapping + 1) << 1 | location->is_folded);
		put_signed(&columns[ADDRESS], location->address - address);
		address = location->address;
	}
	foreach_index(i, profile->nlines)
	{
		const Line *line = &profile->lines[i];

		put_signed(&columns[LINE], line->line - profile->functions[line->function].start_line);
		put_signed(&columns[COLUMN], line->column);
	}
	columns_end(columns, NCOLUMNS, raw);
}

static void
encode_notes(const ProfileNotes *notes, StringInfo raw)
{
	put_string(raw, notes->drop_frames);
	put_string(raw, notes->keep_frames);
	put_string(raw, notes->doc_url);
	put_varint(raw, notes->comments.count);
	foreach_index(i, notes->comments.count)
		put_string(raw, notes->comments.items[i]);
}

/* Values are mostly multiples of a period, so their common divisor goes first. */
static void
encode_values(const int64 *values, uint32 count, StringInfo raw)
{
	Divisor divisor = values_divisor(values, count);

	put_varint(raw, divisor.number);
	foreach_index(i, count)
		put_signed(raw, exact_quotient(values[i], divisor));
}

void
encode_section(const Profile *profile, int section, StringInfo raw)
{
	switch (section)
	{
		case SECTION_NAMES:
			encode_strings(profile->names, raw);
			break;
		case SECTION_FRAMES:
			encode_frames(profile, raw);
			break;
		case SECTION_STACKS:
			encode_stacks(profile, raw);
			break;
		case SECTION_LABELS:
			encode_labels(profile, raw);
			break;
		case SECTION_FILES:
			encode_strings(profile->files, raw);
			break;
		case SECTION_SOURCES:
			encode_mappings(profile, raw);
			encode_function_sources(profile, raw);
			encode_location_sources(profile, raw);
			break;
		case SECTION_NOTES:
			encode_notes(&profile->notes, raw);
			break;
		default:
			encode_values(profile->values[section - SECTION_VALUES], profile->nsamples, raw);
			break;
	}
}
