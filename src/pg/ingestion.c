/*
 * ingestion.c
 *	  What the store's SQL needs to know of a profile as it goes in.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/sample_type.h"
#include "core/text.h"
#include "ops/labels.h"
#include "ops/listing.h"
#include "ops/time_column.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "pg/rule_json.h"

PG_FUNCTION_INFO_V1(pprof_rules_are_valid);
Datum
pprof_rules_are_valid(PG_FUNCTION_ARGS)
{
	rules_from_jsonb(PG_GETARG_JSONB_P(0));
	PG_RETURN_BOOL(true);
}

/* Leaves out empty and null labels, and refuses what is not a string. */
PG_FUNCTION_INFO_V1(pprof_source_labels);
Datum
pprof_source_labels(PG_FUNCTION_ARGS)
{
	LabelList given = string_labels_from_jsonb(PG_GETARG_JSONB_P(0), "labels");
	LabelList kept = {.items = given.items};

	foreach_index(i, given.count)
		if (given.items[i].text.len > 0)
			kept.items[kept.count++] = given.items[i];
	PG_RETURN_JSONB_P(labels_to_jsonb(kept));
}

PG_FUNCTION_INFO_V1(pprof_with_time_column);
Datum
pprof_with_time_column(PG_FUNCTION_ARGS)
{
	StoredProfile *extended = profile_with_time_column(PG_GETARG_PROFILE(0, PART_HEADER));

	return extended != NULL ? PointerGetDatum(extended) : PG_GETARG_DATUM(0);
}

/* Each key on the samples, span labels aside, with an array of its values. */
static Jsonb *
summarize_labels(Profile *profile)
{
	LabelTotals labels = profile_label_totals(profile, sample_type_default(&profile->header));
	JsonbParseState *state = NULL;
	uint64 bytes = 0;

	pushJsonbValue(&state, WJB_BEGIN_OBJECT, NULL);
	foreach_index(i, labels.count)
	{
		const LabelTotal *row = &labels.rows[i];

		if (label_is_unlisted(row->key))
			continue;
		bytes += row->value.len + sizeof(JEntry);
		check_limit(bytes, MAX_LABEL_BYTES, "bytes of distinct label values");
		if (i == 0 || !slice_equal(row[-1].key, row->key))
		{
			jsonb_push_string(&state, WJB_KEY, row->key);
			pushJsonbValue(&state, WJB_BEGIN_ARRAY, NULL);
		}
		jsonb_push_string(&state, WJB_ELEM, row->value);
		if (i + 1 == labels.count || !slice_equal(row[1].key, row->key))
			pushJsonbValue(&state, WJB_END_ARRAY, NULL);
	}
	return JsonbValueToJsonb(pushJsonbValue(&state, WJB_END_OBJECT, NULL));
}

PG_FUNCTION_INFO_V1(pprof_summary);
Datum
pprof_summary(PG_FUNCTION_ARGS)
{
	Profile *profile = PG_GETARG_PROFILE(0, PART_LABELS);
	const ProfileHeader *header = &profile->header;
	Slice names[MAX_SAMPLE_TYPES];
	Slice units[MAX_SAMPLE_TYPES];
	int64 totals[MAX_SAMPLE_TYPES];

	for (int type = 0; type < header->ntypes; type++)
	{
		names[type] = text_shown(header->types[type].name);
		units[type] = text_shown(header->types[type].unit);
		totals[type] = profile_total(profile, type);
	}
	return record_datum(fcinfo,
						(Datum[]){shown_array_datum((StringTable){names}, NULL, header->ntypes),
								  shown_array_datum((StringTable){units}, NULL, header->ntypes),
								  values_datum(totals, header->ntypes),
								  Int32GetDatum(sample_type_default(header) + 1),
								  JsonbPGetDatum(summarize_labels(profile))},
						NULL);
}
