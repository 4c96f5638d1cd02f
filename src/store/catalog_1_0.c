/*
 * catalog_1_0.c
 *	  What only the catalog of release 1.0 calls.
 *
 * This library runs under that catalog until ALTER EXTENSION pprof UPDATE.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/writer.h"
#include "ops/gauge.h"
#include "ops/pick.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/merging.h"
#include "pg/results.h"
#include "pg/times.h"
#include "store/selectors.h"

PG_FUNCTION_INFO_V1(pprof_query_transition);
Datum
pprof_query_transition(PG_FUNCTION_ARGS)
{
	Profile *profile;
	Merge *merge;

	if (PG_ARGISNULL(1))
		return unchanged_state(fcinfo);
	for (int n = 2; n < PG_NARGS(); n++)
		require_arg(fcinfo, n, "an argument after the profile");
	profile = PG_GETARG_PROFILE(1, PART_NAMES | PART_VALUES);
	for (int type = 0, ntypes = profile->header.ntypes; type < ntypes; type++)
		if (sample_type_is_gauge(profile->header.types[type].name))
			gauge_weigh(profile, type, PG_GETARG_FLOAT8(2));
	profile->header.time_nanos = timestamp_to_nanos(PG_GETARG_TIMESTAMPTZ(4));
	profile->header.duration_nanos =
		PG_ARGISNULL(0) ? nanos_between(PG_GETARG_TIMESTAMPTZ(4), PG_GETARG_TIMESTAMPTZ(5)) : 0;
	merge = merge_state(fcinfo, PG_GETARG_BOOL(3) ? MERGE_TREE : MERGE_WHOLE);
	merge_add(merge, profile);
	PG_RETURN_POINTER(merge);
}

PG_FUNCTION_INFO_V1(pprof_query_final);
Datum
pprof_query_final(PG_FUNCTION_ARGS)
{
	Profile *result = merge_result((Merge *) PG_GETARG_POINTER(0));

	gauges_round(result);
	PG_RETURN_PROFILE(profile_store(result));
}

PG_FUNCTION_INFO_V1(pprof_rollup_transition);
Datum
pprof_rollup_transition(PG_FUNCTION_ARGS)
{
	Profile *profile;
	Merge *merge;

	if (PG_ARGISNULL(1))
		return unchanged_state(fcinfo);
	profile = PG_GETARG_PROFILE(1, PART_ALL);
	labels_keep(profile, &(LabelChoice){.all = true, .without_spans = true});
	merge = merge_state(fcinfo, MERGE_ROLLUP);
	merge_add(merge, profile);
	PG_RETURN_POINTER(merge);
}

PG_FUNCTION_INFO_V1(pprof_selector_sums);
Datum
pprof_selector_sums(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Slice function = PG_ARGISNULL(5) ? SLICE("") : slice_arg(fcinfo, 5);
	Profile *profile;
	GroupSums result;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1) || PG_ARGISNULL(2) || PG_ARGISNULL(3))
		return (Datum) 0;
	profile = PG_GETARG_PROFILE(0, PART_LABELS);
	result = profile_group_sums(profile, sample_type_arg(fcinfo, 4, profile),
								selector_for_samples(selector_arg(fcinfo, 1), PG_GETARG_JSONB_P(2)),
								text_array_arg(fcinfo, 3, "group_by"),
								PG_ARGISNULL(5) ? NULL : &function);
	foreach_index(group, result.groups->nlabel_sets)
	{
		row_begin(rows);
		row_end(rows,
				(Datum[]){JsonbPGetDatum(labels_to_jsonb(labels_of_set(result.groups, group))),
						  Int64GetDatum(result.sums[group])},
				NULL);
	}
	return (Datum) 0;
}
