/*
 * answers.c
 *	  A query's profile, and the reports on one that need not store it first.
 */
#include "postgres.h"

#include "core/canonical.h"
#include "core/sample_type.h"
#include "core/writer.h"
#include "ops/compact.h"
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

PG_FUNCTION_INFO_V1(pprof_flamegraph_of);
Datum
pprof_flamegraph_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	uint32 max_nodes = max_nodes_arg(fcinfo, 3);
	Column sides[NSIDES] = {default_column(sum_arg(fcinfo, 1, false)),
							default_column(sum_arg(fcinfo, 2, false))};

	put_flame_graph(rows, flame_graph_build(sides, max_nodes));
	return (Datum) 0;
}

/* A tally needs the nodes in depth-first order. */
static void
sort_nodes(Profile *profile)
{
	uint32 *ranks;

	profile->nodes = stack_nodes_sort(profile->nodes, &profile->nnodes, NULL, NULL, &ranks);
	foreach_index(sample, profile->nsamples)
		profile->sample_nodes[sample] = ranks[profile->sample_nodes[sample]];
}

PG_FUNCTION_INFO_V1(pprof_top_of);
Datum
pprof_top_of(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Granularity granularity = granularity_arg(fcinfo, 2);
	Profile *sum = sum_arg(fcinfo, 1, false);

	if (sum != NULL)
	{
		sort_nodes(sum);
		put_top(rows, default_column(sum), granularity);
	}
	return (Datum) 0;
}
