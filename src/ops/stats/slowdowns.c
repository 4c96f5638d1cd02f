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
costs_of(const SlowdownScan *scan, const double *sums)
{
	return (Costs){sums[SIDE_BASE] / scan->sides[SIDE_BASE].exposure,
				   sums[SIDE_OTHER] / scan->sides[SIDE_OTHER].exposure};
}

static Costs
costs_of_blocks(const SlowdownScan *scan, BlockSums blocks)
{
	SideSums sums = {0};

	for (int side = 0; side < NSIDES; side++)
		for (uint32 i = 0; i < scan->sides[side].count; i++)
			sums[side] += blocks[side][i];
	return costs_of(scan, sums);
}

/* The slack lets a change of exactly min_change through, whatever floating point made of it. */
static bool
is_enough(const SlowdownScan *scan, double change, Costs whole)
{
	return change > 0 && 100 * change >= (scan->min_change - 1e-9) * fabs(whole.base);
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
 * chance that picks the candidates among those.
 */
void
slowdown_scan_begin(SlowdownScan *scan, const FunctionSums *functions, uint32 count,
					const double *totals)
{
	Costs whole = costs_of(scan, totals);
	StringTable names = {array_new(Slice, count)};

	scan->ntested = 0;
	foreach_index(i, count)
	{
		Costs costs = costs_of(scan, functions[i].cums);

		scan->ntested += is_enough(scan, Max(fabs(costs.base), fabs(costs.other)), whole) ||
						 is_enough(scan, excess(costs, 1), whole);
		if (is_enough(scan, excess(costs, 1), whole) &&
			is_enough(scan, excess(costs, trend_beside(costs, whole)), whole))
			names.items[names.count++] = functions[i].name;
	}
	scan->candidates = slowdown_candidates_create(names);
}

/* Of the parts over the wholes, or over the exposures if those are NULL. */
static Ratio
side_ratio(const SlowdownScan *scan, Side side, BlockSums parts, BlockSums wholes)
{
	const Blocks *blocks = &scan->sides[side];

	return ratio_of(parts[side], wholes != NULL ? wholes[side] : blocks->exposures, blocks->count,
					blocks->snapshots);
}

static Growth
growth_of(const SlowdownScan *scan, BlockSums parts, BlockSums wholes)
{
	return ratio_growth(side_ratio(scan, SIDE_BASE, parts, wholes),
						side_ratio(scan, SIDE_OTHER, parts, wholes));
}

/* When other code gets cheaper every share rises, and then only the cost can tell. */
static bool
only_the_rest_fell(const SlowdownScan *scan, BlockSums cums)
{
	BlockSums rest;
	Growth fall;

	for (int side = 0; side < NSIDES; side++)
		for (uint32 i = 0; i < MAX_BLOCKS; i++)
			rest[side][i] = scan->candidates->totals[side][i] - cums[side][i];
	fall = ratio_growth(side_ratio(scan, SIDE_OTHER, rest, NULL),
						side_ratio(scan, SIDE_BASE, rest, NULL));
	return fall.chance <= LOOSE_ALARM && growth_of(scan, cums, NULL).chance > FALSE_ALARM;
}

/* For each candidate, the score of its share; 0 if noise could have made it. */
static double *
score_candidates(const SlowdownScan *scan)
{
	SlowdownCandidates *candidates = scan->candidates;
	double *scores = array_zeroed(double, candidates->names.strings.count);

	foreach_index(i, candidates->names.strings.count)
	{
		Growth growth = growth_of(scan, candidates->cums[i], candidates->totals);

		if (growth.chance * scan->ntested <= FALSE_ALARM &&
			!only_the_rest_fell(scan, candidates->cums[i]))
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
last_blamed(const uint32 *blamed, uint32 candidate)
{
	while (blamed[candidate] != NO_INDEX && continue_unless_interrupted())
		candidate = blamed[candidate];
	return candidate;
}

/*
 * A callee that explains a candidate's growth, or NO_INDEX.  It must have passed its own test, and
 * must not pass the blame back, so that some function is always left to name.
 */
static uint32
callee_to_blame(const SlowdownScan *scan, uint32 candidate, const double *scores,
				const uint32 *blamed)
{
	SlowdownCandidates *candidates = scan->candidates;
	Costs whole = costs_of_blocks(scan, candidates->totals);
	Costs own = costs_of_blocks(scan, candidates->cums[candidate]);
	SideSums *below = slowdown_candidates_below(candidates, candidate);
	uint32 found = NO_INDEX;

	foreach_index(callee, candidates->names.strings.count)
	{
		Costs part = costs_of(scan, below[callee]);

		if (scores[callee] > 0 && part.other != 0 &&
			explains(part, own, scores[candidate], whole) &&
			last_blamed(blamed, callee) != candidate)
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
slowdown_scan_end(const SlowdownScan *scan, uint32 *count)
{
	SlowdownCandidates *candidates = scan->candidates;
	StringTable names = candidates->names.strings;
	Costs whole = costs_of_blocks(scan, candidates->totals);
	Growth growth = growth_of(scan, candidates->totals, NULL);
	const double *scores = score_candidates(scan);
	uint32 *blamed = array_of_no_index(names.count);
	Slowdown *found = array_new(Slowdown, names.count + 1);

	*count = 0;
	if (growth.chance <= FALSE_ALARM && is_enough(scan, excess(whole, 1), whole))
		found[(*count)++] = slowdown_of(SLICE(""), whole, whole, growth.score);
	foreach_index(i, names.count)
	{
		Costs costs = costs_of_blocks(scan, candidates->cums[i]);

		if (scores[i] == 0 || !is_enough(scan, excess(costs, 1), whole))
			continue;
		blamed[i] = callee_to_blame(scan, i, scores, blamed);
		if (blamed[i] == NO_INDEX)
			found[(*count)++] = slowdown_of(names.items[i], costs, whole, scores[i]);
	}
	return found;
}
