/*
 * label_survey.c
 *	  The labels of series, of plain rows' summaries, and of the sets that packed rows use.
 */
#include "postgres.h"

#include "core/text.h"
#include "pg/label_json.h"
#include "store/scan/label_survey.h"
#include "store/scan/row_labels.h"

typedef struct Surveyor
{
	LabelSurvey survey;
	uint32 nrows;
	bool series_is_listed;
	bool series_settles_it;
	int64 spent_dictionary; /* one that has no label set left to show; else 0 */
} Surveyor;

/* The rows that have each label set of a dictionary. */
typedef struct SetsInUse
{
	uint32 count;
	RowSpan rows[FLEXIBLE_ARRAY_MEMBER];
} SetsInUse;

static void
take_values(const Surveyor *surveyor, LabelUse use, JsonbContainer *list)
{
	const LabelSurvey *survey = &surveyor->survey;
	JsonbIterator *values = JsonbIteratorInit(list);
	JsonbIteratorToken token;
	JsonbValue element;

	if (JsonContainerSize(list) == 0)
		survey->take(survey->state, &use);
	while (survey->wants(survey->state, use.key) &&
		   (token = JsonbIteratorNext(&values, &element, true)) != WJB_DONE)
		if (token == WJB_ELEM && element.type == jbvString)
		{
			Slice value = jsonb_string(&element);

			survey->take(survey->state, &(LabelUse){use.key, &value, use.rows});
		}
}

/* A series has a string for each label, and a summary a list. */
static void
take_object(const Surveyor *surveyor, Jsonb *labels)
{
	JsonbIterator *members = JsonbIteratorInit(&labels->root);
	LabelUse use = {.rows = {surveyor->nrows, surveyor->nrows}};
	JsonbIteratorToken token;
	JsonbValue member;

	while ((token = JsonbIteratorNext(&members, &member, true)) != WJB_DONE)
		if (token == WJB_KEY)
			use.key = jsonb_string(&member);
		else if (token == WJB_VALUE && member.type == jbvBinary)
			take_values(surveyor, use, member.val.binary.data);
		else if (token == WJB_VALUE && member.type == jbvString &&
				 surveyor->survey.wants(surveyor->survey.state, use.key))
		{
			Slice value = jsonb_string(&member);

			surveyor->survey.take(surveyor->survey.state, &(LabelUse){use.key, &value, use.rows});
		}
}

static inline void
use_set(SetsInUse *used, uint32 set, uint32 row)
{
	if (used->rows[set].first == 0)
	{
		used->rows[set].first = row;
		used->count++;
	}
	used->rows[set].last = row;
}

static void
use_sets_of_row(Surveyor *surveyor, StoreRow *row)
{
	uint32 count = row_contents(row)->nlabel_sets;
	const uint32 *sets = row_label_sets(row->packed);
	const Dictionary *dictionary = row->cached->dictionary;
	SetsInUse *used = row->cached->state;

	if (used == NULL)
		used = row->cached->state = MemoryContextAllocZero(
			row->cached->context,
			offsetof(SetsInUse, rows) + sizeof(RowSpan) * dictionary->labels.nlabel_sets);
	for (uint32 i = 0; i < count; i++)
	{
		use_set(used, sets[i], surveyor->nrows);
		use_set(used, dictionary->bare_sets[sets[i]], surveyor->nrows);
	}
	if (used->count == dictionary->labels.nlabel_sets && !surveyor->survey.is_census)
		surveyor->spent_dictionary = dictionary->id;
}

/* Ingest takes a series' labels off its samples, so such a series' rows have nothing to add. */
static bool
series_has_only_key(const LabelSurvey *survey, const StoreRow *row)
{
	return survey->only_key != NULL &&
		   jsonb_member(&row->labels->root, *survey->only_key, jbvString) != NULL;
}

static void
take_row(void *state, StoreRow *row)
{
	Surveyor *surveyor = state;

	surveyor->nrows++;
	surveyor->series_is_listed &= !row->starts_series;
	if (row->starts_series)
		surveyor->series_settles_it = series_has_only_key(&surveyor->survey, row);
	if (surveyor->series_settles_it)
	{
		if (surveyor->series_is_listed || (row->stored == NULL && !row_has_match(row)))
			return;
	}
	else if (row->stored != NULL)
		take_object(surveyor, row->sample_labels);
	else if ((!surveyor->series_is_listed || row->dictionary_id != surveyor->spent_dictionary) &&
			 row_has_match(row))
		use_sets_of_row(surveyor, row);
	else
		return;
	if (!surveyor->series_is_listed && !surveyor->survey.is_census)
		take_object(surveyor, row->labels);
	surveyor->series_is_listed = true;
}

static void
take_dictionary(void *state, CachedDictionary *cached)
{
	const LabelSurvey *survey = &((Surveyor *) state)->survey;
	const Profile *tables = &cached->dictionary->labels;
	const SetsInUse *used = cached->state;

	foreach_index(set, used != NULL ? tables->nlabel_sets : 0)
		for (uint32 i = 0; used->rows[set].first > 0 && i < tables->label_sets[set].nlabels; i++)
		{
			const Label *label = &label_set_labels(tables, set)[i];
			Slice key = text_shown(tables->label_strings.items[label->key]);
			char digits[LABEL_DIGITS_BYTES];
			Slice value;

			if (label->text == HOLE)
				survey->take(survey->state, &(LabelUse){key, NULL, used->rows[set]});
			if (label->text == HOLE || !survey->wants(survey->state, key))
				continue;
			value = label->text == 0 ? label_digits(label, digits)
									 : text_shown(tables->label_strings.items[label->text]);
			survey->take(survey->state, &(LabelUse){key, &value, used->rows[set]});
		}
}

uint32
survey_labels(Name store, Datum plan, LabelSurvey survey)
{
	Surveyor surveyor = {survey};

	scan_rows(store, plan, (RowReader){take_row, take_dictionary, &surveyor, survey.only_key});
	return surveyor.nrows;
}
