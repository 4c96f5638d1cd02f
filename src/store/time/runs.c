/*
 * runs.c
 *	  Joining snapshots that keep one pace.
 */
#include "postgres.h"

#include "core/array.h"
#include "core/sort.h"
#include "store/time/runs.h"

/* So many gaps that agree are sure to be usual, so joining them loses nothing. */
#define MIN_EVEN_GAPS (NEARBY_GAPS / 2 + 1)

static bool
are_alike(int64 a, int64 b)
{
	return a <= 2 * b && b <= 2 * a;
}

static bool
keeps_pace(const Run *run, const Run *next)
{
	int64 gap = next->first - run->last;
	int64 usual = run->snapshots > 1 ? run_pace(run) : gap;

	return are_alike(gap, usual) && (next->snapshots == 1 || are_alike(run_pace(next), usual));
}

static void
absorb(Run *run, const Run *next)
{
	run->last = Max(run->last, next->last);
	run->snapshots = run->first == run->last ? 1 : time_bounded(run->snapshots + next->snapshots);
}

/* A late snapshot lies within a run, and only makes it denser. */
static uint32
sort_without_overlaps(Run *runs, uint32 count)
{
	Run *unsorted = array_copy(Run, runs, count);
	SortItem *order = array_new(SortItem, count);
	uint32 kept = 0;

	foreach_index(i, count)
	{
		Run *run = &unsorted[i];

		run->first = time_bounded(run->first);
		run->last = Max(run->first, time_bounded(run->last));
		run->snapshots = run->first == run->last ? 1 : Max(2, time_bounded(run->snapshots));
		order[i] = (SortItem){time_key(run->first), i};
	}
	sort_items(order, count, NULL, NULL);
	foreach_index(i, count)
	{
		const Run *run = &unsorted[order[i].index];

		if (kept > 0 && run->first <= runs[kept - 1].last)
			absorb(&runs[kept - 1], run);
		else
			runs[kept++] = *run;
	}
	pfree(unsorted);
	pfree(order);
	return kept;
}

uint32
runs_join(Run *runs, uint32 count)
{
	uint32 kept = 0;

	count = sort_without_overlaps(runs, count);
	for (uint32 first = 0; first < count && continue_unless_interrupted();)
	{
		Run joined = runs[first];
		uint32 next = first + 1;

		while (next < count && keeps_pace(&joined, &runs[next]))
			absorb(&joined, &runs[next++]);
		if (joined.snapshots > MIN_EVEN_GAPS)
		{
			runs[kept++] = joined;
			first = next;
		}
		else
			runs[kept++] = runs[first++];
	}
	return kept;
}
