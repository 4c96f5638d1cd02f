/*
 * reports.c
 *	  pprof_top, pprof_edges, pprof_compare and pprof_compare_by.
 */
#include "postgres.h"

#include "ops/report/compare.h"
#include "ops/report/edges.h"
#include "ops/report/top.h"
#include "pg/analysis_args.h"
#include "pg/report_rows.h"
#include "pg/results.h"

/* Without a sign, as go tool pprof gives it. */
static Datum
percentage_datum(int64 part, int64 whole)
{
	return Float8GetDatum(100 * (double) llabs(part) / (double) whole);
}

static void
put_top_row(Rows *rows, const TopRow *row, int64 whole)
{
	bool nulls[7] = {row->name.len == 0, row->file.len == 0, row->line == 0};

	row_begin(rows);
	row_end(rows,
			(Datum[]){nulls[0] ? 0 : shown_text_datum(row->name),
					  nulls[1] ? 0 : shown_text_datum(row->file), Int64GetDatum(row->line),
					  Int64GetDatum(row->flat), percentage_datum(row->flat, whole),
					  Int64GetDatum(row->cum), percentage_datum(row->cum, whole)},
			nulls);
}

void
put_top(Rows *rows, Top top)
{
	foreach_index(i, top.count)
		put_top_row(rows, &top.rows[i], top.whole);
}

PG_FUNCTION_INFO_V1(pprof_top);
Datum
pprof_top(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Column column = column_args(fcinfo, 0, 1);
	Granularity granularity = granularity_arg(fcinfo, 2);

	if (column.type >= 0)
		put_top(rows, profile_top(column, granularity));
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(pprof_edges);
Datum
pprof_edges(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Column column = column_args(fcinfo, 0, 1);
	Edges edges;

	if (column.type < 0)
		return (Datum) 0;
	edges = profile_edges(column);
	foreach_index(i, edges.count)
	{
		const Edge *edge = &edges.rows[i];

		row_begin(rows);
		row_end(rows,
				(Datum[]){shown_text_datum(edge->caller), shown_text_datum(edge->callee),
						  Int64GetDatum(edge->value)},
				NULL);
	}
	return (Datum) 0;
}

static void
put_comparison(Rows *rows, Comparison comparison, bool with_source)
{
	int first = with_source ? 0 : 2;

	foreach_index(i, comparison.count)
	{
		const ComparisonRow *row = &comparison.rows[i];
		Datum values[] = {0,
						  0,
						  Int64GetDatum(row->line),
						  Int64GetDatum(row->flat[SIDE_BASE]),
						  Int64GetDatum(row->flat[SIDE_OTHER]),
						  Int64GetDatum(row->cum[SIDE_BASE]),
						  Int64GetDatum(row->cum[SIDE_OTHER]),
						  Float8GetDatum(row->flat_change),
						  Float8GetDatum(row->cum_change)};
		bool nulls[lengthof(values)] = {row->name.len == 0, row->file.len == 0,
										with_source && row->line == 0};

		row_begin(rows);
		values[1] = nulls[1] ? 0 : shown_text_datum(row->file);
		values[first] = nulls[first] ? 0 : shown_text_datum(row->name);
		row_end(rows, values + first, nulls + first);
	}
}

PG_FUNCTION_INFO_V1(pprof_compare);
Datum
pprof_compare(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Column sides[NSIDES];

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		return (Datum) 0;
	side_args(fcinfo, 0, 1, 2, sides);
	require_arg(fcinfo, 3, "normalized");
	put_comparison(rows, profile_compare(sides, GRANULARITY_FUNCTIONS, PG_GETARG_BOOL(3)), false);
	return (Datum) 0;
}

PG_FUNCTION_INFO_V1(pprof_compare_by);
Datum
pprof_compare_by(PG_FUNCTION_ARGS)
{
	Rows *rows = rows_begin(fcinfo);
	Granularity granularity = granularity_arg(fcinfo, 2);
	Column sides[NSIDES];

	if (PG_ARGISNULL(0) || PG_ARGISNULL(1))
		return (Datum) 0;
	side_args(fcinfo, 0, 1, 3, sides);
	require_arg(fcinfo, 4, "normalized");
	put_comparison(rows, profile_compare(sides, granularity, PG_GETARG_BOOL(4)), true);
	return (Datum) 0;
}
