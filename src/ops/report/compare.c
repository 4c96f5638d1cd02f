/*
 * compare.c
 *	  Two profiles side by side, by functions, lines, files or packages.
 */
#include "postgres.h"

#include <math.h>

#include "core/sort.h"
#include "ops/report/compare.h"
#include "ops/report/tally.h"
#include "ops/report/top.h"

/*
 * other / its whole - base / its whole, scaled.  The subtraction is exact, so
 * equal shares give 0 and equal changes tie.
 */
static double
change(const int64 *values, const int64 *wholes, double scale)
{
	int128 difference = (int128) values[SIDE_OTHER] * wholes[SIDE_BASE] -
						(int128) values[SIDE_BASE] * wholes[SIDE_OTHER];

	return scale * (double) difference / ((double) wholes[SIDE_BASE] * (double) wholes[SIDE_OTHER]);
}

static int
compare_changes(uint32 a, uint32 b, const void *arg)
{
	const ComparisonRow *rows = arg;

	RETURN_IF_ORDERED(fabs(rows[b].flat_change), fabs(rows[a].flat_change));
	RETURN_IF_ORDERED(fabs(rows[b].cum_change), fabs(rows[a].cum_change));
	return 0;
}

static Comparison
rank_rows(const ComparisonRow *rows, uint32 count)
{
	SortItem *order = array_new(SortItem, count);
	Comparison ranked = {array_new(ComparisonRow, count), count};

	foreach_index(row, count)
		order[row] = (SortItem){.index = row};
	sort_items(order, count, compare_changes, rows);
	foreach_index(i, count)
		ranked.rows[i] = rows[order[i].index];
	return ranked;
}

/* The rows in the order of their names, without the changes. */
static Comparison
pair_functions(const Column *sides)
{
	Frames *frames[NSIDES];
	StringTable names = columns_shared_frames(sides, frames);
	Tally base = tally_column(sides[SIDE_BASE], frames[SIDE_BASE], names.count);
	Tally other = tally_column(sides[SIDE_OTHER], frames[SIDE_OTHER], names.count);
	Comparison pairs = {array_new(ComparisonRow, names.count)};

	foreach_index(name, names.count)
	{
		if (base.flat[name] == 0 && base.cum[name] == 0 && other.flat[name] == 0 &&
			other.cum[name] == 0)
			continue;
		pairs.rows[pairs.count++] = (ComparisonRow){
			.name = names.items[name],
			.flat = {base.flat[name], other.flat[name]},
			.cum = {base.cum[name], other.cum[name]},
		};
	}
	return pairs;
}

/* The rows of the sides' tops are numbered on from the base's to the other's. */
static const TopRow *
top_row(const Top *tops, uint32 index)
{
	uint32 nbase = tops[SIDE_BASE].count;

	return index < nbase ? &tops[SIDE_BASE].rows[index] : &tops[SIDE_OTHER].rows[index - nbase];
}

static int
compare_places(uint32 a, uint32 b, const void *tops)
{
	const TopRow *first = top_row(tops, a);
	const TopRow *second = top_row(tops, b);
	int order = slice_compare(first->name, second->name);

	if (order == 0)
		order = slice_compare(first->file, second->file);
	if (order != 0)
		return order;
	RETURN_IF_ORDERED(first->line, second->line);
	return 0;
}

/* The same for lines or files. */
static Comparison
pair_source(const Column *sides, Granularity granularity)
{
	Top tops[NSIDES] = {profile_top(sides[SIDE_BASE], granularity),
						profile_top(sides[SIDE_OTHER], granularity)};
	uint32 count = tops[SIDE_BASE].count + tops[SIDE_OTHER].count;
	SortItem *order = array_new(SortItem, count);
	Comparison pairs = {array_new(ComparisonRow, count)};

	foreach_index(i, count)
		order[i] = (SortItem){.index = i};
	sort_items(order, count, compare_places, tops);
	foreach_index(i, count)
	{
		const TopRow *row = top_row(tops, order[i].index);
		Side side = order[i].index < tops[SIDE_BASE].count ? SIDE_BASE : SIDE_OTHER;

		if (i == 0 || compare_places(order[i - 1].index, order[i].index, tops) != 0)
			pairs.rows[pairs.count++] = (ComparisonRow){row->name, row->file, row->line};
		pairs.rows[pairs.count - 1].flat[side] = row->flat;
		pairs.rows[pairs.count - 1].cum[side] = row->cum;
	}
	return pairs;
}

Comparison
profile_compare(const Column *sides, Granularity granularity, bool normalized)
{
	Comparison pairs = granularity == GRANULARITY_FUNCTIONS ? pair_functions(sides)
															: pair_source(sides, granularity);
	double scale = normalized ? 100 : 1;
	int64 wholes[NSIDES];

	for (int side = 0; side < NSIDES; side++)
	{
		int64 magnitude = normalized ? column_magnitude(sides[side]) : 0;

		wholes[side] = Max(magnitude, 1);
	}
	foreach_index(i, pairs.count)
	{
		pairs.rows[i].flat_change = change(pairs.rows[i].flat, wholes, scale);
		pairs.rows[i].cum_change = change(pairs.rows[i].cum, wholes, scale);
	}
	return rank_rows(pairs.rows, pairs.count);
}
