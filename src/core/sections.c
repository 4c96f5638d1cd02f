/*
 * sections.c
 *	  Fetching and checking the header and the sections of a stored value.
 */
#include "postgres.h"

#include "access/detoast.h"
#include "core/compress.h"
#include "core/damage.h"
#include "core/reader.h"
#include "core/sections.h"
#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

/* Enough for any usual header, and within the first TOAST chunk. */
#define HEADER_FETCH_BYTES 1024

/* Up to here, one fetch of everything is quicker than two of parts. */
#define WHOLE_FETCH_BYTES 65536

/* Only a value that lies uncompressed in a TOAST table can be read in slices. */
static void
attach_value(ProfileReader *reader, StoredProfile *value)
{
	if (VARATT_IS_EXTERNAL_ONDISK(value))
	{
		struct varatt_external pointer;

		VARATT_EXTERNAL_GET_POINTER(pointer, value);
		if (!VARATT_EXTERNAL_IS_COMPRESSED(pointer))
		{
			reader->value = value;
			reader->size = VARATT_EXTERNAL_GET_EXTSIZE(pointer);
			return;
		}
	}
	if (VARATT_IS_EXTERNAL(value) || VARATT_IS_COMPRESSED(value))
		value = detoast_attr(value);
	reader->size = VARSIZE_ANY_EXHDR(value);
	reader->window = (Slice){VARDATA_ANY(value), reader->size};
}

static Slice
fetch(ProfileReader *reader, size_t offset, size_t len)
{
	if (offset + len > reader->size)
		report_damage("The value is cut short.");
	if (offset < reader->window_offset || offset + len > reader->window_offset + reader->window.len)
	{
		struct varlena *slice = detoast_attr_slice(reader->value, offset, len);

		reader->window = (Slice){VARDATA(slice), len};
		reader->window_offset = offset;
	}
	return (Slice){reader->window.data + (offset - reader->window_offset), len};
}

static Slice
fetch_header(ProfileReader *reader, int parts)
{
	bool whole = parts != PART_HEADER && reader->size <= WHOLE_FETCH_BYTES;
	Cursor preamble =
		cursor_over(fetch(reader, 0, whole ? reader->size : Min(reader->size, HEADER_FETCH_BYTES)));
	int version = (uint8) get_bytes(&preamble, 1).data[0];
	Slice header;

	if (version == 0)
		report_damage("Its format version is 0.");
	if (version != LAYOUT_VERSION)
		ereport(
			ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
			errmsg("stored profile has format version %d, but this pprof reads only version %d",
				   version, LAYOUT_VERSION),
			errhint(
				"Upgrade the pprof extension to the release that wrote the value, or a later one."));

	header = fetch(reader, PREAMBLE_BYTES, get_fixed32(&preamble));
	verify_checksum(header, get_fixed32(&preamble));
	return header;
}

static void
get_value_type(Cursor *cursor, ValueType *type)
{
	type->name = get_string(cursor);
	type->unit = get_string(cursor);
}

static void
get_header(Cursor *cursor, ProfileHeader *header, int64 *totals)
{
	header->time_nanos = get_signed(cursor);
	header->duration_nanos = get_signed(cursor);
	header->period = get_signed(cursor);
	get_value_type(cursor, &header->period_type);
	header->default_type = get_string(cursor);
	header->ntypes = get_count(cursor, MAX_SAMPLE_TYPES);
	for (int type = 0; type < header->ntypes; type++)
	{
		get_value_type(cursor, &header->types[type]);
		totals[type] = get_signed(cursor);
	}
}

static void
get_counts(Cursor *cursor, Profile *profile)
{
	int ntypes = profile->header.ntypes;

	profile->nsamples = get_count(cursor, ntypes == 0 ? 0 : Min(MAX_SAMPLES, MAX_VALUES / ntypes));
	profile->nnodes = get_count(cursor, MAX_STACK_NODES);
	profile->nlocations = get_count(cursor, MAX_LOCATIONS);
	profile->nlines = get_count(cursor, MAX_LINES);
	profile->nfunctions = get_count(cursor, MAX_FUNCTIONS);
	profile->nmappings = get_count(cursor, MAX_MAPPINGS);
	profile->nlabel_sets = get_count(cursor, profile->nsamples);
	profile->nlabels = get_count(cursor, MAX_LABELS);
	profile->names.count = get_count(cursor, MAX_STRINGS);
	profile->files.count = get_count(cursor, MAX_STRINGS);
	profile->label_strings.count = get_count(cursor, MAX_STRINGS);
	if (profile->nnodes == 0)
		report_damage("The stacks have no root.");
}

static void
get_directory(Cursor *cursor, ProfileReader *reader, size_t offset)
{
	for (int i = 0; i < reader->nsections; i++)
	{
		Section *section = &reader->sections[i];

		section->offset = offset;
		section->raw_len = get_count(cursor, MAX_SECTION_BYTES);
		section->stored_len = get_count(cursor, section->raw_len);
		section->checksum = get_fixed32(cursor);
		offset += section->stored_len;
	}
	if (offset != reader->size)
		report_damage("The sections do not add up to the value's size.");
}

Profile *
sections_open(StoredProfile *value, int parts)
{
	Profile *profile = palloc0(sizeof(Profile));
	ProfileReader *reader = palloc0(sizeof(ProfileReader));
	Slice header;
	Cursor cursor;

	reader->context = CurrentMemoryContext;
	attach_value(reader, value);
	header = fetch_header(reader, parts);
	cursor = cursor_over(header);
	get_header(&cursor, &profile->header, reader->totals);
	get_counts(&cursor, profile);
	reader->nsections = SECTION_VALUES + profile->header.ntypes;
	get_directory(&cursor, reader, PREAMBLE_BYTES + header.len);

	profile->reader = reader;
	return profile;
}

Slice
section_stored(ProfileReader *reader, int id)
{
	const Section *section = &reader->sections[id];
	Slice stored = fetch(reader, section->offset, section->stored_len);

	verify_checksum(stored, section->checksum);
	return stored;
}

Slice
section_read(ProfileReader *reader, int id)
{
	return decompress_section(section_stored(reader, id), reader->sections[id].raw_len);
}

int
section_parts(int section)
{
	switch (section)
	{
		case SECTION_NAMES:
		case SECTION_FRAMES:
			return PART_NAMES | PART_SYMBOLS;
		case SECTION_STACKS:
			return PART_STACKS;
		case SECTION_LABELS:
			return PART_LABELS;
		case SECTION_FILES:
		case SECTION_SOURCES:
			return PART_SYMBOLS;
		case SECTION_NOTES:
			return PART_NOTES;
		default:
			return PART_VALUES;
	}
}
