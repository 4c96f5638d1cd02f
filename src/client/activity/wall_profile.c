/*
 * wall_profile.c
 *	  profile.proto from stacks of names.
 *
 * Joined messages are one message with the repeated fields of all.  So each string, frame and
 * sample is packed as it comes, as a profile that has nothing else.
 */
#include "postgres_fe.h"

#include "client/activity/wall_profile.h"
#include "client/tally.h"
#include "proto/profile.pb-c.h"

typedef Perftools__Profiles__Profile Message;

static void
append_message(WallProfile *profile, const Message *message)
{
	StringInfo file = profile->file;

	enlargeStringInfo(file, (int) perftools__profiles__profile__get_packed_size(message));
	file->len +=
		(int) perftools__profiles__profile__pack(message, (uint8 *) file->data + file->len);
}

static int64
string_index(WallProfile *profile, const char *text)
{
	Message message = PERFTOOLS__PROFILES__PROFILE__INIT;
	ProtobufCBinaryData bytes = {strlen(text), (uint8 *) unconstify(char *, text)};

	if (tally_of(profile->strings, text) == 0)
	{
		tally_add(&profile->strings, text, (int64) json_object_size(profile->strings) + 1);
		message.n_string_table = 1;
		message.string_table = &bytes;
		append_message(profile, &message);
	}
	return tally_of(profile->strings, text) - 1;
}

/* A frame's location and function have the same id. */
static uint64
location_id(WallProfile *profile, const char *name)
{
	Message message = PERFTOOLS__PROFILES__PROFILE__INIT;
	Perftools__Profiles__Function function = PERFTOOLS__PROFILES__FUNCTION__INIT;
	Perftools__Profiles__Location location = PERFTOOLS__PROFILES__LOCATION__INIT;
	Perftools__Profiles__Line line = PERFTOOLS__PROFILES__LINE__INIT;

	if (tally_of(profile->frames, name) > 0)
		return tally_of(profile->frames, name);
	location.id = function.id = line.function_id = json_object_size(profile->frames) + 1;
	tally_add(&profile->frames, name, (int64) location.id);
	function.name = string_index(profile, name);
	location.n_line = message.n_function = message.n_location = 1;
	location.line = (Perftools__Profiles__Line *[]){&line};
	message.function = (Perftools__Profiles__Function *[]){&function};
	message.location = (Perftools__Profiles__Location *[]){&location};
	append_message(profile, &message);
	return location.id;
}

WallProfile
wall_profile_begin(StringInfo file, int64 start, int64 duration)
{
	WallProfile profile = {file};
	Message message = PERFTOOLS__PROFILES__PROFILE__INIT;
	Perftools__Profiles__ValueType type = PERFTOOLS__PROFILES__VALUE_TYPE__INIT;

	string_index(&profile, "");
	type.type = string_index(&profile, "wall");
	type.unit = string_index(&profile, "nanoseconds");
	message.n_sample_type = 1;
	message.sample_type = (Perftools__Profiles__ValueType *[]){&type};
	message.period_type = &type;
	message.time_nanos = start;
	message.duration_nanos = duration;
	append_message(&profile, &message);
	return profile;
}

void
wall_profile_add(WallProfile *profile, const WallSample *given)
{
	Message message = PERFTOOLS__PROFILES__PROFILE__INIT;
	Perftools__Profiles__Sample sample = PERFTOOLS__PROFILES__SAMPLE__INIT;
	Perftools__Profiles__Label labels[WALL_LABELS];
	Perftools__Profiles__Label *label_list[WALL_LABELS];
	uint64 leaf_first[WALL_FRAMES];

	for (int i = 0; i < WALL_FRAMES; i++)
		leaf_first[WALL_FRAMES - 1 - i] = location_id(profile, given->frames[i]);
	for (int i = 0; i < WALL_LABELS; i++)
	{
		if (given->labels[i].value[0] == '\0')
			continue;
		perftools__profiles__label__init(&labels[i]);
		labels[i].key = string_index(profile, given->labels[i].name);
		labels[i].str = string_index(profile, given->labels[i].value);
		label_list[sample.n_label++] = &labels[i];
	}
	sample.label = label_list;
	sample.n_location_id = WALL_FRAMES;
	sample.location_id = leaf_first;
	sample.n_value = message.n_sample = 1;
	sample.value = (int64[]){given->nanoseconds};
	message.sample = (Perftools__Profiles__Sample *[]){&sample};
	append_message(profile, &message);
}

void
wall_profile_end(WallProfile *profile)
{
	json_decref(profile->strings);
	json_decref(profile->frames);
}
