/*
 * label_survey.c
 *	  The labels that the rows of a plan have.
 */
#include "postgres.h"

#include "core/text.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/row_labels.h"

typedef struct LabelSurvey
{
	Rows *rows;
	StringPool objects; /* those that have been returned */
	bool series_is_listed;
	int64 spent_dictionary; /* one that has no label set left to show; else 0 */
} LabelSurvey;

/* The label sets of a dictionary that some row has. */
typedef struct SetsInUse
{
	uint32 count;
	bool items[FLEXIBLE_ARRAY_MEMBER];
} SetsInUse;

static void
put_object(LabelSurvey *survey, Jsonb *labels, bool of_series)
{
	StringInfo key = makeStringInfo();

	appendStringInfoChar(key, of_series);
	put_bytes(key, datum_bytes(JsonbPGetDatum(labels)));
	if ((uint32) key->len <= MAX_STRING_BYTES &&
		!string_pool_add_new(&survey->objects, buffer_contents(key)))
		return;
	row_begin(survey->rows);
	row_end(survey->rows, (Datum[]){BoolGetDatum(of_series), JsonbPGetDatum(labels)}, NULL);
}

static inline void
use_set(SetsInUse *used, uint32 set)
{
	used->count += !used->items[set];
	used->items[set] = true;
}

static void
use_sets_of_row(LabelSurvey *survey, StoreRow *row)
{
	uint32 count = row_contents(row)->nlabel_sets;
	const uint32 *sets = row_label_sets(row->packed);
	const Dictionary *dictionary = row->cached->dictionary;
	SetsInUse *used = row->cached->state;

	if (used == NULL)
		used = row->cached->state = MemoryContextAllocZero(
			row->cached->context, offsetof(SetsInUse, items) + dictionary->labels.nlabel_sets);
	for (uint32 i = 0; i < count; i++)
	{
		use_set(used, sets[i]);
		use_set(used, dictionary->bare_sets[sets[i]]);
	}
	if (used->count == dictionary->labels.nlabel_sets)
		survey->spent_dictionary = dictionary->id;
}

static bool
may_add_labels(const LabelSurvey *survey, const StoreRow *row)
{
	return !survey->series_is_listed || row->dictionary_id != survey->spent_dictionary;
}

static void
take_labels(void *state, StoreRow *row)
{
	LabelSurvey *survey = state;

	survey->series_is_listed &= !row->starts_series;
	if (row->stored != NULL)
		put_object(survey, row->sample_labels, false);
	else if (may_add_labels(survey, row) && row_has_match(row))
		use_sets_of_row(survey, row);
	else
		return;
	if (!survey->series_is_listed)
		put_object(survey, row->labels, true);
	survey->series_is_listed = true;
}

/* Each distinct label of the sets in use, as a summary would list it. */
static void
put_dictionary_labels(void *state, CachedDictionary *cached)
{
	const Profile *tables = &cached->dictionary->labels;
	const SetsInUse *used = cached->state;
	StringPool listed;

	string_pool_init(&listed);
	for (uint32 set = 0; used != NULL && set < tables->nlabel_sets; set++)
		foreach_index(i, used->items[set] ? tables->label_sets[set].nlabels : 0)
		{
			const Label *label = &label_set_labels(tables, set)[i];
			int64 identity[] = {pack_pair(label->key, label->text), label->number};
			char digits[LABEL_DIGITS_BYTES];
			JsonbParseState *object = NULL;

			if (!string_pool_add_new(&listed, BYTES_OF(identity)))
				continue;
			pushJsonbValue(&object, WJB_BEGIN_OBJECT, NULL);
			jsonb_push_string(&object, WJB_KEY,
							  text_shown(tables->label_strings.items[label->key]));
			pushJsonbValue(&object, WJB_BEGIN_ARRAY, NULL);
			if (label->text != HOLE)
				jsonb_push_string(&object, WJB_ELEM,
								  label->text == 0
									  ? label_digits(label, digits)
									  : text_shown(tables->label_strings.items[label->text]));
			pushJsonbValue(&object, WJB_END_ARRAY, NULL);
			put_object(state, JsonbValueToJsonb(pushJsonbValue(&object, WJB_END_OBJECT, NULL)),
					   false);
		}
}

STORE_FUNCTION_INFO(pprof_plan_labels);
Datum
pprof_plan_labels(PG_FUNCTION_ARGS)
{
	LabelSurvey survey = {rows_begin(fcinfo)};

	string_pool_init(&survey.objects);
	scan_rows(PG_GETARG_NAME(0), PG_GETARG_DATUM(1),
			  (RowReader){take_labels, put_dictionary_labels, &survey});
	return (Datum) 0;
}
