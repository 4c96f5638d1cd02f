/*
 * gauge.c
 *	  Weighted sums of the columns that are levels, not amounts.
 */
#include "postgres.h"

#include <math.h>

#include "core/meaning.h"
#include "core/reader.h"
#include "core/sample_type.h"
#include "core/samples.h"
#include "core/varint.h"
#include "ops/gauge.h"

#define FRACTION_BITS 32
#define FRACTION_PREFIX "fraction of "

/* A half, and enough more that thirds and sixths which add up to one round up. */
#define ROUNDING ((INT64CONST(1) << (FRACTION_BITS - 1)) + (1 << 8))

static ValueType
fraction_type(const ValueType *gauge)
{
	StringInfo name = makeStringInfo();

	put_bytes(name, SLICE(FRACTION_PREFIX));
	put_bytes(name, gauge->name);
	return (ValueType){buffer_contents(name), gauge->unit};
}

void
gauges_weigh(Profile *profile, double weight)
{
	ProfileHeader *header = &profile->header;
	int ntypes = header->ntypes;

	if (!(weight >= 0 && weight <= 1))
		elog(ERROR, "weight %g is out of range", weight);
	profile_load(profile, PART_VALUES);
	for (int type = 0; type < ntypes; type++)
	{
		int64 *fractions;

		if (!sample_type_is_gauge(header->types[type].name))
			continue;
		check_limit(header->ntypes + 1, MAX_SAMPLE_TYPES, "sample types");
		fractions = array_new(int64, profile->nsamples);
		foreach_index(sample, profile->nsamples)
		{
			long double exact = (long double) profile->values[type][sample] * weight;

			profile->values[type][sample] = (int64) exact;
			fractions[sample] = llrintl((exact - (int64) exact) * (INT64CONST(1) << FRACTION_BITS));
		}
		header->default_type = header->types[sample_type_default(header)].name;
		header->types[header->ntypes] = fraction_type(&header->types[type]);
		profile->values[header->ntypes++] = fractions;
	}
}

void
gauges_round(Profile *profile)
{
	Profile weighed = *profile;
	ProfileHeader fractions = profile->header;
	bool is_fraction[MAX_SAMPLE_TYPES] = {0};

	for (int type = 0; type < fractions.ntypes; type++)
		fractions.types[type] = fraction_type(&fractions.types[type]);
	for (int type = 0; type < fractions.ntypes; type++)
	{
		int column = sample_type_match(&fractions, type, &weighed.header);

		if (column < 0 || !sample_type_is_gauge(weighed.header.types[type].name))
			continue;
		is_fraction[column] = true;
		weighed.values[type] = array_copy(int64, weighed.values[type], profile->nsamples);
		foreach_index(sample, profile->nsamples)
			weighed.values[type][sample] +=
				(weighed.values[column][sample] + ROUNDING) >> FRACTION_BITS;
	}

	profile->header.ntypes = 0;
	for (int type = 0; type < weighed.header.ntypes; type++)
		if (!is_fraction[type])
		{
			profile->header.types[profile->header.ntypes] = weighed.header.types[type];
			profile->values[profile->header.ntypes++] = weighed.values[type];
		}
	samples_drop_zeros(profile);
}
