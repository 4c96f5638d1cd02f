/*
 * column.c
 *	  One sample type of one profile: what a report is about.
 */
#include "postgres.h"

#include "core/reader.h"
#include "core/sample_type.h"
#include "ops/report/column.h"

/* Merges two sorted tables, and maps the indexes of each. */
static StringTable
unite_names(StringTable a, StringTable b, uint32 *a_ranks, uint32 *b_ranks)
{
	StringTable all = {.items = array_new(Slice, a.count + b.count)};
	uint32 i = 0;
	uint32 j = 0;

	while (i < a.count || j < b.count)
	{
		int order = i == a.count ? 1 : j == b.count ? -1 : slice_compare(a.items[i], b.items[j]);

		CHECK_FOR_INTERRUPTS();
		all.items[all.count] = order <= 0 ? a.items[i] : b.items[j];
		if (order <= 0)
			a_ranks[i++] = all.count;
		if (order >= 0)
			b_ranks[j++] = all.count;
		all.count++;
	}
	return all;
}

StringTable
columns_shared_frames(const Column *sides, Frames **frames)
{
	StringTable own[NSIDES] = {0};
	uint32 *ranks[NSIDES];
	StringTable names;

	for (int side = 0; side < NSIDES; side++)
	{
		frames[side] = NULL;
		if (sides[side].profile != NULL)
		{
			profile_load(sides[side].profile, PART_STACKS);
			frames[side] = frames_shown(sides[side].profile);
			own[side] = frames[side]->names;
		}
		ranks[side] = array_new(uint32, own[side].count);
	}
	names = unite_names(own[SIDE_BASE], own[SIDE_OTHER], ranks[SIDE_BASE], ranks[SIDE_OTHER]);

	for (int side = 0; side < NSIDES; side++)
	{
		if (frames[side] == NULL)
			continue;
		frames[side]->names = names;
		foreach_index(frame, frames[side]->first[sides[side].profile->nlocations])
			frames[side]->items[frame] = ranks[side][frames[side]->items[frame]];
	}
	return names;
}

int64 *
column_self(Column column, const uint32 *node_map, uint32 nnodes)
{
	int64 *self = array_zeroed(int64, nnodes);
	const int64 *values;

	if (column.type < 0)
		return self;
	values = profile_values(column.profile, column.type);
	foreach_index(sample, column.profile->nsamples)
	{
		uint32 node = column.profile->sample_nodes[sample];

		self[node_map != NULL ? node_map[node] : node] += values[sample];
	}
	return self;
}

int64
column_magnitude(Column column)
{
	const int64 *values;
	int64 sum = 0;

	if (column.type < 0)
		return 0;
	values = profile_values(column.profile, column.type);
	foreach_index(sample, column.profile->nsamples)
		sum += llabs(values[sample]);
	return sum;
}

Column
column_default(Profile *profile)
{
	return (Column){profile, profile != NULL ? sample_type_default(&profile->header) : -1};
}
