/*
 * quick_reports.c
 *	  Top lists and flame graphs without the merge, in one process, several, or on members.
 */
#include "postgres.h"

#include "core/damage.h"
#include "ops/report/flame_candidates.h"
#include "store/members/parts.h"
#include "store/members/visit.h"
#include "store/query/quick_reports.h"
#include "store/query/summing.h"
#include "store/scan/records.h"

/* Where workers start to pay.  They read a flame graph's trees twice; one process keeps them. */
#define LEAST_TOP_WORK 4
#define LEAST_FLAME_WORK 16

/* One pass over the terms of a request. */
typedef struct Pass
{
	TaskKind kind;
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

static StringInfo
serialize_task(const Pass *pass)
{
	StringInfo task = task_begin(pass->kind);

	put_varint(task, pass->side);
	put_varint(task, pass->max_nodes);
	if (pass->kind == WEIGH_CANDIDATES)
		flame_candidates_write_choice(pass->candidates, task);
	return task;
}

/*
 * The result is empty if the terms are of no use.  Unless "kept" is NULL, collecting leaves the
 * trees there for the weighing, in "context".
 */
static Slice
run_task_keeping(const ParallelScan *scan, Slice bytes, void **kept, MemoryContext context)
{
	Cursor task = cursor_over(bytes);
	StringInfo result = makeStringInfo();
	Pass pass = {get_index(&task, WEIGH_CANDIDATES + 1)};
	bool keeps_trees = kept != NULL && pass.kind == COLLECT_CANDIDATES;
	bool has_weighed = false;
	MemoryContext caller = MemoryContextSwitchTo(context);

	pass.side = get_index(&task, NSIDES);
	pass.max_nodes = get_varint(&task);
	pass.candidates = kept != NULL && *kept != NULL && pass.kind == WEIGH_CANDIDATES
						  ? *kept
						  : flame_candidates_create(pass.max_nodes, keeps_trees);
	if (kept != NULL)
		*kept = NULL;
	MemoryContextSwitchTo(caller);
	pass.top = top_sum_create();
	if (pass.kind == WEIGH_CANDIDATES)
	{
		flame_candidates_take_choice(pass.candidates, &task);
		has_weighed = flame_candidates_start_weighing(pass.candidates);
	}
	if (!has_weighed && !read_terms(scan, &pass))
		return SLICE("");
	if (pass.kind == ADD_UP_TOP)
		top_sum_write(pass.top, result);
	else if (pass.kind == COLLECT_CANDIDATES)
		flame_candidates_write_nodes(pass.candidates, pass.side, result);
	else
		flame_candidates_write_weights(pass.candidates, pass.side, result);
	if (keeps_trees)
		*kept = pass.candidates;
	return buffer_contents(result);
}

static Slice
run_task(const ParallelScan *scan, Slice task)
{
	return run_task_keeping(scan, task, NULL, CurrentMemoryContext);
}

Slice
quick_report_part(Name store, Datum request, Slice task)
{
	MemoryContext context;
	void **kept = visit_leftover(&context);

	if (!request_has_terms(request))
		return SLICE("");
	return run_task_keeping(&(ParallelScan){store, request, .nparticipants = 1}, task, kept,
							context);
}

void
pprof_report_worker(dsm_segment *segment, shm_toc *contents)
{
	parallel_worker_main(segment, contents, run_task);
}

static bool
add_result(void *state, Cursor result)
{
	const Pass *pass = state;

	if (cursor_remaining(&result) == 0)
		return false;
	if (pass->kind == ADD_UP_TOP)
		return top_sum_add_written(pass->top, &result);
	if (pass->kind == COLLECT_CANDIDATES)
		return flame_candidates_add_nodes(pass->candidates, pass->side, &result);
	flame_candidates_add_weights(pass->candidates, pass->side, &result);
	return true;
}

static bool
pass_over_own_rows(ParallelScan leader, Pass pass)
{
	const Slice *results;

	if (leader.nparticipants == 1)
		return read_terms(&leader, &pass);
	results = parallel_run(leader, buffer_contents(serialize_task(&pass)), run_task,
						   "pprof_report_worker");
	for (int participant = 0; participant < leader.nparticipants; participant++)
		if (!add_result(&pass, cursor_over(results[participant])))
			return false;
	return true;
}

static bool
pass_over_members(ParallelScan leader, Pass pass)
{
	return !plan_has_members(record_field(leader.request, "plan")) ||
		   ask_members(leader.store, leader.request, serialize_task(&pass), add_result, &pass);
}

static bool
run_pass(ParallelScan leader, Pass pass)
{
	return pass_over_own_rows(leader, pass) && pass_over_members(leader, pass);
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

/* False for what only a merge gets right: negative values, and addresses, which it moves. */
static bool
add_own_source_top(Name store, Datum request, Granularity granularity, TopSum *sum)
{
	Column column = column_default(sum_own_rows(store, request));
	Top top;

	if (column.profile == NULL)
		return true;
	foreach_index(sample, column.profile->nsamples)
		if (column.profile->values[column.type][sample] < 0)
			return false;
	top = profile_top(column, granularity);
	foreach_index(row, top.count)
		if (slice_starts_with(top.rows[row].name, SLICE("0x")))
			return false;
	return top_sum_add_source(sum, top);
}

Slice
source_top_part(Name store, Datum request, Granularity granularity)
{
	TopSum *sum = top_sum_create();
	StringInfo part = makeStringInfo();

	if (add_own_source_top(store, request, granularity, sum))
		top_sum_write(sum, part);
	return buffer_contents(part);
}

bool
quick_source_top(Name store, Datum request, Granularity granularity, Top *top)
{
	Pass pass = {ADD_UP_TOP, .top = top_sum_create()};
	StringInfo task = task_begin(ADD_UP_SOURCE_TOP);

	put_varint(task, granularity);
	if (!plan_has_members(record_field(request, "plan")) || !request_is_for_one_counter(request) ||
		!add_own_source_top(store, request, granularity, pass.top) ||
		!ask_members(store, request, task, add_result, &pass))
		return false;
	*top = top_sum_source_result(pass.top);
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
	flame_candidates_narrow(candidates);
	has_kept_trees = flame_candidates_start_weighing(candidates);
	for (Side side = 0; side < NSIDES; side++)
	{
		Pass pass = {WEIGH_CANDIDATES, side, max_nodes, .candidates = candidates};
		bool has_weighed = has_kept_trees && scans[side].nparticipants == 1;

		if (!requests[side].isnull && !((has_weighed || pass_over_own_rows(scans[side], pass)) &&
										pass_over_members(scans[side], pass)))
			return false;
	}
	return flame_candidates_finish(candidates, sides);
}
