/*
 * ingestion.c
 *	  What the store's SQL needs to know of a profile as it goes in.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/sample_type.h"
#include "core/text.h"
#include "ops/edit/retype.h"
#include "ops/select/labels.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "pg/rule_json.h"
#include "store/access/catalog.h"
#include "store/ingest/label_summary.h"

STORE_FUNCTION_INFO(pprof_rules_are_valid);
Datum
pprof_rules_are_valid(PG_FUNCTION_ARGS)
{
	rules_from_jsonb(PG_GETARG_JSONB_P(0));
	PG_RETURN_BOOL(true);
}

/* Leaves out empty and null labels, and refuses what is not a string. */
STORE_FUNCTION_INFO(pprof_source_labels);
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

STORE_FUNCTION_INFO(pprof_with_time_column);
Datum
pprof_with_time_column(PG_FUNCTION_ARGS)
{
	StoredProfile *extended = profile_with_time_column(PG_GETARG_PROFILE(0, PART_HEADER));

	return extended != NULL ? PointerGetDatum(extended) : PG_GETARG_DATUM(0);
}

STORE_FUNCTION_INFO(pprof_with_cpu_time);
Datum
pprof_with_cpu_time(PG_FUNCTION_ARGS)
{
	Profile *profile = PG_GETARG_PROFILE(0, PART_HEADER);

	return profile_has_cpu_time(profile) ? PG_GETARG_DATUM(0)
										 : profile_or_null(fcinfo, profile_with_cpu_time(profile));
}

STORE_FUNCTION_INFO(pprof_summary);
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
	return record_datum(
		fcinfo,
		(Datum[]){shown_array_datum((StringTable){names}, NULL, header->ntypes),
				  shown_array_datum((StringTable){units}, NULL, header->ntypes),
				  values_datum(totals, header->ntypes),
				  Int32GetDatum(sample_type_default(header) + 1),
				  JsonbPGetDatum(summarize_labels(profile, span_labels_arg(fcinfo, 1)))},
		NULL);
}

STORE_FUNCTION_INFO(pprof_main_build_id);
Datum
pprof_main_build_id(PG_FUNCTION_ARGS)
{
	Slice build_id = profile_main_build_id(PG_GETARG_PROFILE(0, PART_HEADER));

	if (build_id.len == 0)
		PG_RETURN_NULL();
	return stored_text_datum(build_id);
}
