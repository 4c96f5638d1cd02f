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

typedef enum PassKind
{
	ADD_UP_TOP,
	COLLECT_CANDIDATES,
	WEIGH_CANDIDATES
} PassKind;

/* One pass over the terms of a request. */
typedef struct Pass
{
	PassKind kind;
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

	if (pass->kind == ADD_UP_TOP)
		top_sum_add(pass->top, term);
	else if (pass->kind == COLLECT_CANDIDATES)
		flame_candidates_collect(pass->candidates, pass->side, term);
	else
		flame_candidates_weigh(pass->candidates, pass->side, term);
}

static bool
read_terms(const ParallelScan *scan, Pass *pass)
{
	return sum_terms(scan, (TermReader){take_term, pass, pass->kind != ADD_UP_TOP});
}

static Slice
serialize_task(const Pass *pass)
{
	StringInfo task = makeStringInfo();

	put_varint(task, pass->kind);
	put_varint(task, pass->side);
	put_varint(task, pass->max_nodes);
	if (pass->kind == WEIGH_CANDIDATES)
		flame_candidates_write_nodes(pass->candidates, task);
	return buffer_contents(task);
}

/* The result is empty if the terms are of no use. */
static Slice
run_task(const ParallelScan *scan, Slice bytes)
{
	Cursor task = cursor_over(bytes);
	StringInfo result = makeStringInfo();
	Pass pass = {get_varint(&task)};

	pass.side = get_varint(&task);
	pass.max_nodes = get_varint(&task);
	pass.top = top_sum_create();
	pass.candidates = flame_candidates_create(pass.max_nodes, false);
	if (pass.kind == WEIGH_CANDIDATES)
	{
		flame_candidates_add_nodes(pass.candidates, &task);
		flame_candidates_start_weighing(pass.candidates);
	}
	if (!read_terms(scan, &pass))
		return SLICE("");
	if (pass.kind == ADD_UP_TOP)
		top_sum_write(pass.top, result);
	else if (pass.kind == COLLECT_CANDIDATES)
		flame_candidates_write_nodes(pass.candidates, result);
	else
		flame_candidates_write_weights(pass.candidates, pass.side, result);
	return buffer_contents(result);
}

void
pprof_report_worker(dsm_segment *segment, shm_toc *contents)
{
	parallel_worker_main(segment, contents, run_task);
}

static bool
add_result(const Pass *pass, Cursor result)
{
	if (pass->kind == ADD_UP_TOP)
		return top_sum_add_written(pass->top, &result);
	if (pass->kind == COLLECT_CANDIDATES)
		return flame_candidates_add_nodes(pass->candidates, &result);
	flame_candidates_add_weights(pass->candidates, pass->side, &result);
	return true;
}

static bool
run_pass(ParallelScan leader, Pass pass)
{
	const Slice *results;

	if (leader.nparticipants == 1)
		return read_terms(&leader, &pass);
	results = parallel_run(leader, serialize_task(&pass), run_task, "pprof_report_worker");
	for (int participant = 0; participant < leader.nparticipants; participant++)
		if (results[participant].len == 0 || !add_result(&pass, cursor_over(results[participant])))
			return false;
	return true;
}

bool
quick_top(Name store, Datum request, Top *top)
{
	TopSum *sum = top_sum_create();

	if (!request_has_terms(request) || !run_pass(parallel_scan_plan(store, request, LEAST_TOP_WORK),
												 (Pass){ADD_UP_TOP, .top = sum}))
		return false;
	*top = top_sum_result(sum);
	return true;
}

bool
quick_flame_graph(Name store, const NullableDatum *requests, uint32 max_nodes, Column *sides)
{
	FlameCandidates *candidates = flame_candidates_create(max_nodes, true);
	ParallelScan scans[NSIDES] = {0};
	bool has_kept_trees;

	for (Side side = 0; side < NSIDES; side++)
	{
		if (requests[side].isnull)
			continue;
		if (!request_has_terms(requests[side].value))
			return false;
		scans[side] = parallel_scan_plan(store, requests[side].value, LEAST_FLAME_WORK);
		if (!run_pass(scans[side],
					  (Pass){COLLECT_CANDIDATES, side, max_nodes, .candidates = candidates}))
			return false;
	}
	has_kept_trees = flame_candidates_start_weighing(candidates);
	for (Side side = 0; side < NSIDES; side++)
		if (scans[side].nparticipants > (has_kept_trees ? 1 : 0) &&
			!run_pass(scans[side],
					  (Pass){WEIGH_CANDIDATES, side, max_nodes, .candidates = candidates}))
			return false;
	return flame_candidates_finish(candidates, sides);
}
