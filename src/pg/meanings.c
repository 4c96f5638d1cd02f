/*
 * meanings.c
 *	  What SQL needs to know of sample types, units and labels.
 */
#include "postgres.h"

#include <math.h>

#include "core/meaning.h"
#include "pg/args.h"
#include "pg/results.h"
#include "utils/builtins.h"

PG_FUNCTION_INFO_V1(pprof_lists_events);
Datum
pprof_lists_events(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(profile_lists_events(&PG_GETARG_PROFILE(0, PART_HEADER)->header));
}

PG_FUNCTION_INFO_V1(pprof_is_counter);
Datum
pprof_is_counter(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(sample_type_is_counter(slice_arg(fcinfo, 0)));
}

PG_FUNCTION_INFO_V1(pprof_is_gauge);
Datum
pprof_is_gauge(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(sample_type_is_gauge(slice_arg(fcinfo, 0)));
}

PG_FUNCTION_INFO_V1(pprof_is_span_label);
Datum
pprof_is_span_label(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(label_is_span_key(slice_arg(fcinfo, 0)));
}

PG_FUNCTION_INFO_V1(pprof_is_unlisted_label);
Datum
pprof_is_unlisted_label(PG_FUNCTION_ARGS)
{
	PG_RETURN_BOOL(label_is_unlisted(slice_arg(fcinfo, 0)));
}

PG_FUNCTION_INFO_V1(pprof_unit_base);
Datum
pprof_unit_base(PG_FUNCTION_ARGS)
{
	return shown_text_datum(unit_base(slice_arg(fcinfo, 0)));
}

PG_FUNCTION_INFO_V1(pprof_unit_factor);
Datum
pprof_unit_factor(PG_FUNCTION_ARGS)
{
	int64 factor = unit_factor(slice_arg(fcinfo, 0), slice_arg(fcinfo, 1));

	fcinfo->isnull = factor == 0;
	PG_RETURN_INT64(factor);
}

PG_FUNCTION_INFO_V1(pprof_format_value);
Datum
pprof_format_value(PG_FUNCTION_ARGS)
{
	double amount = PG_GETARG_FLOAT8(0);
	const Unit *unit = unit_find(slice_arg(fcinfo, 1));

	if (unit == NULL || amount == 0 || !isfinite(amount))
		PG_RETURN_TEXT_P(
			cstring_to_text(psprintf(amount == rint(amount) ? "%.0f" : "%.2f", amount)));
	unit = unit_to_show(unit, &amount);
	PG_RETURN_TEXT_P(cstring_to_text(psprintf("%.2f%s", amount, unit->symbol)));
}
