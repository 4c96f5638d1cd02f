/*
 * compare.c
 *	  Two profiles side by side, function by function.
 */
#include "postgres.h"

#include <math.h>

#include "core/sort.h"
#include "ops/compare.h"
#include "ops/tally.h"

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

Comparison
profile_compare(const Column *sides, bool normalized)
{
	Frames *frames[NSIDES];
	StringTable names = columns_shared_frames(sides, frames);
	Tally base = tally_column(sides[SIDE_BASE], frames[SIDE_BASE], names.count);
	Tally other = tally_column(sides[SIDE_OTHER], frames[SIDE_OTHER], names.count);
	ComparisonRow *rows = array_new(ComparisonRow, names.count);
	uint32 count = 0;
	double scale = normalized ? 100 : 1;
	int64 wholes[NSIDES];

	for (int side = 0; side < NSIDES; side++)
	{
		int64 magnitude = normalized ? column_magnitude(sides[side]) : 0;

		wholes[side] = Max(magnitude, 1);
	}
	foreach_index(name, names.count)
	{
		ComparisonRow row = {
			.name = names.items[name],
			.flat = {base.flat[name], other.flat[name]},
			.cum = {base.cum[name], other.cum[name]},
		};

		if (base.flat[name] == 0 && base.cum[name] == 0 && other.flat[name] == 0 &&
			other.cum[name] == 0)
			continue;
		row.flat_change = change(row.flat, wholes, scale);
		row.cum_change = change(row.cum, wholes, scale);
		rows[count++] = row;
	}
	return rank_rows(rows, count);
}
