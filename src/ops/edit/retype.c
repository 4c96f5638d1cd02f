/*
 * retype.c
 *	  Turning a count of samples into what they stand for.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/meaning.h"
#include "core/reader.h"
#include "core/sample_type.h"
#include "core/samples.h"
#include "core/writer.h"
#include "ops/edit/retype.h"

#define CPU_TIME ((ValueType){SLICE("cpu"), SLICE("nanoseconds")})

StoredProfile *
profile_retype(Profile *profile, ValueType type, int64 period)
{
	ProfileHeader *header = &profile->header;

	profile_load(profile, PART_ALL);
	profile->values[0] = samples_times(profile, sample_type_default(header), period, &type);
	header->ntypes = 1;
	header->types[0] = header->period_type = type;
	header->default_type = SLICE("");
	header->period = period;
	return profile_store(profile);
}

static StoredProfile *
with_product(Profile *profile, int from, int64 factor, ValueType type)
{
	ProfileHeader *header = &profile->header;

	check_limit(header->ntypes + 1, MAX_SAMPLE_TYPES, "sample types");
	profile_load(profile, PART_ALL);
	profile->values[header->ntypes] = samples_times(profile, from, factor, &type);
	header->types[header->ntypes++] = type;
	return profile_store(profile);
}

/* 0 if the period is no time. */
static int64
period_nanoseconds(const ProfileHeader *header)
{
	int64 nanos;

	if (pg_mul_s64_overflow(unit_nanoseconds(header->period_type.unit), Max(header->period, 0),
							&nanos))
		report_value_overflow(&header->period_type);
	return nanos;
}

StoredProfile *
profile_with_time_column(Profile *profile)
{
	const ProfileHeader *header = &profile->header;
	ValueType time = {header->period_type.name, SLICE("nanoseconds")};

	if (header->ntypes != 1 || !slice_equal(header->types[0].name, SLICE("samples")) ||
		time.name.len == 0 || slice_equal(time.name, SLICE("samples")) ||
		period_nanoseconds(header) == 0)
		return NULL;
	return with_product(profile, 0, period_nanoseconds(header), time);
}

static bool
is_cpu_time(const ValueType *type)
{
	return slice_equal(type->name, CPU_TIME.name) && unit_nanoseconds(type->unit) != 0;
}

static bool
is_cpu_clock(const ValueType *type)
{
	return sample_type_is_cpu_clock(type->name) && unit_nanoseconds(type->unit) != 0;
}

static bool
is_count(const ValueType *type)
{
	return unit_is_count(type->unit);
}

/* The default column if it passes the test, else the first that does, else -1. */
static int
find_column(const ProfileHeader *header, bool (*passes)(const ValueType *))
{
	if (header->ntypes > 0 && passes(&header->types[sample_type_default(header)]))
		return sample_type_default(header);
	for (int type = 0; type < header->ntypes; type++)
		if (passes(&header->types[type]))
			return type;
	return -1;
}

bool
profile_has_cpu_time(const Profile *profile)
{
	return find_column(&profile->header, is_cpu_time) >= 0;
}

StoredProfile *
profile_with_cpu_time(Profile *profile)
{
	ProfileHeader *header = &profile->header;
	int clock = find_column(header, is_cpu_clock);
	int count = find_column(header, is_count);

	/* Last in line, it is the default even where a count is called "cpu" too. */
	header->default_type = SLICE("");
	if (clock >= 0)
		return with_product(profile, clock, unit_nanoseconds(header->types[clock].unit), CPU_TIME);
	if (count >= 0 && !sample_type_is_wall_clock(header->period_type.name) &&
		period_nanoseconds(header) != 0)
		return with_product(profile, count, period_nanoseconds(header), CPU_TIME);
	return NULL;
}
