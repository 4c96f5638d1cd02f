/*
 * header.c
 *	  The functions that read only what a profile says of itself.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/sample_type.h"
#include "core/text.h"
#include "pg/args.h"
#include "pg/results.h"
#include "pg/times.h"

static NullableDatum
optional_text(Slice stored)
{
	return (NullableDatum){stored_text_datum(stored), stored.len == 0};
}

static NullableDatum
optional_number(int64 number)
{
	return (NullableDatum){Int64GetDatum(number), number == 0};
}

static NullableDatum
optional_time(int64 nanos)
{
	return (NullableDatum){TimestampTzGetDatum(timestamp_from_nanos(nanos)), nanos == 0};
}

static NullableDatum
optional_duration(int64 nanos)
{
	Interval *interval = palloc0(sizeof(Interval));

	interval->time = nanos / NANOS_PER_MICROSECOND;
	return (NullableDatum){IntervalPGetDatum(interval), nanos == 0};
}

static NullableDatum
stored_array(StringTable stored)
{
	return (NullableDatum){shown_array_datum(text_shown_table(stored), NULL, stored.count)};
}

static StringTable
type_names(const ProfileHeader *header)
{
	StringTable names = {array_new(Slice, header->ntypes), header->ntypes};

	for (int type = 0; type < header->ntypes; type++)
		names.items[type] = header->types[type].name;
	return names;
}

static Datum
return_nullable(FunctionCallInfo fcinfo, NullableDatum result)
{
	fcinfo->isnull = result.isnull;
	return result.value;
}

PG_FUNCTION_INFO_V1(pprof_info);
Datum
pprof_info(PG_FUNCTION_ARGS)
{
	const Profile *profile = PG_GETARG_PROFILE(0, PART_NOTES);
	const ProfileHeader *header = &profile->header;
	int preferred = sample_type_default(header);
	NullableDatum columns[] = {
		optional_text(profile_kind(header)),
		optional_text(header->period_type.name),
		optional_text(header->period_type.unit),
		optional_number(header->period),
		optional_time(header->time_nanos),
		optional_duration(header->duration_nanos),
		optional_number(header->time_nanos),
		optional_number(header->duration_nanos),
		optional_text(preferred >= 0 ? header->types[preferred].name : SLICE("")),
		stored_array(type_names(header)),
		{Int64GetDatum(profile->nsamples)},
		{Int64GetDatum(profile->nlocations)},
		{Int64GetDatum(profile->nfunctions)},
		{Int64GetDatum(profile->nmappings)},
		stored_array(profile->notes.comments),
	};
	Datum values[lengthof(columns)];
	bool nulls[lengthof(columns)];

	for (size_t i = 0; i < lengthof(columns); i++)
	{
		values[i] = columns[i].value;
		nulls[i] = columns[i].isnull;
	}
	return record_datum(fcinfo, values, nulls);
}

PG_FUNCTION_INFO_V1(pprof_totals);
Datum
pprof_totals(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	const Profile *profile = PG_GETARG_PROFILE(0, PART_HEADER);

	for (int type = 0; type < profile->header.ntypes; type++)
	{
		row_begin(rows);
		row_end(rows,
				(Datum[]){stored_text_datum(profile->header.types[type].name),
						  stored_text_datum(profile->header.types[type].unit),
						  Int64GetDatum(profile_total(profile, type)),
						  Int64GetDatum(profile->nsamples)},
				NULL);
	}
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(pprof_total);
Datum
pprof_total(PG_FUNCTION_ARGS)
{
	const Profile *profile;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	profile = PG_GETARG_PROFILE(0, PART_HEADER);
	PG_RETURN_INT64(profile_total(profile, sample_type_arg(fcinfo, 1, profile)));
}

PG_FUNCTION_INFO_V1(pprof_time);
Datum
pprof_time(PG_FUNCTION_ARGS)
{
	return return_nullable(fcinfo,
						   optional_time(PG_GETARG_PROFILE(0, PART_HEADER)->header.time_nanos));
}

PG_FUNCTION_INFO_V1(pprof_duration);
Datum
pprof_duration(PG_FUNCTION_ARGS)
{
	return return_nullable(
		fcinfo, optional_duration(PG_GETARG_PROFILE(0, PART_HEADER)->header.duration_nanos));
}

PG_FUNCTION_INFO_V1(pprof_type);
Datum
pprof_type(PG_FUNCTION_ARGS)
{
	return return_nullable(fcinfo,
						   optional_text(profile_kind(&PG_GETARG_PROFILE(0, PART_HEADER)->header)));
}
