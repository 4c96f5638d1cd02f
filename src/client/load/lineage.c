/*
 * lineage.c
 *	  Telling a process that restarts from several that run at once, by their cumulative snapshots.
 *
 * Where processes take turns, what looks like a restart has two marks: the new process has been
 * seen before, and the old one is seen again.  A real restart may have either by chance, if its
 * counters are few.
 */
#include "postgres_fe.h"

#include "client/load/lineage.h"

/* How far from a restart to look: the most processes that are sure to be noticed. */
#define REACH 64

int
find_second_process(int count, KinshipFunction kinship, void *context)
{
	bool was_seen_before = false;
	bool is_seen_again = false;

	for (int next = 1; next < count; next++)
	{
		if (kinship(context, next - 1, next) != KIN_RESTARTS)
			continue;
		for (int i = next - 2; !was_seen_before && i >= Max(next - REACH, 0); i--)
			was_seen_before = kinship(context, i, next) == KIN_CONTINUES;
		for (int i = next + 1; !is_seen_again && i < Min(next + REACH, count); i++)
			is_seen_again = kinship(context, next - 1, i) == KIN_CONTINUES;
		if (was_seen_before && is_seen_again)
			return next;
	}
	return -1;
}
