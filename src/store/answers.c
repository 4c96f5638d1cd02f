/*
 * answers.c
 *	  A query's profile, and the reports on one that need not store it first.
 */
#include "postgres.h"

#include "core/canonical.h"
#include "core/sample_type.h"
#include "core/writer.h"
#include "ops/compact.h"
#include "ops/tree_cut.h"
#include "ops/trunk.h"
#include "pg/analysis_args.h"
#include "pg/report_rows.h"
#include "store/summing.h"

static Profile *
sum_arg(FunctionCallInfo fcinfo, int n, bool must_fit)
{
	require_arg(fcinfo, 0, "store");
	return PG_ARGISNULL(n) ? NULL : sum_request(PG_GETARG_NAME(0), PG_GETARG_DATUM(n), must_fit);
}

static Column
default_column(Profile *profile)
{
	return (Column){profile, profile != NULL ? sample_type_default(&profile->header) : -1};
}

PG_FUNCTION_INFO_V1(pprof_profile_of);
Datum
pprof_profile_of(PG_FUNCTION_ARGS)
{
	MemoryContext scratch = scratch_begin();
	Profile *sum = sum_arg(fcinfo, 1, true);

	fcinfo->isnull = sum == NULL;
	return scratch_end(scratch, sum != NULL ? profile_store(sum) : NULL);
}

/* Where nodes weigh the same, the cut goes by the order of the stored profile. */
PG_FUNCTION_INFO_V1(pprof_compact_of);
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

static bool
read_terms(FunctionCallInfo fcinfo, int n, TermReader reader)
{
	require_arg(fcinfo, 0, "store");
	return PG_ARGISNULL(n) || sum_request_terms(PG_GETARG_NAME(0), PG_GETARG_DATUM(n), reader);
}

typedef void (*TrunkStep)(Trunk *trunk, Side side, Column tree);

typedef struct TrunkPass
{
	Trunk *trunk;
	TrunkStep step;
	Side side;
} TrunkPass;

static void
take_tree(void *state, Column tree)
{
	const TrunkPass *pass = state;

	pass->step(pass->trunk, pass->side, tree);
}

static bool
read_sides(FunctionCallInfo fcinfo, Trunk *trunk, TrunkStep step)
{
	for (int side = 0; side < NSIDES; side++)
		if (!read_terms(fcinfo, 1 + side,
						(TermReader){take_tree, &(TrunkPass){trunk, step, side}, true}))
			return false;
	return true;
}

static bool
find_trunk(FunctionCallInfo fcinfo, uint32 max_nodes, Column *sides)
{
	Trunk *trunk = trunk_create(max_nodes);

	return read_sides(fcinfo, trunk, trunk_widen) &&
		   (trunk_weigh_kept_trees(trunk) || read_sides(fcinfo, trunk, trunk_weigh)) &&
		   trunk_finish(trunk, sides);
}

PG_FUNCTION_INFO_V1(pprof_flamegraph_of);
Datum
pprof_flamegraph_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	uint32 max_nodes = max_nodes_arg(fcinfo, 3);
	Column sides[NSIDES];

	if (max_nodes == NO_NODE_LIMIT || !find_trunk(fcinfo, max_nodes, sides))
		for (int side = 0; side < NSIDES; side++)
			sides[side] = default_column(sum_arg(fcinfo, 1 + side, false));
	put_flame_graph(rows, flame_graph_build(sides, max_nodes));
	return (Datum) 0;
}

static void
take_top(void *sum, Column term)
{
	top_sum_add(sum, term);
}

PG_FUNCTION_INFO_V1(pprof_top_of);
Datum
pprof_top_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Granularity granularity = granularity_arg(fcinfo, 2);
	TopSum *functions = top_sum_create();
	Profile *sum;

	if (granularity == GRANULARITY_FUNCTIONS &&
		read_terms(fcinfo, 1, (TermReader){take_top, functions}))
		put_top(rows, top_sum_result(functions));
	else if ((sum = sum_arg(fcinfo, 1, false)) != NULL)
		put_top(rows, profile_top(default_column(sum), granularity));
	return (Datum) 0;
}
