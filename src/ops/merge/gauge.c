/*
 * gauge.c
 *	  Weighted sums of the columns that are levels, not amounts.
 */
#include "postgres.h"

#include <math.h>

#include "core/sample_type.h"
#include "core/samples.h"
#include "core/sort.h"
#include "core/varint.h"
#include "ops/merge/gauge.h"

#define FRACTION_BITS 32
#define WHOLE (INT64CONST(1) << FRACTION_BITS)

/* No name that a query can ask for has a NUL. */
#define FRACTION_PREFIX "\0fraction of "

/* A half, and enough more that thirds and sixths which add up to a half round up. */
#define ROUNDING (WHOLE / 2 + (1 << 8))

static ValueType
fraction_type(const ValueType *gauge)
{
	StringInfo name = makeStringInfo();

	put_bytes(name, SLICE(FRACTION_PREFIX));
	put_bytes(name, gauge->name);
	return (ValueType){buffer_contents(name), gauge->unit};
}

bool
gauge_split(long double exact, int64 *whole, int64 *fraction)
{
	if (!(fabsl(exact) < 0x1p63))
		return false;
	*whole = (int64) exact;
	*fraction = llrintl((exact - *whole) * WHOLE);
	return true;
}

void
gauge_weigh(Profile *profile, int type, double weight)
{
	ProfileHeader *header = &profile->header;
	int64 *fractions = array_new(int64, profile->nsamples);

	if (!(weight >= 0 && weight <= PG_INT32_MAX))
		elog(ERROR, "weight %g is out of range", weight);
	for (uint32 sample = 0; weight > 1 && sample < profile->nsamples; sample++)
		if (fabsl((long double) profile->values[type][sample] * weight) >= 0x1p62)
			report_value_overflow(&header->types[type]);
	check_limit(header->ntypes + 1, MAX_SAMPLE_TYPES, "sample types");
	foreach_index(sample, profile->nsamples)
		gauge_split((long double) profile->values[type][sample] * weight,
					&profile->values[type][sample], &fractions[sample]);
	header->default_type = header->types[sample_type_default(header)].name;
	header->types[header->ntypes] = fraction_type(&header->types[type]);
	profile->values[header->ntypes++] = fractions;
}

void
gauge_round(int64 *values, const int64 *fractions, uint32 count)
{
	SortItem *order = array_new(SortItem, count);
	int64 left_over = ROUNDING;

	foreach_index(sample, count)
	{
		int64 rest = fractions[sample] & (WHOLE - 1);

		values[sample] += fractions[sample] >> FRACTION_BITS;
		order[sample] = (SortItem){sort_key_descending(rest), sample};
		left_over += rest;
	}
	sort_items(order, count, NULL, NULL);
	foreach_index(i, left_over >> FRACTION_BITS)
		values[order[i].index]++;
	pfree(order);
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

		if (column < 0)
			continue;
		is_fraction[column] = true;
		weighed.values[type] = array_copy(int64, weighed.values[type], profile->nsamples);
		gauge_round(weighed.values[type], weighed.values[column], profile->nsamples);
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
