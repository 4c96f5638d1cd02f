/*
 * label_lists.c
 *	  The names of a plan's labels, or the values of one, for a picker.
 */
#include "postgres.h"

#include "pg/args.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/label_survey.h"

/* Past this, repeats are left for SQL to remove, which can use the disk. */
#define MAX_REMEMBERED_BYTES (4 << 20)

typedef struct LabelPicks
{
	Rows *rows;
	const Slice *wanted; /* NULL for the names */
	StringPool listed;
} LabelPicks;

static bool
wants_values(void *state, Slice key)
{
	const LabelPicks *picks = state;

	return picks->wanted != NULL ? slice_equal(key, *picks->wanted)
								 : string_pool_find(&picks->listed, key) == NO_INDEX;
}

static void
list_label(void *state, const LabelUse *use)
{
	LabelPicks *picks = state;
	const Slice *pick = picks->wanted != NULL ? use->value : &use->key;

	if (use->value == NULL || string_pool_find(&picks->listed, *pick) != NO_INDEX)
		return;
	if (picks->listed.total_bytes + pick->len < MAX_REMEMBERED_BYTES)
		string_pool_add(&picks->listed, *pick);
	row_begin(picks->rows);
	row_end(picks->rows, (Datum[]){shown_text_datum(*pick)}, NULL);
}

STORE_FUNCTION_INFO(pprof_label_list);
Datum
pprof_label_list(PG_FUNCTION_ARGS)
{
	Slice wanted = PG_ARGISNULL(2) ? SLICE("") : slice_arg(fcinfo, 2);
	LabelPicks picks = {rows_begin(fcinfo), PG_ARGISNULL(2) ? NULL : &wanted};

	require_arg(fcinfo, 0, "store");
	require_arg(fcinfo, 1, "plan");
	string_pool_init(&picks.listed);
	survey_labels(
		PG_GETARG_NAME(0), PG_GETARG_DATUM(1),
		(LabelSurvey){list_label, &picks, .wants = wants_values, .only_key = picks.wanted});
	return (Datum) 0;
}
