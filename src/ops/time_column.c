/*
 * time_column.c
 *	  Turning a count of samples into the time that they stand for.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "core/sample_type.h"
#include "core/samples.h"
#include "core/writer.h"
#include "ops/time_column.h"

StoredProfile *
profile_with_time_column(Profile *profile)
{
	ProfileHeader *header = &profile->header;
	ValueType time = {header->period_type.name, SLICE("nanoseconds")};
	int64 period = unit_nanoseconds(header->period_type.unit);

	if (header->ntypes != 1 || !slice_equal(header->types[0].name, SLICE("samples")) ||
		period == 0 || header->period <= 0 || time.name.len == 0 ||
		slice_equal(time.name, SLICE("samples")))
		return NULL;
	if (pg_mul_s64_overflow(period, header->period, &period))
		report_value_overflow(&time);

	profile_load(profile, PART_ALL);
	header->types[header->ntypes++] = time;
	profile->values[1] = array_new(int64, profile->nsamples);
	foreach_index(sample, profile->nsamples)
		if (pg_mul_s64_overflow(profile->values[0][sample], period, &profile->values[1][sample]))
			report_value_overflow(&time);
	return profile_store(profile);
}
