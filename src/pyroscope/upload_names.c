/*
 * upload_names.c
 *	  The names of Pyroscope's /ingest.
 */
#include "postgres.h"

#include "core/text.h"
#include "format/text/words.h"
#include "ops/select/relabel.h"
#include "pg/label_json.h"
#include "pyroscope/upload_names.h"

static const TextType text_types[] = {
	{"cpu", "process_cpu", "cpu", "nanoseconds", true},
	{"itimer", "process_cpu", "cpu", "nanoseconds", true},
	{"wall", "wall", "wall", "nanoseconds", true},
	{"seconds", "wall", "wall", "nanoseconds", true},
	{"milliseconds", "wall", "wall", "nanoseconds", true},
	{"microseconds", "wall", "wall", "nanoseconds", true},
	{"nanoseconds", "wall", "wall", "nanoseconds", true},
	{"inuse_objects", "memory", "inuse_objects", "count"},
	{"inuse_space", "memory", "inuse_space", "bytes"},
	{"alloc_objects", "memory", "alloc_objects", "count"},
	{"alloc_space", "memory", "alloc_space", "bytes"},
	{"alloc_in_new_tlab_objects", "memory", "alloc_in_new_tlab_objects", "count"},
	{"alloc_in_new_tlab_bytes", "memory", "alloc_in_new_tlab_bytes", "bytes"},
	{"alloc_outside_tlab_objects", "memory", "alloc_outside_tlab_objects", "count"},
	{"alloc_outside_tlab_bytes", "memory", "alloc_outside_tlab_bytes", "bytes"},
	{"live", "memory", "live", "count"},
	{"bytes", "memory", "samples", "bytes"},
	{"mutex_count", "mutex", "contentions", "count"},
	{"mutex_duration", "mutex", "delay", "nanoseconds"},
	{"block_count", "block", "contentions", "count"},
	{"block_duration", "block", "delay", "nanoseconds"},
	{"lock_count", "block", "contentions", "count"},
	{"lock_duration", "block", "delay", "nanoseconds"},
	{"goroutines", "goroutine", "goroutines", "count"},
	{"exceptions", "exceptions", "samples", "count"},
};

typedef struct Synonym
{
	const char *word;
	const char *meaning;
} Synonym;

static const Synonym usual_display_names[] = {
	{"samples", "cpu"},
	{"goroutine", "goroutines"},
	{"contentions", "mutex_count"},
	{"delay", "mutex_duration"},
};

/* Parts of a display name, in the order in which they win. */
static const Synonym telling_parts[] = {
	{"cpu", "process_cpu"}, {"alloc_", "memory"}, {"inuse_", "memory"},
	{"mutex_", "mutex"},	{"block_", "block"},  {"goroutines", "goroutines"},
};

static void report_bad_name(Slice name, const char *problem) __attribute__((noreturn, cold));

static void
report_bad_name(Slice name, const char *problem)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_NAME),
			errmsg("invalid name \"%s\": %s", text_for_message(name), problem),
			errhint("Write app or app{key=value,key=value}."));
}

static bool
is_word(Slice word, const char *punctuation)
{
	foreach_index(i, word.len)
	{
		char c = word.data[i];

		if (!(c >= '0' && c <= '9') && !((c | 0x20) >= 'a' && (c | 0x20) <= 'z') &&
			strchr(punctuation, c) == NULL)
			return false;
	}
	return word.len > 0;
}

static void
read_pair(Slice name, Slice pair, LabelList *labels)
{
	Slice key;

	if (slice_find(pair, SLICE("=")) == NULL)
		report_bad_name(name, psprintf("label \"%s\" has no value", text_for_message(pair)));
	key = slice_trim(slice_take_until(&pair, '='));
	if (!is_word(key, "_."))
		report_bad_name(name, psprintf("the key \"%s\" must be made of A-Z, a-z, 0-9, _ and .",
									   text_for_message(key)));
	if (!slice_starts_with(key, SLICE("__")) || slice_equal(key, SLICE("__session_id__")) ||
		slice_equal(key, SLICE("__gaps__")))
		relabel_set(labels, key, slice_trim(pair));
}

Slice
upload_read_name(Slice name, LabelList *labels)
{
	Slice rest = slice_trim(name);
	Slice app = slice_trim(slice_take_until(&rest, '{'));

	if (!is_word(app, "_.-/"))
		report_bad_name(name, "the app must be made of A-Z, a-z, 0-9, _, ., - and /");
	if (slice_find(name, SLICE("{")) != NULL &&
		(!slice_chop(&rest, SLICE("}")) || slice_find(rest, SLICE("}")) != NULL))
		report_bad_name(name, "it must end at the first }");
	while (rest.len > 0 && continue_unless_interrupted())
	{
		Slice pair = slice_trim(slice_take_until(&rest, ','));

		if (pair.len > 0)
			read_pair(name, pair, labels);
	}
	return app;
}

static Slice
display_name(Slice sample_type, Jsonb *config)
{
	JsonbValue *value;

	if (config == NULL)
	{
		for (size_t i = 0; i < lengthof(usual_display_names); i++)
			if (slice_equal(sample_type, slice_from_cstring(usual_display_names[i].word)))
				return slice_from_cstring(usual_display_names[i].meaning);
		return sample_type;
	}
	value = jsonb_member(&config->root, text_shown(sample_type), jbvBinary);
	if (value != NULL)
		value = jsonb_member(value->val.binary.data, SLICE("display-name"), jbvString);
	return value != NULL && value->val.string.len > 0 ? text_stored(jsonb_string(value))
													  : sample_type;
}

Slice
upload_pprof_name(const ProfileHeader *header, Jsonb *config)
{
	Slice shown = SLICE("");

	for (int type = 0; type < header->ntypes; type++)
		if (slice_equal(header->types[type].name, SLICE("wall")))
			return SLICE("wall");
	for (int type = 0; type < header->ntypes; type++)
	{
		shown = display_name(header->types[type].name, config);
		if (slice_equal(shown, SLICE("space")) || slice_equal(shown, SLICE("objects")))
			return SLICE("memory");
		for (size_t i = 0; i < lengthof(telling_parts); i++)
			if (slice_find(shown, slice_from_cstring(telling_parts[i].word)) != NULL)
				return slice_from_cstring(telling_parts[i].meaning);
	}
	return shown;
}

const TextType *
upload_find_text_type(Slice suffix)
{
	for (size_t i = 0; i < lengthof(text_types); i++)
		if (slice_equal(suffix, slice_from_cstring(text_types[i].suffix)))
			return &text_types[i];
	return NULL;
}

const TextType *
upload_take_text_type(Slice *app)
{
	const char *dot = slice_find_last(*app, SLICE("."));
	Slice suffix = dot != NULL ? slice_from(*app, dot + 1) : SLICE("cpu");
	const TextType *type = upload_find_text_type(suffix);

	if (type == NULL)
		ereport(ERROR, errcode(ERRCODE_INVALID_NAME),
				errmsg("invalid name \"%s\": \"%s\" is no type of profile", text_for_message(*app),
					   text_for_message(suffix)),
				errhint("End the app in its type, such as .cpu, .wall or .inuse_space."));
	if (dot != NULL)
		*app = slice_before(*app, dot);
	return type;
}
