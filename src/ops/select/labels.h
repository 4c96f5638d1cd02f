/*
 * labels.h
 *	  Labels spelt out, apart from any profile's tables.
 */
#ifndef PPROF_LABELS_H
#define PPROF_LABELS_H

#include "core/builder.h"

typedef enum LabelKind
{
	LABEL_TEXT,
	LABEL_NUMBER,
	LABEL_ABSENT /* in arguments only: asks for no label with this key */
} LabelKind;

/* Its strings are stored strings (see core/text.h). */
typedef struct LabelValue
{
	LabelKind kind;
	Slice key;
	Slice text;
	int64 number;
	Slice unit;
} LabelValue;

/* Labels with the same key are neighbours. */
typedef struct LabelList
{
	LabelValue *items;
	uint32 count;
} LabelList;

/* A label set of a profile, sorted by key.  Needs PART_LABELS. */
extern LabelList labels_of_set(const Profile *profile, uint32 set);

/* Interns a list as a label set, leaving out absent labels and empty texts. */
extern uint32 labels_to_set(ProfileBuilder *builder, LabelList labels);

#define LABEL_DIGITS_BYTES sizeof("-9223372036854775808")

/* A numeric label's value as text, in a buffer of that size. */
extern Slice label_digits(const Label *label, char *buffer);

/* A copy with room for more labels. */
extern LabelList labels_with_room(LabelList labels, uint32 more);

/* The keys as they are shown, sorted. */
extern StringTable labels_shown_keys(LabelList labels);

/* Whether a shown key is a built-in span label, or in a sorted table of more. */
extern bool is_span_label(Slice key, StringTable more);

/* Which labels to keep. */
typedef struct LabelChoice
{
	bool all; /* else only the keys below */
	bool without_spans;
	StringTable keys; /* these two are shown, and sorted */
	StringTable span_labels;
} LabelChoice;

extern bool label_is_chosen(const LabelChoice *choice, Slice shown_key);

/* Interns the chosen labels of a profile's set. */
extern uint32 labels_subset(ProfileBuilder *builder, const Profile *profile, uint32 set,
							const LabelChoice *choice);

/* Takes the others off every sample, in place.  Label sets may repeat afterwards. */
extern void labels_keep(Profile *profile, const LabelChoice *choice);

/* Interns a profile's set with some labels in place of those with the same keys, which are their
 * labels_shown_keys. */
extern uint32 labels_over_set(ProfileBuilder *builder, const Profile *profile, uint32 set,
							  LabelList labels, StringTable keys);

/* The same for every sample, in place. */
extern void labels_put(Profile *profile, LabelList labels);

#endif
