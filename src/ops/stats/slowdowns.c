/*
 * slowdowns.c
 *	  Which functions to blame for a change of cost.
 */
#include "postgres.h"

#include <math.h>

#include "ops/stats/growth.h"
#include "ops/stats/slowdowns.h"
#include "utils/float.h"

/* The chance of a false alarm in a test that only guards another. */
#define LOOSE_ALARM 0.05

/* A callee explains a growth if it leaves this part of it, or more where that is only noise. */
#define SMALL_PART 0.2
#define NOISE_ERRORS 3
#define LARGEST_PART 0.75

/* A function whose own cost is this part of the whole's growth is named, whatever its share. */
#define NEARLY_ALL 0.9

/* With no more samples in a block, a function's blocks may all be equal by luck. */
#define FEW_SAMPLES 3

typedef struct Costs
{
	double from;
	double to;
} Costs;

/* A search for growth from one side to the other.  What got cheaper grew towards the base. */
typedef struct Search
{
	const SlowdownScan *scan;
	Side from;
	Side to;
	Costs whole;
	double base_cost;

	/* By candidate */
	double *scores;	  /* 0 if noise could have made its growth */
	bool *is_by_cost; /* it did not gain share, but its own cost is nearly all of the growth */
	uint32 *blamed;	  /* the callee that it gives way to, or NO_INDEX */
} Search;

static Costs
costs_of(const Search *search, const double *sums)
{
	return (Costs){sums[search->from] / search->scan->sides[search->from]->exposure,
				   sums[search->to] / search->scan->sides[search->to]->exposure};
}

static Costs
costs_of_blocks(const Search *search, BlockSums blocks)
{
	SideSums sums = {0};

	for (int side = 0; side < NSIDES; side++)
		for (uint32 i = 0; i < search->scan->sides[side]->count; i++)
			sums[side] += blocks[side][i];
	return costs_of(search, sums);
}

static Search
search_towards(const SlowdownScan *scan, Side to)
{
	Search search = {scan, to == SIDE_BASE ? SIDE_OTHER : SIDE_BASE, to};

	search.whole = costs_of(&search, scan->totals);
	search.base_cost = fabs(to == SIDE_BASE ? search.whole.to : search.whole.from);
	return search;
}

/* The slack lets a change of exactly min_change through, whatever floating point made of it. */
static bool
is_enough(const Search *search, double change)
{
	return change > 0 && 100 * change >= (search->scan->min_change - 1e-9) * search->base_cost;
}

/* The factor by which all but one function grew. */
static double
trend_beside(Costs function, Costs whole)
{
	double rest = whole.from - function.from;

	return rest > 0 ? (whole.to - function.to) / rest : 1;
}

/* The growth beyond a trend. */
static double
excess(Costs costs, double trend)
{
	return costs.to - costs.from * trend;
}

static bool
outgrew_the_rest(const Search *search, Costs costs)
{
	return is_enough(search, excess(costs, 1)) &&
		   is_enough(search, excess(costs, trend_beside(costs, search->whole)));
}

static bool
is_nearly_all(const Search *search, Costs costs)
{
	return is_enough(search, excess(costs, 1)) && is_enough(search, excess(search->whole, 1)) &&
		   excess(costs, 1) >= NEARLY_ALL * excess(search->whole, 1);
}

static bool
is_candidate(const Search *search, const FunctionSums *function)
{
	Costs costs = costs_of(search, function->cums);

	return outgrew_the_rest(search, costs) || is_nearly_all(search, costs);
}

/*
 * Every function that is large enough to be named counts as tested, since it is
 * chance that picks the candidates among those.
 */
void
slowdown_scan_begin(SlowdownScan *scan, const FunctionSums *functions, uint32 count)
{
	Search up = search_towards(scan, SIDE_OTHER);
	Search down = search_towards(scan, SIDE_BASE);
	StringTable names = {array_new(Slice, count)};
	FunctionSums *chosen = array_new(FunctionSums, count);

	scan->ntested = 0;
	foreach_index(i, count)
	{
		Costs costs = costs_of(&up, functions[i].cums);

		scan->ntested += is_enough(&up, Max(fabs(costs.from), fabs(costs.to))) ||
						 is_enough(&up, fabs(excess(costs, 1)));
		if (is_candidate(&up, &functions[i]) ||
			(scan->finds_falls && is_candidate(&down, &functions[i])))
		{
			chosen[names.count] = functions[i];
			names.items[names.count++] = functions[i].name;
		}
	}
	scan->functions = repalloc_huge(chosen, sizeof(FunctionSums) * Max(names.count, 1));
	scan->candidates = slowdown_candidates_create(names);
	pfree(names.items);
}

/* Of the parts over the wholes, or over the exposures if those are NULL. */
static Ratio
side_ratio(const Search *search, Side side, BlockSums parts, BlockSums wholes)
{
	const Blocks *blocks = search->scan->sides[side];

	return ratio_of(parts[side], wholes != NULL ? wholes[side] : blocks->exposures, blocks->count,
					blocks->snapshots);
}

static Growth
growth_of(const Search *search, BlockSums parts, BlockSums wholes)
{
	return ratio_growth(side_ratio(search, search->from, parts, wholes),
						side_ratio(search, search->to, parts, wholes));
}

/* 0 if noise could have made the growth of a cost. */
static double
score_of_cost(const Search *search, BlockSums sums)
{
	Growth growth = growth_of(search, sums, NULL);

	return growth.chance <= search->scan->false_alarm ? growth.score : 0;
}

/* When other code gets cheaper every share rises, and then only the cost can tell. */
static bool
only_the_rest_fell(const Search *search, BlockSums cums)
{
	BlockSums rest;
	Growth fall;

	for (int side = 0; side < NSIDES; side++)
		for (uint32 i = 0; i < MAX_BLOCKS; i++)
			rest[side][i] = search->scan->candidates->totals[side][i] - cums[side][i];
	fall = ratio_growth(side_ratio(search, search->to, rest, NULL),
						side_ratio(search, search->from, rest, NULL));
	return fall.chance <= LOOSE_ALARM && score_of_cost(search, cums) == 0;
}

/*
 * The chance that a rare function's samples fell on the two sides as they did, by Chernoff's
 * bound for the binomial.  0 if it is not rare, or if the whole shows no noise of sampling.
 */
static double
chance_of_counts(const Search *search, const FunctionSums *function)
{
	const SlowdownScan *scan = search->scan;
	double count = function->cums[SIDE_BASE] + function->cums[SIDE_OTHER];
	double divergence = 0;
	bool varies = false;

	for (Side side = 0; side < NSIDES; side++)
	{
		Ratio whole = side_ratio(search, side, scan->candidates->totals, NULL);
		double samples = function->cums[side] / (double) scan->candidates->quantum;
		double expected = scan->totals[side] / (scan->totals[SIDE_BASE] + scan->totals[SIDE_OTHER]);

		if (samples < 0 || samples > FEW_SAMPLES * scan->sides[side]->count || !(expected > 0))
			return 0;
		varies |= sqrt(whole.variance) > 1e-9 * whole.value;
		if (samples > 0)
			divergence += samples * log(function->cums[side] / count / expected);
	}
	return varies ? exp(-divergence) : 0;
}

static double
score_of_share(const Search *search, uint32 candidate)
{
	const SlowdownScan *scan = search->scan;
	SlowdownCandidates *candidates = scan->candidates;
	const FunctionSums *function = &scan->functions[candidate];
	Growth growth;

	if (!outgrew_the_rest(search, costs_of(search, function->cums)))
		return 0;
	growth = growth_of(search, candidates->cums[candidate], candidates->totals);
	if (Max(growth.chance, chance_of_counts(search, function)) * scan->ntested >
			scan->false_alarm ||
		only_the_rest_fell(search, candidates->cums[candidate]))
		return 0;
	return growth.score;
}

/* A function that is most of the whole cannot gain share, so its cost is tested instead. */
static void
score_candidates(Search *search, bool whole_grew)
{
	const SlowdownScan *scan = search->scan;
	SideSums *charges = slowdown_candidates_charges(scan->candidates);

	foreach_index(i, scan->candidates->count)
	{
		search->scores[i] = score_of_share(search, i);
		if (search->scores[i] == 0 && whole_grew && is_candidate(search, &scan->functions[i]) &&
			(is_nearly_all(search, costs_of(search, charges[i])) ||
			 is_nearly_all(search, costs_of(search, scan->functions[i].flats))))
		{
			search->scores[i] = score_of_cost(search, scan->candidates->cums[i]);
			search->is_by_cost[i] = search->scores[i] > 0;
		}
	}
	pfree(charges);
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
 * must not pass the blame back, so that some function is always left to name.  But where many
 * stacks end, as all goroutines do in one function, the caller that gained share says more.
 */
static uint32
callee_to_blame(const Search *search, uint32 candidate)
{
	SlowdownCandidates *candidates = search->scan->candidates;
	Costs own = costs_of_blocks(search, candidates->cums[candidate]);
	SideSums *below = slowdown_candidates_below(candidates, candidate);
	uint32 found = NO_INDEX;

	foreach_index(callee, candidates->count)
	{
		Costs part = costs_of(search, below[callee]);

		if (search->scores[callee] == 0 || part.to == 0 ||
			!explains(part, own, search->scores[candidate], search->whole))
			continue;
		if (search->is_by_cost[callee] &&
			part.from < (1 - SMALL_PART) * costs_of_blocks(search, candidates->cums[callee]).from)
		{
			if (is_nearly_all(search, part) && last_blamed(search->blamed, candidate) != callee)
				search->blamed[callee] = candidate;
		}
		else if (found == NO_INDEX && last_blamed(search->blamed, callee) != candidate)
			found = callee;
	}
	pfree(below);
	return found;
}

static OwnCaller
own_caller(const Search *search, uint32 candidate)
{
	SideSums weights;

	weights[search->from] = -1 / search->scan->sides[search->from]->exposure;
	weights[search->to] = 1 / search->scan->sides[search->to]->exposure;
	return slowdown_candidates_caller(search->scan->candidates, candidate, weights);
}

static Slowdown
slowdown_of(const Search *search, Slice name, Slice called_from, BlockSums sums, double score)
{
	Costs costs = costs_of_blocks(search, sums);
	double sign = search->to == SIDE_OTHER ? 1 : -1;
	Slowdown found = {name, called_from, .score = sign * score};

	found.costs[search->from] = costs.from;
	found.costs[search->to] = costs.to;
	found.change_pct = sign * (search->base_cost != 0 ? 100 * excess(costs, 1) / search->base_cost
													  : get_float8_infinity());
	return found;
}

/* The own function behind a library's growth is named with it, even if its other work is noisy. */
static Slowdown *
name_candidates(const Search *search, Slowdown *found)
{
	const SlowdownScan *scan = search->scan;
	SlowdownCandidates *candidates = scan->candidates;
	const Slice *names = candidates->names.strings.items;
	double *lent_scores = array_zeroed(double, candidates->count);

	foreach_index(i, candidates->count)
	{
		OwnCaller caller;

		if (search->scores[i] == 0 || search->blamed[i] != NO_INDEX)
			continue;
		caller = own_caller(search, i);
		*found++ = slowdown_of(search, names[i],
							   caller.function != NO_INDEX ? names[caller.function] : SLICE(""),
							   candidates->cums[i], search->scores[i]);
		if (caller.is_direct && caller.function < candidates->count)
			lent_scores[caller.function] = Max(lent_scores[caller.function], search->scores[i]);
	}
	foreach_index(i, candidates->count)
		if (lent_scores[i] > 0 && (search->scores[i] == 0 || search->blamed[i] != NO_INDEX) &&
			is_candidate(search, &scan->functions[i]))
			*found++ = slowdown_of(search, names[i], names[i], candidates->cums[i], lent_scores[i]);
	pfree(lent_scores);
	return found;
}

/* Returns the end of what it has put in "found". */
static Slowdown *
find_growth(const SlowdownScan *scan, Side to, Slowdown *found)
{
	SlowdownCandidates *candidates = scan->candidates;
	Search search = search_towards(scan, to);
	double whole_score = is_enough(&search, excess(search.whole, 1))
							 ? score_of_cost(&search, candidates->totals)
							 : 0;

	if (whole_score > 0)
		*found++ = slowdown_of(&search, SLICE(""), SLICE(""), candidates->totals, whole_score);
	search.scores = array_new(double, candidates->count);
	search.is_by_cost = array_zeroed(bool, candidates->count);
	search.blamed = array_of_no_index(candidates->count);
	score_candidates(&search, whole_score > 0);
	foreach_index(i, candidates->count)
		if (search.scores[i] > 0 && !search.is_by_cost[i])
			search.blamed[i] = callee_to_blame(&search, i);
	return name_candidates(&search, found);
}

/* Nothing both grew and fell. */
Slowdown *
slowdown_scan_end(const SlowdownScan *scan, uint32 *count)
{
	Slowdown *found = array_new(Slowdown, scan->candidates->count + 1);
	Slowdown *end = find_growth(scan, SIDE_OTHER, found);

	*count = (scan->finds_falls ? find_growth(scan, SIDE_BASE, end) : end) - found;
	return found;
}
