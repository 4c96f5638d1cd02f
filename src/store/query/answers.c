/*
 * answers.c
 *	  A query's profile, and the reports on one that need not store it first.
 */
#include "postgres.h"

#include "core/canonical.h"
#include "core/damage.h"
#include "core/writer.h"
#include "ops/edit/compact.h"
#include "ops/report/tree_cut.h"
#include "pg/analysis_args.h"
#include "pg/report_rows.h"
#include "store/access/catalog.h"
#include "store/members/parts.h"
#include "store/query/quick_reports.h"
#include "store/query/summing.h"

static Name
store_arg(FunctionCallInfo fcinfo)
{
	require_arg(fcinfo, 0, "store");
	return PG_GETARG_NAME(0);
}

static Profile *
sum_arg(FunctionCallInfo fcinfo, int n, bool must_fit)
{
	return PG_ARGISNULL(n) ? NULL : sum_request(store_arg(fcinfo), PG_GETARG_DATUM(n), must_fit);
}

STORE_FUNCTION_INFO(pprof_profile_of);
Datum
pprof_profile_of(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	Profile *sum = sum_arg(fcinfo, 1, true);

	fcinfo->isnull = sum == NULL;
	return scratch_end(scratch, sum != NULL ? profile_store(sum) : NULL);
}

/* Where nodes weigh the same, the cut goes by the order of the stored profile. */
STORE_FUNCTION_INFO(pprof_compact_of);
Datum
pprof_compact_of(PG_FUNCTION_ARGS)
{
	Granularity granularity = granularity_arg(fcinfo, 2);
	StringTable keep_labels =
		PG_ARGISNULL(3) ? (StringTable){0} : text_array_arg(fcinfo, 3, "keep_labels");
	uint32 max_nodes = max_nodes_arg(fcinfo, 4);
	MemoryContext scratch = scratch_begin();
	Profile *sum = sum_arg(fcinfo, 1, false);

	fcinfo->isnull = sum == NULL;
	return scratch_end(scratch, sum != NULL ? profile_compact(profile_canonical(sum), granularity,
															  keep_labels, max_nodes)
											: NULL);
}

STORE_FUNCTION_INFO(pprof_flamegraph_of);
Datum
pprof_flamegraph_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	uint32 max_nodes = max_nodes_arg(fcinfo, 3);
	Column sides[NSIDES];

	if (max_nodes == NO_NODE_LIMIT ||
		!quick_flame_graph(store_arg(fcinfo), &fcinfo->args[1], max_nodes, sides))
		for (int side = 0; side < NSIDES; side++)
			sides[side] = column_default(sum_arg(fcinfo, 1 + side, false));
	put_flame_graph(rows, flame_graph_build(sides, max_nodes));
	return (Datum) 0;
}

STORE_FUNCTION_INFO(pprof_top_of);
Datum
pprof_top_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Granularity granularity = granularity_arg(fcinfo, 2);
	Profile *sum;
	Top top;

	if (PG_ARGISNULL(1))
		return (Datum) 0;
	if (granularity == GRANULARITY_FUNCTIONS &&
		quick_top(store_arg(fcinfo), PG_GETARG_DATUM(1), &top))
		put_top(rows, top);
	else if ((sum = sum_arg(fcinfo, 1, false)) != NULL)
		put_top(rows, profile_top(column_default(sum), granularity));
	return (Datum) 0;
}

STORE_FUNCTION_INFO(pprof_run_member_task);
Datum
pprof_run_member_task(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	Slice task = slice_arg(fcinfo, 2);
	Cursor start = cursor_over(task);
	Slice part = get_index(&start, NTASK_KINDS) <= WEIGH_CANDIDATES
					 ? quick_report_part(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), task)
					 : sum_part(PG_GETARG_NAME(0), PG_GETARG_DATUM(1), task);

	return scratch_end(scratch, DatumGetPointer(bytea_datum(part)));
}
