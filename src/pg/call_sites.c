/*
 * call_sites.c
 *	  pprof_callsite, pprof_function and pprof_select.
 */
#include "postgres.h"

#include "ops/report/callsite.h"
#include "pg/args.h"
#include "pg/results.h"

static CallSite
find_call_site(FunctionCallInfo fcinfo, StringTable path)
{
	Profile *profile = PG_GETARG_PROFILE(0, PART_NAMES);

	return profile_callsite(profile, sample_type_arg(fcinfo, 2, profile), path);
}

PG_FUNCTION_INFO_V1(pprof_callsite);
Datum
pprof_callsite(PG_FUNCTION_ARGS)
{
	CallSite site;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();
	site = find_call_site(fcinfo, text_array_arg(fcinfo, 1, "path"));
	return record_datum(fcinfo,
						(Datum[]){Int64GetDatum(site.flat), Int64GetDatum(site.total),
								  Int64GetDatum(site.location_flat),
								  Int64GetDatum(site.location_total), BoolGetDatum(site.valid)},
						NULL);
}

PG_FUNCTION_INFO_V1(pprof_function);
Datum
pprof_function(PG_FUNCTION_ARGS)
{
	CallSite site;
	Slice name;

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		PG_RETURN_NULL();
	name = slice_arg(fcinfo, 1);
	site = find_call_site(fcinfo, (StringTable){&name, 1});
	return record_datum(
		fcinfo, (Datum[]){Int64GetDatum(site.location_flat), Int64GetDatum(site.location_total)},
		NULL);
}

PG_FUNCTION_INFO_V1(pprof_select);
Datum
pprof_select(PG_FUNCTION_ARGS)
{
	Profile *profile = PG_GETARG_PROFILE(0, PART_ALL);

	PG_RETURN_PROFILE(profile_select(profile, text_array_arg(fcinfo, 1, "path")));
}
