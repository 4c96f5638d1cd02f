/*
 * reshaping.c
 *	  pprof_filter, pprof_prune, pprof_invert, pprof_compact, pprof_attribute,
 *	  pprof_retype and pprof_set_duration.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/edit/compact.h"
#include "ops/edit/invert.h"
#include "ops/edit/prune.h"
#include "ops/edit/retype.h"
#include "ops/own/attribute.h"
#include "ops/select/filter.h"
#include "pg/analysis_args.h"
#include "pg/label_json.h"
#include "pg/owner_json.h"
#include "pg/times.h"

/* An empty pattern is no pattern, as with go tool pprof's flags. */
static Pattern *
pattern_arg(FunctionCallInfo fcinfo, int n, const char *name)
{
	Slice source = PG_ARGISNULL(n) ? SLICE("") : slice_arg(fcinfo, n);

	return source.len == 0 ? NULL : pattern_compile(source, PATTERN_ANYWHERE, name);
}

/* A key with an empty array leaves no trace in the list, and would let every sample pass. */
static LabelList
wanted_labels_arg(FunctionCallInfo fcinfo, int n)
{
	Jsonb *object = PG_GETARG_JSONB_P(n);
	LabelList labels = labels_from_jsonb(object, "labels");
	uint32 nkeys = 0;

	foreach_index(i, labels.count)
		nkeys += i == 0 || !slice_equal(labels.items[i].key, labels.items[i - 1].key);
	if (nkeys < JB_ROOT_COUNT(object))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("labels must not hold an empty array"),
				errhint("Use null to pick the samples that lack a label."));
	return labels;
}

PG_FUNCTION_INFO_V1(pprof_filter);
Datum
pprof_filter(PG_FUNCTION_ARGS)
{
	Filter filter = {0};

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	filter.focus = pattern_arg(fcinfo, 1, "focus");
	filter.ignore = pattern_arg(fcinfo, 2, "ignore");
	filter.hide = pattern_arg(fcinfo, 3, "hide");
	filter.show = pattern_arg(fcinfo, 4, "show");
	if (!PG_ARGISNULL(5))
		filter.labels = wanted_labels_arg(fcinfo, 5);
	PG_RETURN_PROFILE(profile_filter(PG_GETARG_PROFILE(0, PART_ALL), &filter));
}

PG_FUNCTION_INFO_V1(pprof_prune);
Datum
pprof_prune(PG_FUNCTION_ARGS)
{
	PG_RETURN_PROFILE(profile_prune(PG_GETARG_PROFILE(0, PART_ALL)));
}

PG_FUNCTION_INFO_V1(pprof_invert);
Datum
pprof_invert(PG_FUNCTION_ARGS)
{
	PG_RETURN_PROFILE(profile_invert(PG_GETARG_PROFILE(0, PART_ALL)));
}

PG_FUNCTION_INFO_V1(pprof_compact);
Datum
pprof_compact(PG_FUNCTION_ARGS)
{
	StringTable keep_labels = {0};

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(2))
		keep_labels = text_array_arg(fcinfo, 2, "keep_labels");
	PG_RETURN_PROFILE(profile_compact(PG_GETARG_PROFILE(0, PART_HEADER), granularity_arg(fcinfo, 1),
									  keep_labels, max_nodes_arg(fcinfo, 3)));
}

PG_FUNCTION_INFO_V1(pprof_attribute);
Datum
pprof_attribute(PG_FUNCTION_ARGS)
{
	OwnerRules rules = {0};
	Slice service;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	if (!PG_ARGISNULL(1))
		rules = owner_rules_from_jsonb(PG_GETARG_JSONB_P(1));
	require_arg(fcinfo, 2, "keep_callees");
	service = PG_ARGISNULL(3) ? SLICE("") : text_stored(slice_arg(fcinfo, 3));
	PG_RETURN_PROFILE(builder_finish(
		profile_attribute(PG_GETARG_PROFILE(0, PART_ALL), rules, PG_GETARG_BOOL(2), service)));
}

PG_FUNCTION_INFO_V1(pprof_retype);
Datum
pprof_retype(PG_FUNCTION_ARGS)
{
	ValueType type;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	require_arg(fcinfo, 1, "sample_type");
	require_arg(fcinfo, 2, "unit");
	require_arg(fcinfo, 3, "period");
	type = (ValueType){text_stored(slice_arg(fcinfo, 1)), text_stored(slice_arg(fcinfo, 2))};
	if (type.name.len == 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("sample_type must not be empty"));
	if (PG_GETARG_INT64(3) <= 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("period must be positive, not %lld", (long long) PG_GETARG_INT64(3)));
	check_limit(Max(type.name.len, type.unit.len), MAX_STRING_BYTES, "bytes in one string");
	PG_RETURN_PROFILE(profile_retype(PG_GETARG_PROFILE(0, PART_ALL), type, PG_GETARG_INT64(3)));
}

PG_FUNCTION_INFO_V1(pprof_set_duration);
Datum
pprof_set_duration(PG_FUNCTION_ARGS)
{
	Profile *profile = PG_GETARG_PROFILE(0, PART_ALL);
	const Interval *duration = PG_GETARG_INTERVAL_P(1);
	int128 days = (int128) duration->month * DAYS_PER_MONTH + duration->day;
	int128 nanos = (days * USECS_PER_DAY + duration->time) * NANOS_PER_MICROSECOND;

	if (nanos < 0 || nanos > PG_INT64_MAX)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("duration must be between 0 and 292 years"));
	profile_load(profile, PART_ALL);
	profile->header.duration_nanos = (int64) nanos;
	PG_RETURN_PROFILE(profile_store(profile));
}
