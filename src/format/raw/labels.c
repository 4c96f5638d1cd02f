/*
 * labels.c
 *	  Reading the label lines of raw text.
 */
#include "postgres.h"

#include "format/raw/labels.h"
#include "format/text/numbers.h"
#include "format/text/words.h"

#define MAX_LABEL_LINES 2

struct RawLabels
{
	ProfileBuilder *builder;
	StringPool string_keys;
	StringPool number_keys;
	Label labels[MAX_SAMPLE_LABELS];
	uint32 nlabels;
};

RawLabels *
raw_labels_create(ProfileBuilder *builder)
{
	RawLabels *labels = palloc(sizeof(RawLabels));

	labels->builder = builder;
	string_pool_init(&labels->string_keys);
	string_pool_init(&labels->number_keys);
	return labels;
}

static bool
raw_is_label_line(Slice line)
{
	return slice_ends_with(line, SLICE("]")) && slice_find(line, SLICE(":[")) != NULL;
}

/* Removes the first label of a line.  Its value ends at the last "] " before the next ":[". */
static bool
take_label(Slice *line, Slice *key, Slice *value)
{
	const char *open = slice_find(*line, SLICE(":["));
	const char *close = NULL;
	Slice rest;

	if (open == NULL)
		return false;
	CHECK_FOR_INTERRUPTS();
	*key = slice_before(*line, open);
	rest = slice_from(*line, open + 2);
	for (Slice unseen = rest; close == NULL && (open = slice_find(unseen, SLICE(":["))) != NULL;)
	{
		close = slice_find_last(slice_before(unseen, open), SLICE("] "));
		unseen = slice_from(unseen, open + 2);
	}
	*value = close != NULL ? slice_before(rest, close) : (Slice){rest.data, rest.len - 1};
	*line = close != NULL ? slice_from(rest, close + 2) : SLICE("");
	return true;
}

/* Only what Go would print: "007" is a string. */
static bool
parse_number(Slice word, int64 *number)
{
	return parse_signed(word, number) && (word.len == 1 || word.data[word.data[0] == '-'] != '0');
}

/* Removes a number and its unit, if it has one. */
static bool
take_number(Slice *value, int64 *number, Slice *unit)
{
	Slice rest;
	int64 next;

	if (!parse_number(slice_take_word(value), number))
		return false;
	rest = *value;
	*unit = slice_take_word(&rest);
	if (parse_number(*unit, &next))
		*unit = SLICE("");
	else
		*value = rest;
	return true;
}

static bool
holds_only_numbers(Slice line)
{
	Slice key;
	Slice value;
	Slice unit;
	int64 number;

	while (take_label(&line, &key, &value))
		do
		{
			if (!take_number(&value, &number, &unit))
				return false;
		} while (value.len > 0);
	return true;
}

static int
take_label_lines(LineReader *lines, Slice *found)
{
	LineReader next = *lines;
	int count = 0;

	while (lines_next(&next) && raw_is_label_line(next.line))
	{
		if (count == MAX_LABEL_LINES)
			report_bad_line(&next, "the sample has more than two lines of labels");
		found[count++] = slice_trim(next.line);
		*lines = next;
	}
	return count;
}

static void
note_keys(StringPool *keys, Slice line)
{
	Slice key;
	Slice value;

	while (take_label(&line, &key, &value))
		string_pool_add(keys, key);
}

void
raw_labels_learn(RawLabels *labels, LineReader *lines)
{
	Slice found[MAX_LABEL_LINES];
	int count = take_label_lines(lines, found);

	for (int i = 0; i < count; i++)
	{
		if (i + 1 < count || !holds_only_numbers(found[i]))
			note_keys(&labels->string_keys, found[i]);
		else if (i > 0)
			note_keys(&labels->number_keys, found[i]);
	}
}

/* Where no other sample tells, digits are a number unless they are some id. */
static bool
lone_line_is_numbers(const RawLabels *labels, Slice line)
{
	bool has_id = false;
	Slice key;
	Slice value;

	while (take_label(&line, &key, &value))
	{
		if (string_pool_find(&labels->number_keys, key) != NO_INDEX)
			return true;
		if (string_pool_find(&labels->string_keys, key) != NO_INDEX)
			return false;
		has_id |= key.len >= 2 && pg_strncasecmp(key.data + key.len - 2, "id", 2) == 0;
	}
	return !has_id;
}

static void
add_label(RawLabels *labels, Label label)
{
	check_limit(labels->nlabels + 1, MAX_SAMPLE_LABELS, "labels on one sample");
	labels->labels[labels->nlabels++] = label;
}

static void
read_label_line(RawLabels *labels, Slice line, bool as_numbers)
{
	Slice key;
	Slice value;
	Slice unit;
	int64 number;

	while (take_label(&line, &key, &value))
	{
		if (!as_numbers)
			add_label(labels, builder_text_label(labels->builder, key, value));
		while (as_numbers && take_number(&value, &number, &unit))
			add_label(labels, builder_number_label(labels->builder, key, number, unit));
	}
}

uint32
raw_labels_read(RawLabels *labels, LineReader *lines)
{
	Slice found[MAX_LABEL_LINES];
	int count = take_label_lines(lines, found);

	labels->nlabels = 0;
	for (int i = 0; i < count; i++)
		read_label_line(labels, found[i],
						i + 1 == count && holds_only_numbers(found[i]) &&
							(i > 0 || lone_line_is_numbers(labels, found[i])));
	return builder_label_set(labels->builder, labels->labels, labels->nlabels);
}
