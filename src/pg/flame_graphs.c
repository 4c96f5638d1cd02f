/*
 * flame_graphs.c
 *	  pprof_flamegraph, pprof_flamegraph_diff and pprof_to_svg.
 */
#include "postgres.h"

#include "core/text.h"
#include "format/svg/svg.h"
#include "ops/flame_graph.h"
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

PG_FUNCTION_INFO_V1(pprof_to_svg);
Datum
pprof_to_svg(PG_FUNCTION_ARGS)
{
	Column sides[NSIDES];
	FlameGraph graph;
	Picture picture;

	if (PG_ARGISNULL(0))
		PG_RETURN_NULL();
	side_args(fcinfo, 3, 0, 1, sides);
	graph = flame_graph_build(sides, SVG_MAX_FRAMES);
	picture = (Picture){
		.title = PG_ARGISNULL(2) ? SLICE("Flame graph") : text_stored(slice_arg(fcinfo, 2)),
		.header = &sides[SIDE_OTHER].profile->header,
		.type = sides[SIDE_OTHER].type,
		.tree = &graph.tree,
		.self = graph.self[SIDE_OTHER],
		.totals = graph.totals[SIDE_OTHER],
		.base_totals = PG_ARGISNULL(3) ? NULL : graph.totals[SIDE_BASE],
	};
	return shown_text_datum(svg_draw(&picture));
}
