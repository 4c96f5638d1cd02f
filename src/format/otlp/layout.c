/*
 * layout.c
 *	  Telling which version of OTLP a request is in, since no field says.
 *
 * Up to 1.7 there was no table of stacks, and Profile's fields had other wire
 * types.  1.8 and 1.9 differ only in fields that are not read.  But 1.10 gave
 * three fields of Sample each other's numbers, and all three hold varints.
 * The first of these tests that tells them apart decides for the request:
 *
 * 1. A link is one number, so a field that is packed or repeated is no link.
 *	  That a field is not packed says nothing: some encoders pack only long lists.
 * 2. Indexes are within their tables, and a sample has values, timestamps, or as
 *	  many of one as of the other.
 * 3. Every attribute and link of the dictionary is used by something.
 */
#include "postgres.h"

#include "format/otlp/layout.h"

/* Until 1.7 a time stood where the duration is now.  This is 2001, or 31 years. */
#define LEAST_TIME_NANOS UINT64CONST(1000000000000000000)

/* A request as one layout would have it. */
typedef struct Reading
{
	SampleLayout layout;
	bool is_sound;
	bool *used[NTABLES];
} Reading;

typedef struct Evidence
{
	Reading current;
	Reading earlier;
	const Reading *proven;
	bool readings_differ;
	uint32 nsamples;
} Evidence;

static bool
has_old_fields(const Message *profile)
{
	uint32 sample_types = 0;

	for (FieldWalk walk = walk_field(profile, ANY_FIELD); walk_next_field(&walk);)
	{
		const WireField *field = &walk.field;

		if ((field->number == PROFILE_SAMPLE_TYPE && ++sample_types > 1) ||
			(field->number == PROFILE_TIME && field->type != WIRE_FIXED64) ||
			(field->number == PROFILE_PERIOD_TYPE && field->type == WIRE_VARINT) ||
			(field->number == PROFILE_PERIOD && field->type == WIRE_BYTES))
			return true;
	}
	return message_number(profile, PROFILE_DURATION, WIRE_VARINT) >= LEAST_TIME_NANOS &&
		   message_number(profile, PROFILE_TIME, WIRE_FIXED64) == 0;
}

/* The key was a string then.  With attributes, the units of 1.7 could pass for stacks. */
static bool
has_old_attributes(const Request *request)
{
	foreach_index(i, request->tables[TABLE_ATTRIBUTES].count)
	{
		Cursor entry = cursor_over(request->tables[TABLE_ATTRIBUTES].items[i]);
		WireField field;

		while (wire_next(&entry, &field) == WIRE_OK && continue_unless_interrupted())
			if (field.number == ATTRIBUTE_KEY && field.type == WIRE_BYTES)
				return true;
	}
	return false;
}

static void
refuse_old_profile(Request *request, const ProfileInRequest *found, void *arg)
{
	FieldWalk samples = walk_field(&found->profile, PROFILE_SAMPLES);

	if (found->profile.bytes.len > 0 && request->dictionary.bytes.len == 0)
		report_bad_layout(
			&request->message,
			"has no dictionary: it is cut short, is of another signal, or has " OLD_LAYOUT);
	if (has_old_fields(&found->profile))
		report_bad_layout(&found->profile, "has " OLD_LAYOUT);
	if (request->tables[TABLE_STACKS].count == 0 && walk_next_field(&samples))
		report_bad_layout(&request->dictionary, "has no stack_table, as in " OLD_LAYOUT);
}

static bool
is_list(const Message *sample, int number)
{
	FieldWalk walk = walk_field(sample, number);

	return walk_next_field(&walk) && (walk.field.type == WIRE_BYTES || walk_next_field(&walk));
}

/* False if an index is outside the table. */
static bool
mark_used(const Request *request, Reading *reading, Table table, const Message *user, int number)
{
	bool within = true;
	uint64 index;

	for (FieldWalk walk = walk_field(user, number); walk_next_number(&walk, WIRE_VARINT, &index);)
		if (index < request->tables[table].count)
			reading->used[table][index] = true;
		else if (index != 0 || table != TABLE_LINKS)
			within = false;
	return within;
}

static void
try_reading(const Request *request, Reading *reading, const Message *sample)
{
	uint32 values = message_count_numbers(sample, reading->layout.values, WIRE_VARINT);
	uint32 timestamps = message_count_numbers(sample, SAMPLE_TIMESTAMPS, WIRE_FIXED64);

	reading->is_sound =
		reading->is_sound && values + timestamps > 0 &&
		(values == 0 || timestamps == 0 || values == timestamps) &&
		mark_used(request, reading, TABLE_ATTRIBUTES, sample, reading->layout.attributes) &&
		mark_used(request, reading, TABLE_LINKS, sample, reading->layout.link);
}

static void
weigh_samples(Request *request, const ProfileInRequest *found, void *arg)
{
	Evidence *evidence = arg;
	FieldWalk samples = walk_field(&found->profile, PROFILE_SAMPLES);
	Message sample;

	while (evidence->proven == NULL && walk_next_message(&samples, "samples", &sample))
	{
		check_limit(++evidence->nsamples, MAX_SPELLED_BYTES / ITEM_BYTES, "samples");
		if (is_list(&sample, evidence->earlier.layout.link))
			evidence->proven = &evidence->current;
		else if (is_list(&sample, evidence->current.layout.link))
			evidence->proven = &evidence->earlier;
		else
		{
			try_reading(request, &evidence->current, &sample);
			try_reading(request, &evidence->earlier, &sample);
			evidence->readings_differ =
				evidence->readings_differ ||
				message_count_numbers(&sample, SAMPLE_ATTRIBUTES, WIRE_VARINT) > 0 ||
				message_count_numbers(&sample, SAMPLE_VALUES, WIRE_VARINT) > 0 ||
				message_number(&sample, SAMPLE_LINK, WIRE_VARINT) != 0;
		}
	}
}

/* In 1.8, field 11 was the original file.  That version has a profile's id in field 8. */
static void
mark_profile_attributes(Request *request, const ProfileInRequest *found, void *arg)
{
	bool is_1_8 = false;

	for (FieldWalk walk = walk_field(&found->profile, ANY_FIELD); walk_next_field(&walk);)
		is_1_8 |= walk.field.number == PROFILE_ATTRIBUTES_1_8 ||
				  (walk.field.number == PROFILE_ID_1_8 && walk.field.type == WIRE_BYTES);
	mark_used(request, arg, TABLE_ATTRIBUTES, &found->profile,
			  is_1_8 ? PROFILE_ATTRIBUTES_1_8 : PROFILE_ATTRIBUTES);
}

static void
mark_table_attributes(Request *request, Reading *reading, Table table, int number)
{
	foreach_index(i, request->tables[table].count)
	{
		Message entry = request_entry(request, &request->message, table, i);

		mark_used(request, reading, TABLE_ATTRIBUTES, &entry, number);
	}
}

/* Entry 0 need not be used. */
static bool
uses_all_of(const Request *request, const Reading *reading, Table table)
{
	foreach_index(i, request->tables[table].count)
		if (i > 0 && !reading->used[table][i])
			return false;
	return true;
}

static bool
uses_whole_dictionary(Request *request, Reading *reading)
{
	request_visit_profiles(request, mark_profile_attributes, reading);
	mark_table_attributes(request, reading, TABLE_MAPPINGS, MAPPING_ATTRIBUTES);
	mark_table_attributes(request, reading, TABLE_LOCATIONS, LOCATION_ATTRIBUTES);
	return uses_all_of(request, reading, TABLE_ATTRIBUTES) &&
		   uses_all_of(request, reading, TABLE_LINKS);
}

static Reading
reading_of(const Request *request, SampleLayout layout)
{
	Reading reading = {layout, true};

	reading.used[TABLE_ATTRIBUTES] = array_zeroed(bool, request->tables[TABLE_ATTRIBUTES].count);
	reading.used[TABLE_LINKS] = array_zeroed(bool, request->tables[TABLE_LINKS].count);
	return reading;
}

SampleLayout
request_find_layout(Request *request)
{
	SampleLayout current = {SAMPLE_ATTRIBUTES, SAMPLE_LINK, SAMPLE_VALUES};
	SampleLayout earlier = {SAMPLE_ATTRIBUTES_1_9, SAMPLE_LINK_1_9, SAMPLE_VALUES_1_9};
	Evidence evidence = {reading_of(request, current), reading_of(request, earlier)};
	const StringTable *strings = &request->tables[TABLE_STRINGS];
	bool current_fits;

	request_visit_profiles(request, refuse_old_profile, NULL);
	if (has_old_attributes(request))
		report_bad_layout(&request->dictionary, "has " OLD_LAYOUT);

	/* This comes second, since senders of old versions broke the rule too. */
	if (strings->count > 0 && strings->items[0].len > 0)
		report_bad_message(&request->dictionary, "has a string 0 that is not empty");

	/* JSON names its fields. */
	if (request->message.was_json)
		return current;

	request_visit_profiles(request, weigh_samples, &evidence);
	if (evidence.proven != NULL)
		return evidence.proven->layout;

	/* If neither is sound, reading will say what is wrong. */
	if (!evidence.readings_differ || !evidence.earlier.is_sound)
		return current;
	if (!evidence.current.is_sound)
		return earlier;

	current_fits = uses_whole_dictionary(request, &evidence.current);
	if (current_fits == uses_whole_dictionary(request, &evidence.earlier))
		report_bad_layout(&request->message,
						  "has samples that mean one thing in OTLP 1.9 and another in 1.10");
	return current_fits ? current : earlier;
}
