/*
 * flame_graphs.c
 *	  pprof_flamegraph, pprof_flamegraph_diff, pprof_to_svg and pprof_diff_to_svg.
 */
#include "postgres.h"

#include <math.h>

#include "core/text.h"
#include "format/svg/svg.h"
#include "ops/report/flame_graph.h"
#include "pg/analysis_args.h"
#include "pg/report_rows.h"
#include "pg/results.h"

void
put_flame_graph(Rows *rows, FlameGraph graph)
{
	const CallTree *tree = &graph.tree;

	foreach_index(node, tree->nnodes)
	{
		Slice label =
			node == ROOT_NODE ? SLICE("total") : tree->names.items[tree->nodes[node].item];

		row_begin(rows);
		row_end(rows,
				(Datum[]){Int32GetDatum(tree->depths[node]),
						  Int64GetDatum(graph.totals[SIDE_BASE][node]),
						  Int64GetDatum(graph.self[SIDE_BASE][node]), shown_text_datum(label),
						  Int64GetDatum(graph.totals[SIDE_OTHER][node]),
						  Int64GetDatum(graph.self[SIDE_OTHER][node])},
				NULL);
	}
}

PG_FUNCTION_INFO_V1(pprof_flamegraph);
Datum
pprof_flamegraph(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Column sides[NSIDES] = {column_args(fcinfo, 0, 1), {.type = -1}};

	put_flame_graph(rows, flame_graph_build(sides, max_nodes_arg(fcinfo, 2)));
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(pprof_flamegraph_diff);
Datum
pprof_flamegraph_diff(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Column sides[NSIDES];

	side_args(fcinfo, 0, 1, 2, sides);
	put_flame_graph(rows, flame_graph_build(sides, max_nodes_arg(fcinfo, 3)));
	return (Datum) 0;
}

static Datum
draw(const Column *sides, Slice title, bool has_base, double base_scale)
{
	FlameGraph graph = flame_graph_build(sides, SVG_MAX_FRAMES);
	Picture picture = {
		.title = title,
		.header = &sides[SIDE_OTHER].profile->header,
		.type = sides[SIDE_OTHER].type,
		.tree = &graph.tree,
		.self = graph.self[SIDE_OTHER],
		.totals = graph.totals[SIDE_OTHER],
		.base_totals = has_base ? graph.totals[SIDE_BASE] : NULL,
		.base_scale = base_scale,
	};

	if ((double) graph.totals[SIDE_BASE][ROOT_NODE] * base_scale >= (double) PG_INT64_MAX)
		ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
				errmsg("the base's total times base_scale is out of range"));
	return shown_text_datum(svg_draw(&picture));
}

static Slice
title_arg(FunctionCallInfo fcinfo, int n)
{
	return PG_ARGISNULL(n) ? SLICE("Flame graph") : text_stored(slice_arg(fcinfo, n));
}

static double
base_scale_arg(FunctionCallInfo fcinfo, int n)
{
	double scale;

	require_arg(fcinfo, n, "base_scale");
	scale = PG_GETARG_FLOAT8(n);
	if (!isfinite(scale) || scale <= 0)
		ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
				errmsg("base_scale must be positive and finite, not %g", scale));
	return scale;
}

PG_FUNCTION_INFO_V1(pprof_to_svg);
Datum
pprof_to_svg(PG_FUNCTION_ARGS)
{
	Column sides[NSIDES];

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	side_args(fcinfo, 3, 0, 1, sides);
	return draw(sides, title_arg(fcinfo, 2), !PG_ARGISNULL(3), 0);
}

PG_FUNCTION_INFO_V1(pprof_diff_to_svg);
Datum
pprof_diff_to_svg(PG_FUNCTION_ARGS)
{
	Column sides[NSIDES];

	if (PG_ARGISNULL(1))
		PG_RETURN_NULL();
	side_args(fcinfo, 0, 1, 2, sides);
	return draw(sides, title_arg(fcinfo, 3), true, base_scale_arg(fcinfo, 4));
}
