/*
 * label_census.c
 *	  Telling the ids of requests from labels that a rollup should keep.
 *
 * Many values alone do not tell, since a service may have thousands of tenants.
 * But a tenant comes back, and a request is in one profile, or in two if it runs
 * over the end of the first.  So a label is *unbounded* if hardly any of its many
 * values is in rows further apart, or if it has more than any rollup could hold.
 */
#include "postgres.h"

#include "common/hashfn.h"
#include "pg/results.h"
#include "store/access/catalog.h"
#include "store/scan/label_survey.h"

/* Values that are drawn at random from 20,000 or fewer repeat more often than this. */
#define MANY_VALUES 2000
#define FEW_REPEATS_PCT 4

/* Fewer rows cannot show a value coming back, so they must have more. */
#define ENOUGH_ROWS 6
#define MANY_VALUES_IN_FEW_ROWS 50000

#define TOO_MANY_VALUES 200000

/* Of all labels together. */
#define MAX_VALUES_KEPT (1 << 20)

typedef struct LabelCount
{
	uint32 values;
	uint32 repeats;
	bool is_lost;
} LabelCount;

typedef struct Census
{
	MemoryContext context;
	StringPool keys;
	LabelCount *counts; /* by key */
	uint32 count_capacity;
	StringPool hashes; /* of a key and a value */
	RowSpan *rows;	   /* by hash */
	uint32 row_capacity;
} Census;

static LabelCount *
count_of(Census *census, Slice key)
{
	uint32 known = census->keys.strings.count;
	uint32 index = string_pool_add(&census->keys, key);

	if (index == known)
	{
		array_reserve(census->context, census->counts, census->count_capacity, known + 1);
		census->counts[index] = (LabelCount){0};
	}
	return &census->counts[index];
}

static bool
wants_values(void *state, Slice key)
{
	Census *census = state;

	return count_of(census, key)->values < TOO_MANY_VALUES &&
		   census->hashes.strings.count < MAX_VALUES_KEPT;
}

static bool
is_repeated(RowSpan rows)
{
	return rows.last > rows.first + 1;
}

static void
count_label(void *state, const LabelUse *use)
{
	Census *census = state;
	LabelCount *count = count_of(census, use->key);
	uint32 known = census->hashes.strings.count;
	uint64 hash[1];
	RowSpan *rows;
	uint32 index;

	count->is_lost |= use->value == NULL;
	if (use->value == NULL)
		return;
	hash[0] = hash_bytes_extended((const unsigned char *) use->value->data, (int) use->value->len,
								  count - census->counts);
	index = string_pool_add(&census->hashes, BYTES_OF(hash));
	array_reserve(census->context, census->rows, census->row_capacity, index + 1);
	rows = &census->rows[index];
	if (index == known)
	{
		*rows = use->rows;
		count->values++;
	}
	else
		count->repeats -= is_repeated(*rows);
	*rows = (RowSpan){Min(rows->first, use->rows.first), Max(rows->last, use->rows.last)};
	count->repeats += is_repeated(*rows);
}

static bool
is_unbounded(const LabelCount *count, uint32 nrows)
{
	return count->values >= TOO_MANY_VALUES ||
		   (count->values >= (nrows >= ENOUGH_ROWS ? MANY_VALUES : MANY_VALUES_IN_FEW_ROWS) &&
			count->repeats * 100 < count->values * FEW_REPEATS_PCT);
}

STORE_FUNCTION_INFO(pprof_label_census);
Datum
pprof_label_census(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Census census = {CurrentMemoryContext};
	uint32 nrows;

	string_pool_init(&census.keys);
	string_pool_init(&census.hashes);
	nrows = survey_labels(PG_GETARG_NAME(0), PG_GETARG_DATUM(1),
						  (LabelSurvey){count_label, &census, true, wants_values});
	foreach_index(i, census.keys.strings.count)
	{
		row_begin(rows);
		row_end(rows,
				(Datum[]){shown_text_datum(census.keys.strings.items[i]),
						  BoolGetDatum(census.counts[i].is_lost),
						  BoolGetDatum(is_unbounded(&census.counts[i], nrows))},
				NULL);
	}
	return (Datum) 0;
}
