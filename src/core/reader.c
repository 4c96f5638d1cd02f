/*
 * reader.c
 *	  Decoding the sections of a stored value, as they are asked for.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/sections.h"

Profile *
profile_open(StoredProfile *value, int parts)
{
	Profile *profile = sections_open(value, parts);

	profile_load(profile, parts);
	return profile;
}

static void
load_section(Profile *profile, int id)
{
	ProfileReader *reader = profile->reader;
	MemoryContext caller = MemoryContextSwitchTo(reader->context);

	decode_section(profile, id, section_read(reader, id));
	reader->sections[id].loaded = true;
	MemoryContextSwitchTo(caller);
}

void
profile_load(Profile *profile, int parts)
{
	ProfileReader *reader = profile->reader;

	if (reader == NULL)
		return;
	for (int section = 0; section < reader->nsections; section++)
		if ((section_parts(section) & parts) != 0 && !reader->sections[section].loaded)
			load_section(profile, section);
}

const int64 *
profile_values(Profile *profile, int type)
{
	static const int64 no_values[1];

	if (type < 0)
		return no_values;
	if (profile->reader != NULL && !profile->reader->sections[SECTION_VALUES + type].loaded)
		load_section(profile, SECTION_VALUES + type);
	return profile->values[type];
}

StackSteps
profile_stack_steps(Profile *profile)
{
	return decode_stack_steps(profile, section_read(profile->reader, SECTION_STACKS));
}

Slice
profile_main_build_id(Profile *profile)
{
	return profile->nmappings > 0
			   ? decode_main_build_id(section_read(profile->reader, SECTION_SOURCES))
			   : SLICE("");
}

int64
profile_total(const Profile *profile, int type)
{
	return type < 0 ? 0 : profile->reader->totals[type];
}
