/*
 * labels.c
 *	  Labels spelt out, apart from any profile's tables.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/reader.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/select/labels.h"

LabelList
labels_of_set(const Profile *profile, uint32 set)
{
	const Slice *strings = profile->label_strings.items;
	const Label *labels = label_set_labels(profile, set);
	uint32 count = profile->label_sets[set].nlabels;
	LabelList list = {array_new(LabelValue, count), count};

	for (uint32 i = 0; i < count; i++)
		list.items[i] = (LabelValue){
			.kind = labels[i].text != 0 ? LABEL_TEXT : LABEL_NUMBER,
			.key = strings[labels[i].key],
			.text = strings[labels[i].text],
			.number = labels[i].number,
			.unit = strings[labels[i].unit],
		};
	return list;
}

uint32
labels_to_set(ProfileBuilder *builder, LabelList labels)
{
	Label *interned = array_new(Label, labels.count);
	uint32 count = 0;
	uint32 set;

	foreach_index(i, labels.count)
	{
		const LabelValue *label = &labels.items[i];

		if (label->kind == LABEL_NUMBER)
			interned[count++] =
				builder_number_label(builder, label->key, label->number, label->unit);
		else if (label->kind == LABEL_TEXT)
			interned[count++] = builder_text_label(builder, label->key, label->text);
	}
	set = builder_label_set(builder, interned, count);
	pfree(interned);
	return set;
}

uint32
labels_subset(ProfileBuilder *builder, const Profile *profile, uint32 set,
			  const LabelChoice *choice)
{
	LabelList all = labels_of_set(profile, set);
	LabelList kept = {.items = all.items};
	uint32 subset;

	foreach_index(i, all.count)
		if (label_is_chosen(choice, text_shown(all.items[i].key)))
			kept.items[kept.count++] = all.items[i];
	subset = labels_to_set(builder, kept);
	pfree(all.items);
	return subset;
}

Slice
label_digits(const Label *label, char *buffer)
{
	return (Slice){buffer, snprintf(buffer, LABEL_DIGITS_BYTES, INT64_FORMAT, label->number)};
}

LabelList
labels_with_room(LabelList labels, uint32 more)
{
	LabelValue *items = array_new(LabelValue, labels.count + more);

	copy_bytes(items, labels.items, sizeof(LabelValue) * labels.count);
	return (LabelList){items, labels.count};
}

bool
is_span_label(Slice key, StringTable more)
{
	return label_is_span_key(key) || string_table_search(more, key) != NO_INDEX;
}

bool
label_is_chosen(const LabelChoice *choice, Slice shown_key)
{
	return (choice->all || string_table_search(choice->keys, shown_key) != NO_INDEX) &&
		   !(choice->without_spans && is_span_label(shown_key, choice->span_labels));
}

void
labels_keep(Profile *profile, const LabelChoice *choice)
{
	StringTable shown;

	profile_load(profile, PART_LABELS);
	shown = text_shown_table(profile->label_strings);
	foreach_index(set, profile->nlabel_sets)
	{
		Label *labels = profile->labels + profile->label_sets[set].first_label;
		uint32 kept = 0;

		for (uint32 i = 0; i < profile->label_sets[set].nlabels; i++)
			if (label_is_chosen(choice, shown.items[labels[i].key]))
				labels[kept++] = labels[i];
		profile->label_sets[set].nlabels = kept;
	}
}

StringTable
labels_shown_keys(LabelList labels)
{
	StringTable keys = {array_new(Slice, labels.count), labels.count};

	foreach_index(i, labels.count)
		keys.items[i] = text_shown(labels.items[i].key);
	return string_table_sort(keys, NULL, NULL);
}

uint32
labels_over_set(ProfileBuilder *builder, const Profile *profile, uint32 set, LabelList labels,
				StringTable keys)
{
	LabelList own = labels_of_set(profile, set);
	LabelList all = labels_with_room(labels, own.count);
	uint32 result;

	for (uint32 i = 0; i < own.count; i++)
		if (string_table_search(keys, text_shown(own.items[i].key)) == NO_INDEX)
			all.items[all.count++] = own.items[i];
	result = labels_to_set(builder, all);
	pfree(own.items);
	pfree(all.items);
	return result;
}

void
labels_put(Profile *profile, LabelList labels)
{
	ProfileBuilder *builder = builder_create(BUILDER_KEEP_SAMPLES);
	StringTable keys = labels_shown_keys(labels);
	uint32 *sets = array_new(uint32, profile->nlabel_sets);
	const Profile *tables;

	profile_load(profile, PART_ALL);
	foreach_index(set, profile->nlabel_sets)
		sets[set] = labels_over_set(builder, profile, set, labels, keys);

	/* Only the label tables change, so the symbols need no copying. */
	tables = builder_profile(builder);
	profile->label_strings = tables->label_strings;
	profile->labels = tables->labels;
	profile->nlabels = tables->nlabels;
	profile->label_sets = tables->label_sets;
	profile->nlabel_sets = tables->nlabel_sets;
	foreach_index(sample, profile->nsamples)
		profile->sample_label_sets[sample] = sets[profile->sample_label_sets[sample]];
}
