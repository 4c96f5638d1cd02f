/*
 * growth.c
 *	  Whether a ratio grew by more than it varies between blocks of time.
 */
#include "postgres.h"

#include <math.h>

#include "ops/stats/growth.h"
#include "utils/float.h"

/* Relative differences below this are floating point's own. */
#define ROUNDING 1e-12

/*
 * A long block pulls the ratio towards itself, which hides a part of its own
 * error.  Dividing by the others' weight restores that, as n - 1 does for equal ones.
 */
Ratio
ratio_of(const double *parts, const double *wholes, uint32 count, double snapshots)
{
	Ratio ratio = {.freedom = Max(count, 2) - 1, .snapshots = snapshots};
	double whole = 0;
	double squared_weights = 0;

	for (uint32 i = 0; i < count; i++)
		whole += wholes[i];
	if (whole <= 0)
		return ratio;
	for (uint32 i = 0; i < count; i++)
		ratio.value += parts[i] / whole;
	for (uint32 i = 0; i < count; i++)
	{
		double weight = wholes[i] / whole;
		double error = parts[i] / whole - ratio.value * weight;

		ratio.variance += weight < 1 ? error * error / (1 - weight) : get_float8_infinity();
		squared_weights += weight * weight;
	}
	ratio.freedom = Max(1 / squared_weights - 1, 1);
	return ratio;
}

/*
 * The regularized incomplete beta function, by its continued fraction (DLMF
 * 8.17.22).  That converges fast for x below (a + 1) / (a + b + 2).
 */
static double
incomplete_beta(double a, double b, double x)
{
	double fraction = 1;

	for (int m = 100; m >= 0; m--)
	{
		double even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2));
		double odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1));

		fraction = 1 + odd / (1 + even / fraction);
	}
	return exp(lgamma(a + b) - lgamma(a) - lgamma(b)) * pow(x, a) * pow(1 - x, b) / a / fraction;
}

/* Of a positive difference, by Student's distribution. */
static Growth
judge(double difference, double variance, double freedom)
{
	double score = difference / sqrt(variance);
	double x = freedom / (freedom + score * score);
	double a = freedom / 2;

	return (Growth){score, x < (a + 1) / (a + 2.5) ? incomplete_beta(a, 0.5, x) / 2
												   : (1 - incomplete_beta(0.5, a, 1 - x)) / 2};
}

/*
 * Welch's test trusts each side's own variance, but a short side may just have
 * missed the rare bursts that a long one shows.  So the pooled test must agree.
 */
Growth
ratio_growth(Ratio base, Ratio other)
{
	double difference = other.value - base.value;
	double rounding = ROUNDING * Max(fabs(base.value), fabs(other.value));
	double variance = base.variance + other.variance;
	double freedom = base.freedom + other.freedom;
	double of_snapshot;
	Growth welch;
	Growth pooled;

	if (difference <= rounding || isinf(variance))
		return (Growth){0, 1};
	if (sqrt(variance) <= rounding)
		return (Growth){get_float8_infinity(), 0};
	welch = judge(difference, variance,
				  1 / (pow(base.variance / variance, 2) / base.freedom +
					   pow(other.variance / variance, 2) / other.freedom));
	of_snapshot = (base.freedom * base.variance * base.snapshots +
				   other.freedom * other.variance * other.snapshots) /
				  freedom;
	pooled =
		judge(difference, of_snapshot / base.snapshots + of_snapshot / other.snapshots, freedom);
	return (Growth){Min(welch.score, pooled.score), Max(welch.chance, pooled.chance)};
}
