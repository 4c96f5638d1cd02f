/*
 * splitting.c
 *	  pprof_split_by, pprof_discarded and pprof_set_labels.
 */
#include "postgres.h"

#include "core/writer.h"
#include "ops/select/split.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"
#include "pg/rule_json.h"

/* NULL means none, for both. */
static SplitOptions
options_args(FunctionCallInfo fcinfo, int labels_n, int rules_n)
{
	SplitOptions options = {0};

	if (!PG_ARGISNULL(labels_n))
		options.given = string_labels_from_jsonb(PG_GETARG_JSONB_P(labels_n), "labels");
	if (!PG_ARGISNULL(rules_n))
		options.rules = rules_from_jsonb(PG_GETARG_JSONB_P(rules_n));
	return options;
}

static void
return_part(Rows *rows, LabelList labels, Datum profile)
{
	row_end(rows, (Datum[]){JsonbPGetDatum(labels_to_jsonb(labels)), profile}, NULL);
}

static void
return_parts(Rows *rows, Profile *profile, const SplitOptions *options)
{
	Split *split = split_begin(profile, options);

	foreach_index(group, split_count(split))
	{
		LabelList labels;
		StoredProfile *part;

		row_begin(rows);
		part = split_make_part(split, group, &labels);
		return_part(rows, labels, PointerGetDatum(part));
	}
}

PG_FUNCTION_INFO_V1(pprof_split_by);
Datum
pprof_split_by(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	SplitOptions options = options_args(fcinfo, 2, 3);

	if (!PG_ARGISNULL(1))
		options.names = text_array_arg(fcinfo, 1, "label_names");
	if (!PG_ARGISNULL(0))
		return_parts(rows, PG_GETARG_PROFILE(0, PART_ALL), &options);
	return (Datum) 0;
}

/* For the store, whose names include the keys of the given labels. */
PG_FUNCTION_INFO_V1(pprof_split_series);
Datum
pprof_split_series(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	SplitOptions options = options_args(fcinfo, 2, 3);
	Profile *profile = PG_GETARG_PROFILE(0, PART_LABELS);

	options.names = text_array_arg(fcinfo, 1, "split_labels");
	options.move_only_named = true;
	if (!split_changes_nothing(profile, &options))
		return_parts(rows, profile, &options);
	else
	{
		row_begin(rows);
		return_part(rows, options.given, PG_GETARG_DATUM(0));
	}
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(pprof_discarded);
Datum
pprof_discarded(PG_FUNCTION_ARGS)
{
	SplitOptions options = options_args(fcinfo, 2, 1);
	Discarded discarded;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	discarded = profile_discarded(PG_GETARG_PROFILE(0, PART_LABELS), &options);
	return record_datum(fcinfo,
						(Datum[]){Int64GetDatum(discarded.whole_profile),
								  Int64GetDatum(discarded.samples), Int64GetDatum(discarded.bytes)},
						NULL);
}

PG_FUNCTION_INFO_V1(pprof_set_labels);
Datum
pprof_set_labels(PG_FUNCTION_ARGS)
{
	LabelList labels = labels_from_jsonb(PG_GETARG_JSONB_P(1), "labels");
	Profile *profile = PG_GETARG_PROFILE(0, PART_ALL);

	labels_put(profile, labels);
	PG_RETURN_PROFILE(profile_store(profile));
}
