/*
 * quick_reports.c
 *	  Top lists and flame graphs without the merge, in one process or in several.
 */
#include "postgres.h"

#include "core/damage.h"
#include "ops/report/flame_candidates.h"
#include "store/query/quick_reports.h"
#include "store/query/summing.h"

/* Where workers start to pay.  They read a flame graph's trees twice; one process keeps them. */
#define LEAST_TOP_WORK 4
#define LEAST_FLAME_WORK 16

typedef enum Task
{
	ADD_UP_TOP,
	COLLECT_CANDIDATES,
	WEIGH_CANDIDATES
} Task;

/* One pass over the terms of a request. */
typedef struct Pass
{
	Task task;
	Side side;
	uint32 max_nodes;
	TopSum *top;
	FlameCandidates *candidates;
} Pass;

PGDLLEXPORT void pprof_report_worker(dsm_segment *segment, shm_toc *contents);

static void
take_term(void *state, Column term)
{
	const Pass *pass = state;

	if (pass->task == ADD_UP_TOP)
		top_sum_add(pass->top, term);
	else if (pass->task == COLLECT_CANDIDATES)
		flame_candidates_collect(pass->candidates, pass->side, term);
	else
		flame_candidates_weigh(pass->candidates, pass->side, term);
}

static bool
read_share(const Share *share, Pass *pass)
{
	return sum_terms(share, (TermReader){take_term, pass, pass->task != ADD_UP_TOP});
}

static Slice
write_order(const Pass *pass)
{
	StringInfo order = makeStringInfo();

	put_varint(order, pass->task);
	put_varint(order, pass->side);
	put_varint(order, pass->max_nodes);
	if (pass->task == WEIGH_CANDIDATES)
		flame_candidates_write_nodes(pass->candidates, order);
	return buffer_contents(order);
}

/* The result is empty if the terms are of no use. */
static Slice
work_on_share(const Share *share, Slice bytes)
{
	Cursor order = cursor_over(bytes);
	StringInfo result = makeStringInfo();
	Pass pass = {get_varint(&order)};

	pass.side = get_varint(&order);
	pass.max_nodes = get_varint(&order);
	pass.top = top_sum_create();
	pass.candidates = flame_candidates_create(pass.max_nodes, false);
	if (pass.task == WEIGH_CANDIDATES)
	{
		flame_candidates_add_nodes(pass.candidates, &order);
		flame_candidates_start_weighing(pass.candidates);
	}
	if (!read_share(share, &pass))
		return SLICE("");
	if (pass.task == ADD_UP_TOP)
		top_sum_write(pass.top, result);
	else if (pass.task == COLLECT_CANDIDATES)
		flame_candidates_write_nodes(pass.candidates, result);
	else
		flame_candidates_write_weights(pass.candidates, pass.side, result);
	return buffer_contents(result);
}

void
pprof_report_worker(dsm_segment *segment, shm_toc *contents)
{
	crew_serve(segment, contents, work_on_share);
}

static bool
add_result(const Pass *pass, Cursor result)
{
	if (pass->task == ADD_UP_TOP)
		return top_sum_add_written(pass->top, &result);
	if (pass->task == COLLECT_CANDIDATES)
		return flame_candidates_add_nodes(pass->candidates, &result);
	flame_candidates_add_weights(pass->candidates, pass->side, &result);
	return true;
}

static bool
read_all_shares(Share first, Pass pass)
{
	const Slice *results;

	if (first.count == 1)
		return read_share(&first, &pass);
	results = crew_run(first, write_order(&pass), work_on_share, "pprof_report_worker");
	for (int place = 0; place < first.count; place++)
		if (results[place].len == 0 || !add_result(&pass, cursor_over(results[place])))
			return false;
	return true;
}

bool
quick_top(Name store, Datum request, Top *top)
{
	TopSum *sum = top_sum_create();

	if (!request_has_terms(request) ||
		!read_all_shares(share_request(store, request, LEAST_TOP_WORK),
						 (Pass){ADD_UP_TOP, .top = sum}))
		return false;
	*top = top_sum_result(sum);
	return true;
}

bool
quick_flame_graph(Name store, const NullableDatum *requests, uint32 max_nodes, Column *sides)
{
	FlameCandidates *candidates = flame_candidates_create(max_nodes, true);
	Share shares[NSIDES] = {0};
	bool has_kept_trees;

	for (Side side = 0; side < NSIDES; side++)
	{
		if (requests[side].isnull)
			continue;
		if (!request_has_terms(requests[side].value))
			return false;
		shares[side] = share_request(store, requests[side].value, LEAST_FLAME_WORK);
		if (!read_all_shares(shares[side],
							 (Pass){COLLECT_CANDIDATES, side, max_nodes, .candidates = candidates}))
			return false;
	}
	has_kept_trees = flame_candidates_start_weighing(candidates);
	for (Side side = 0; side < NSIDES; side++)
		if (shares[side].count > (has_kept_trees ? 1 : 0) &&
			!read_all_shares(shares[side],
							 (Pass){WEIGH_CANDIDATES, side, max_nodes, .candidates = candidates}))
			return false;
	return flame_candidates_finish(candidates, sides);
}
