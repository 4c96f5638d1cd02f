/*
 * scale.c
 *	  Multiplying the values of a profile.
 */
#include "postgres.h"

#include <float.h>
#include <math.h>

#include "core/reader.h"
#include "core/samples.h"
#include "core/writer.h"
#include "ops/edit/scale.h"

/* A double's magnitude as mantissa * 2 ^ exponent, so that products can be exact. */
typedef struct Factor
{
	uint64 mantissa;
	int exponent;
	bool negative;
} Factor;

static Factor
split_factor(double factor)
{
	int exponent;
	double fraction = frexp(fabs(factor), &exponent);

	return (Factor){(uint64) ldexp(fraction, DBL_MANT_DIG), exponent - DBL_MANT_DIG, factor < 0};
}

/* False if the product is out of range. */
static inline bool
multiply(int64 *value, Factor factor)
{
	uint128 product = (uint128) absolute_value(*value) * factor.mantissa;

	if (product == 0 || factor.exponent <= -128)
		product = 0;
	else if (factor.exponent < 0)
		product = ((product >> (-factor.exponent - 1)) + 1) >> 1;
	else if (factor.exponent < 64 && product <= PG_INT64_MAX)
		product <<= factor.exponent;
	else
		return false;
	if (product > PG_INT64_MAX)
		return false;
	*value = (*value < 0) != factor.negative ? -(int64) product : (int64) product;
	return true;
}

StoredProfile *
profile_scale(Profile *profile, double factor)
{
	bool *keep = array_new(bool, profile->nsamples);
	Factor exact;

	if (!isfinite(factor))
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("cannot multiply a profile by %g", factor));
	exact = split_factor(factor);
	profile_load(profile, PART_ALL);
	foreach_index(sample, profile->nsamples)
	{
		bool was_zero = sample_is_zero(profile, sample);

		for (int type = 0; type < profile->header.ntypes; type++)
			if (!multiply(&profile->values[type][sample], exact))
				report_value_overflow(&profile->header.types[type]);
		keep[sample] = was_zero || !sample_is_zero(profile, sample);
	}
	samples_keep(profile, keep);
	return profile_store(profile);
}

void
profile_negate(Profile *profile)
{
	profile_load(profile, PART_VALUES);
	for (int type = 0; type < profile->header.ntypes; type++)
		foreach_index(sample, profile->nsamples)
			profile->values[type][sample] = -profile->values[type][sample];
}
