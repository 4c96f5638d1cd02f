/*
 * writer.c
 *	  Checking a profile, and putting its stored value together.
 */
#include "postgres.h"

#include "core/canonical.h"
#include "core/compress.h"
#include "core/file_size.h"
#include "core/samples.h"
#include "core/sections.h"
#include "core/subset.h"
#include "core/writer.h"
#include "utils/memutils.h"
#if PG_VERSION_NUM >= 160000
#include "varatt.h"
#endif

typedef enum Writing
{
	WRITE_WHOLE,
	WRITE_ORDERED,
	WRITE_RELABELLED,
	WRITE_TRANSIENT
} Writing;

/* Returns the greatest. */
static uint32
check_depths(const Profile *profile)
{
	uint32 *depths = array_new(uint32, profile->nnodes);
	uint32 deepest = 0;

	depths[ROOT_NODE] = 0;
	foreach_index(i, profile->nnodes - 1)
	{
		const StackNode *node = &profile->nodes[i + 1];

		depths[i + 1] = depths[node->parent] + Max(profile->locations[node->item].nlines, 1);
		check_limit(depths[i + 1], MAX_STACK_DEPTH, "frames in one stack");
		deepest = Max(deepest, depths[i + 1]);
	}
	pfree(depths);
	return deepest;
}

static void
check_size(const Profile *profile, uint32 depth)
{
	check_limit((uint64) profile->nsamples * profile->header.ntypes, MAX_VALUES, "values");
	check_limit(profile->notes.comments.count, MAX_COMMENTS, "comments");
	check_limit(profile_file_strings(profile), MAX_STRINGS, "strings");
	if (profile_file_size_bound(profile, depth) > MAX_FILE_BYTES)
		check_limit(profile_file_size(profile), MAX_FILE_BYTES, "bytes as uncompressed protobuf");
}

static void
put_value_type(StringInfo header, const ValueType *type)
{
	put_string(header, type->name);
	put_string(header, type->unit);
}

static void
put_header(StringInfo header, const Profile *profile)
{
	const uint32 counts[] = {
		profile->nsamples,	  profile->nnodes,		profile->nlocations,		  profile->nlines,
		profile->nfunctions,  profile->nmappings,	profile->nlabel_sets,		  profile->nlabels,
		profile->names.count, profile->files.count, profile->label_strings.count,
	};

	put_signed(header, profile->header.time_nanos);
	put_signed(header, profile->header.duration_nanos);
	put_signed(header, profile->header.period);
	put_value_type(header, &profile->header.period_type);
	put_string(header, profile->header.default_type);
	put_varint(header, profile->header.ntypes);
	for (int type = 0; type < profile->header.ntypes; type++)
	{
		int64 total = 0;

		foreach_index(sample, profile->nsamples)
			total += profile->values[type][sample];
		put_value_type(header, &profile->header.types[type]);
		put_signed(header, total);
	}
	for (size_t i = 0; i < lengthof(counts); i++)
		put_varint(header, counts[i]);
}

static void
put_fixed32(StringInfo buffer, uint32 value)
{
	for (int byte = 0; byte < 4; byte++)
		appendStringInfoCharMacro(buffer, (char) (value >> (8 * byte)));
}

/* Whether a relabelled profile has a section of "whole", the value that it was read from. */
static bool
keeps_section(const Profile *profile, const Profile *whole, int section)
{
	switch (section)
	{
		case SECTION_NAMES:
		case SECTION_FRAMES:
		case SECTION_FILES:
			return true;
		case SECTION_STACKS:
			return profile->nsamples == whole->nsamples;
		case SECTION_SOURCES:
			return profile->nmappings == whole->nmappings;
		default:
			return false;
	}
}

/* Appends the sections to "body", and their entries to the header. */
static void
put_sections(StringInfo header, StringInfo body, const Profile *profile, Writing writing,
			 const Profile *whole)
{
	StringInfoData raw;

	initStringInfo(&raw);
	for (int section = 0; section < SECTION_VALUES + profile->header.ntypes; section++)
	{
		int start = body->len;

		if (writing == WRITE_RELABELLED && keeps_section(profile, whole, section))
		{
			put_bytes(body, section_stored(profile->reader, section));
			put_varint(header, profile->reader->sections[section].raw_len);
		}
		else
		{
			resetStringInfo(&raw);
			encode_section(profile, section, &raw);
			if (writing == WRITE_TRANSIENT)
				put_bytes(body, buffer_contents(&raw));
			else
				compress_section(buffer_contents(&raw), body);
			put_varint(header, raw.len);
		}
		put_varint(header, body->len - start);
		put_fixed32(header, checksum_of((Slice){body->data + start, body->len - start}));
	}
}

static StoredProfile *
store(const Profile *profile, Writing writing, const Profile *whole)
{
	MemoryContext scratch =
		AllocSetContextCreate(CurrentMemoryContext, "pprof writer", ALLOCSET_DEFAULT_SIZES);
	MemoryContext caller = MemoryContextSwitchTo(scratch);
	const Profile *sorted = writing == WRITE_ORDERED || writing == WRITE_RELABELLED
								? profile_canonical_samples(profile)
								: profile_canonical(profile);
	uint32 depth = check_depths(sorted);
	StringInfoData preamble;
	StringInfoData header;
	StringInfoData body;
	StoredProfile *value;
	size_t size;

	if (writing != WRITE_TRANSIENT)
	{
		samples_check_magnitudes(sorted);
		check_size(sorted, depth);
	}

	initStringInfo(&header);
	initStringInfo(&body);
	put_header(&header, sorted);
	put_sections(&header, &body, sorted, writing, whole);

	initStringInfo(&preamble);
	appendStringInfoChar(&preamble, LAYOUT_VERSION);
	put_fixed32(&preamble, header.len);
	put_fixed32(&preamble, checksum_of(buffer_contents(&header)));
	put_bytes(&preamble, buffer_contents(&header));

	MemoryContextSwitchTo(caller);
	size = (size_t) VARHDRSZ + preamble.len + body.len;
	value = palloc(size);
	SET_VARSIZE(value, size);
	copy_bytes(VARDATA(value), preamble.data, preamble.len);
	copy_bytes(VARDATA(value) + preamble.len, body.data, body.len);
	MemoryContextDelete(scratch);
	return value;
}

StoredProfile *
profile_store(const Profile *profile)
{
	return store(profile, WRITE_WHOLE, NULL);
}

StoredProfile *
profile_store_ordered(const Profile *profile)
{
	return store(profile, WRITE_ORDERED, NULL);
}

StoredProfile *
profile_store_subset(const Profile *profile)
{
	Profile part = *profile;

	subset_narrow(subsets_create(profile), &part);
	return profile_store_ordered(&part);
}

StoredProfile *
profile_store_relabelled(const Profile *profile, const Profile *whole)
{
	return store(profile, WRITE_RELABELLED, whole);
}

StoredProfile *
profile_store_transient(const Profile *profile)
{
	return store(profile, WRITE_TRANSIENT, NULL);
}
