/*
 * text_formats.c
 *	  The importers and exporters of text, and pprof_agg.
 */
#include "postgres.h"

#include "core/text.h"
#include "format/folded/folded.h"
#include "format/perf/perf.h"
#include "format/raw/raw.h"
#include "format/speedscope/speedscope.h"
#include "format/v8/cpuprofile.h"
#include "ops/edit/collect.h"
#include "pg/args.h"
#include "pg/label_json.h"
#include "pg/results.h"

static Slice
stored_arg(FunctionCallInfo fcinfo, int n, Slice otherwise)
{
	return n >= PG_NARGS() || PG_ARGISNULL(n) ? otherwise : text_stored(slice_arg(fcinfo, n));
}

static ValueType
value_type_args(FunctionCallInfo fcinfo, int n)
{
	return (ValueType){stored_arg(fcinfo, n, SLICE("samples")),
					   stored_arg(fcinfo, n + 1, SLICE("count"))};
}

static Datum
import_text(FunctionCallInfo fcinfo, StoredProfile *(*read)(Slice))
{
	MemoryContext scratch = scratch_begin();

	return scratch_end(scratch, read(text_stored(slice_arg(fcinfo, 0))));
}

PG_FUNCTION_INFO_V1(pprof_from_raw);
Datum
pprof_from_raw(PG_FUNCTION_ARGS)
{
	return import_text(fcinfo, raw_read);
}

PG_FUNCTION_INFO_V1(pprof_from_perf);
Datum
pprof_from_perf(PG_FUNCTION_ARGS)
{
	return import_text(fcinfo, perf_read);
}

PG_FUNCTION_INFO_V1(pprof_from_cpuprofile);
Datum
pprof_from_cpuprofile(PG_FUNCTION_ARGS)
{
	return import_text(fcinfo, cpuprofile_read);
}

PG_FUNCTION_INFO_V1(pprof_from_folded);
Datum
pprof_from_folded(PG_FUNCTION_ARGS)
{
	MemoryContext scratch;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	scratch = scratch_begin();
	return scratch_end(scratch,
					   folded_read(text_stored(slice_arg(fcinfo, 0)), value_type_args(fcinfo, 1)));
}

PG_FUNCTION_INFO_V1(pprof_to_raw);
Datum
pprof_to_raw(PG_FUNCTION_ARGS)
{
	return shown_text_datum(raw_write(PG_GETARG_PROFILE(0, PART_ALL)));
}

PG_FUNCTION_INFO_V1(pprof_to_folded);
Datum
pprof_to_folded(PG_FUNCTION_ARGS)
{
	Profile *profile;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	profile = PG_GETARG_PROFILE(0, PART_NAMES);
	return shown_text_datum(folded_write(profile, sample_type_arg(fcinfo, 1, profile)));
}

PG_FUNCTION_INFO_V1(pprof_to_speedscope);
Datum
pprof_to_speedscope(PG_FUNCTION_ARGS)
{
	return shown_text_datum(speedscope_write(PG_GETARG_PROFILE(0, PART_NAMES)));
}

/* Takes a stack and a value, then perhaps labels, then perhaps a sample type and its unit. */
PG_FUNCTION_INFO_V1(pprof_agg_transition);
Datum
pprof_agg_transition(PG_FUNCTION_ARGS)
{
	ProfileBuilder *builder = PG_ARGISNULL(0) ? NULL : (ProfileBuilder *) PG_GETARG_POINTER(0);
	LabelList labels = {0};

	if (PG_ARGISNULL(1) || PG_ARGISNULL(2))
		return unchanged_state(fcinfo);
	if (builder == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(aggregate_context(fcinfo));

		builder = builder_create(BUILDER_SUM_SAMPLES);
		MemoryContextSwitchTo(caller);
	}
	if (PG_NARGS() > 3 && !PG_ARGISNULL(3))
		labels = labels_from_jsonb(PG_GETARG_JSONB_P(3), "labels");
	collect_row(builder, text_array_arg(fcinfo, 1, "stack"), labels, value_type_args(fcinfo, 4),
				PG_GETARG_INT64(2));
	PG_RETURN_POINTER(builder);
}

PG_FUNCTION_INFO_V1(pprof_agg_final);
Datum
pprof_agg_final(PG_FUNCTION_ARGS)
{
	PG_RETURN_PROFILE(collect_finish((ProfileBuilder *) PG_GETARG_POINTER(0)));
}
