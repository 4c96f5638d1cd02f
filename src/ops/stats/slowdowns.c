/*
 * slowdowns.c
 *	  Which functions to blame for a higher cost.
 */
#include "postgres.h"

#include <math.h>

#include "ops/stats/growth.h"
#include "ops/stats/slowdowns.h"
#include "utils/float.h"

/* The chance of a false alarm: once for the whole, and once for all the functions together. */
#define FALSE_ALARM 0.01

/* The same for a test that only guards another. */
#define LOOSE_ALARM 0.05

/* A callee explains a growth if it leaves this part of it, or more where that is only noise. */
#define SMALL_PART 0.2
#define NOISE_ERRORS 3
#define LARGEST_PART 0.75

typedef struct Costs
{
	double base;
	double other;
} Costs;

static Costs
costs_of(const Inquiry *inquiry, const double *sums)
{
	return (Costs){sums[SIDE_BASE] / inquiry->sides[SIDE_BASE].exposure,
				   sums[SIDE_OTHER] / inquiry->sides[SIDE_OTHER].exposure};
}

static Costs
costs_of_stretches(const Inquiry *inquiry, StretchSums stretches)
{
	SideSums sums = {0};

	for (int side = 0; side < NSIDES; side++)
		for (uint32 i = 0; i < inquiry->sides[side].count; i++)
			sums[side] += stretches[side][i];
	return costs_of(inquiry, sums);
}

/* The slack lets a change of exactly min_change through, whatever floating point made of it. */
static bool
is_enough(const Inquiry *inquiry, double change, Costs whole)
{
	return change > 0 && 100 * change >= (inquiry->min_change - 1e-9) * fabs(whole.base);
}

/* The factor by which all but one function grew. */
static double
trend_beside(Costs function, Costs whole)
{
	double rest = whole.base - function.base;

	return rest > 0 ? (whole.other - function.other) / rest : 1;
}

/* The growth beyond a trend. */
static double
excess(Costs costs, double trend)
{
	return costs.other - costs.base * trend;
}

/*
 * Every function that is large enough to be named counts as tested, since it is
 * chance that picks the suspects among those.
 */
void
inquiry_begin(Inquiry *inquiry, const FunctionSums *functions, uint32 count, const double *totals)
{
	Costs whole = costs_of(inquiry, totals);
	StringTable names = {array_new(Slice, count)};

	inquiry->ntested = 0;
	foreach_index(i, count)
	{
		Costs costs = costs_of(inquiry, functions[i].cums);

		inquiry->ntested += is_enough(inquiry, Max(fabs(costs.base), fabs(costs.other)), whole) ||
							is_enough(inquiry, excess(costs, 1), whole);
		if (is_enough(inquiry, excess(costs, 1), whole) &&
			is_enough(inquiry, excess(costs, trend_beside(costs, whole)), whole))
			names.items[names.count++] = functions[i].name;
	}
	inquiry->suspects = suspects_create(names);
}

/* Of the parts over the wholes, or over the exposures if those are NULL. */
static Ratio
side_ratio(const Inquiry *inquiry, Side side, StretchSums parts, StretchSums wholes)
{
	const Stretches *stretches = &inquiry->sides[side];

	return ratio_of(parts[side], wholes != NULL ? wholes[side] : stretches->exposures,
					stretches->count, stretches->snapshots);
}

static Growth
growth_of(const Inquiry *inquiry, StretchSums parts, StretchSums wholes)
{
	return ratio_growth(side_ratio(inquiry, SIDE_BASE, parts, wholes),
						side_ratio(inquiry, SIDE_OTHER, parts, wholes));
}

/* When other code gets cheaper every share rises, and then only the cost can tell. */
static bool
only_the_rest_fell(const Inquiry *inquiry, StretchSums cums)
{
	StretchSums rest;
	Growth fall;

	for (int side = 0; side < NSIDES; side++)
		for (uint32 i = 0; i < MAX_STRETCHES; i++)
			rest[side][i] = inquiry->suspects->totals[side][i] - cums[side][i];
	fall = ratio_growth(side_ratio(inquiry, SIDE_OTHER, rest, NULL),
						side_ratio(inquiry, SIDE_BASE, rest, NULL));
	return fall.chance <= LOOSE_ALARM && growth_of(inquiry, cums, NULL).chance > FALSE_ALARM;
}

/* For each suspect, the score of its share; 0 if noise could have made it. */
static double *
score_suspects(const Inquiry *inquiry)
{
	Suspects *suspects = inquiry->suspects;
	double *scores = array_zeroed(double, suspects->names.strings.count);

	foreach_index(i, suspects->names.strings.count)
	{
		Growth growth = growth_of(inquiry, suspects->cums[i], suspects->totals);

		if (growth.chance * inquiry->ntested <= FALSE_ALARM &&
			!only_the_rest_fell(inquiry, suspects->cums[i]))
			scores[i] = growth.score;
	}
	return scores;
}

/* Whether a part of a function's cost holds its growth, as it is or beyond the trend. */
static bool
explains(Costs part, Costs function, double score, Costs whole)
{
	double trend = trend_beside(function, whole);
	double left = Min(Max(NOISE_ERRORS / score, SMALL_PART), LARGEST_PART);

	return excess(part, 1) >= (1 - SMALL_PART) * excess(function, 1) ||
		   excess(part, trend) >= (1 - left) * excess(function, trend);
}

static uint32
last_blamed(const uint32 *blamed, uint32 suspect)
{
	while (blamed[suspect] != NO_INDEX && continue_unless_interrupted())
		suspect = blamed[suspect];
	return suspect;
}

/*
 * A callee that explains a suspect's growth, or NO_INDEX.  It must have passed its own test, and
 * must not pass the blame back, so that some function is always left to name.
 */
static uint32
callee_to_blame(const Inquiry *inquiry, uint32 suspect, const double *scores, const uint32 *blamed)
{
	Suspects *suspects = inquiry->suspects;
	Costs whole = costs_of_stretches(inquiry, suspects->totals);
	Costs own = costs_of_stretches(inquiry, suspects->cums[suspect]);
	SideSums *below = suspects_below(suspects, suspect);
	uint32 found = NO_INDEX;

	foreach_index(callee, suspects->names.strings.count)
	{
		Costs part = costs_of(inquiry, below[callee]);

		if (scores[callee] > 0 && part.other != 0 && explains(part, own, scores[suspect], whole) &&
			last_blamed(blamed, callee) != suspect)
		{
			found = callee;
			break;
		}
	}
	pfree(below);
	return found;
}

static Slowdown
slowdown_of(Slice name, Costs costs, Costs whole, double score)
{
	return (Slowdown){name,
					  {costs.base, costs.other},
					  whole.base != 0 ? 100 * excess(costs, 1) / fabs(whole.base)
									  : get_float8_infinity(),
					  score};
}

Slowdown *
inquiry_end(const Inquiry *inquiry, uint32 *count)
{
	Suspects *suspects = inquiry->suspects;
	StringTable names = suspects->names.strings;
	Costs whole = costs_of_stretches(inquiry, suspects->totals);
	Growth growth = growth_of(inquiry, suspects->totals, NULL);
	const double *scores = score_suspects(inquiry);
	uint32 *blamed = array_of_no_index(names.count);
	Slowdown *found = array_new(Slowdown, names.count + 1);

	*count = 0;
	if (growth.chance <= FALSE_ALARM && is_enough(inquiry, excess(whole, 1), whole))
		found[(*count)++] = slowdown_of(SLICE(""), whole, whole, growth.score);
	foreach_index(i, names.count)
	{
		Costs costs = costs_of_stretches(inquiry, suspects->cums[i]);

		if (scores[i] == 0 || !is_enough(inquiry, excess(costs, 1), whole))
			continue;
		blamed[i] = callee_to_blame(inquiry, i, scores, blamed);
		if (blamed[i] == NO_INDEX)
			found[(*count)++] = slowdown_of(names.items[i], costs, whole, scores[i]);
	}
	return found;
}
