/*
 * slowdown_candidates.c
 *	  What a few functions cost in each stretch of two ranges, and under each other.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "core/reader.h"
#include "ops/stats/slowdown_candidates.h"

Suspects *
suspects_create(StringTable names)
{
	Suspects *suspects = palloc0(sizeof(Suspects));

	suspects->context = CurrentMemoryContext;
	string_pool_init(&suspects->names);
	foreach_index(i, names.count)
		string_pool_add(&suspects->names, names.items[i]);
	suspects->cums = array_zeroed(StretchSums, suspects->names.strings.count);
	suspects->last_walks = array_zeroed(uint64, suspects->names.strings.count);
	hash_index_init(&suspects->path_index);
	array_reserve(suspects->context, suspects->paths, suspects->path_capacity, 1);
	suspects->paths[suspects->npaths++] = (Path){NO_INDEX, NO_INDEX};
	return suspects;
}

static uint32
extend_path(Suspects *suspects, uint32 parent, uint32 suspect)
{
	HashIndex *index = &suspects->path_index;
	HashProbe probe;

	if (suspect == NO_INDEX || suspect == suspects->paths[parent].suspect)
		return parent;
	probe = hash_index_probe(index, hash_mix(index->seed, pack_pair(parent, suspect)));
	while (hash_probe_next(index, &probe))
		if (suspects->paths[probe.entry].parent == parent &&
			suspects->paths[probe.entry].suspect == suspect)
			return probe.entry;
	check_limit(suspects->npaths + 1, MAX_SAMPLES, "paths through functions that grew");
	array_reserve(suspects->context, suspects->paths, suspects->path_capacity,
				  suspects->npaths + 1);
	suspects->paths[suspects->npaths] = (Path){parent, suspect};
	hash_index_insert(index, &probe, suspects->npaths);
	return suspects->npaths++;
}

uint32 *
suspects_paths(Suspects *suspects, Profile *profile)
{
	const Frames *frames = frames_shown(profile);
	uint32 *of_names = array_new(uint32, frames->names.count);
	uint32 *of_nodes;
	uint32 *of_samples;

	profile_load(profile, PART_STACKS);
	of_nodes = array_new(uint32, profile->nnodes);
	of_samples = array_new(uint32, profile->nsamples);
	foreach_index(name, frames->names.count)
		of_names[name] = string_pool_find(&suspects->names, frames->names.items[name]);
	foreach_index(node, profile->nnodes)
	{
		StackNode own = profile->nodes[node];

		of_nodes[node] = node != ROOT_NODE ? of_nodes[own.parent] : EMPTY_PATH;
		if (node == ROOT_NODE)
			continue;
		for (uint32 frame = frames->first[own.item]; frame < frames->first[own.item + 1]; frame++)
			of_nodes[node] = extend_path(suspects, of_nodes[node], of_names[frames->items[frame]]);
	}
	foreach_index(sample, profile->nsamples)
		of_samples[sample] = of_nodes[profile->sample_nodes[sample]];
	pfree(of_nodes);
	return of_samples;
}

/* So that recursion counts once.  A walk begins by counting "walks" up. */
static bool
is_new_in_walk(Suspects *suspects, uint32 suspect)
{
	bool is_new = suspects->last_walks[suspect] != suspects->walks;

	suspects->last_walks[suspect] = suspects->walks;
	return is_new;
}

void
suspects_add(Suspects *suspects, Side side, uint32 stretch, const uint32 *paths,
			 const int64 *values, uint32 count, double factor)
{
	Path *all = suspects->paths;
	uint32 *touched = array_new(uint32, count);
	uint32 ntouched = 0;

	for (uint32 i = 0; i < count; i++)
	{
		touched[ntouched] = paths[i];
		ntouched += all[paths[i]].pending == 0;
		all[paths[i]].pending += (double) values[i];
	}
	foreach_index(i, ntouched)
	{
		double value = all[touched[i]].pending * factor;

		all[touched[i]].pending = 0;
		all[touched[i]].sums[side] += value;
		suspects->totals[side][stretch] += value;
		suspects->walks++;
		for (uint32 path = touched[i]; path != EMPTY_PATH; path = all[path].parent)
			if (is_new_in_walk(suspects, all[path].suspect))
				suspects->cums[all[path].suspect][side][stretch] += value;
	}
	pfree(touched);
}

SideSums *
suspects_below(Suspects *suspects, uint32 caller)
{
	const Path *all = suspects->paths;
	SideSums *below = array_zeroed(SideSums, suspects->names.strings.count);
	bool *has_caller = array_new(bool, suspects->npaths);

	foreach_index(end, suspects->npaths)
	{
		has_caller[end] =
			end != EMPTY_PATH && (all[end].suspect == caller || has_caller[all[end].parent]);
		if (!has_caller[end] || (all[end].sums[SIDE_BASE] == 0 && all[end].sums[SIDE_OTHER] == 0))
			continue;
		suspects->walks++;
		for (uint32 path = end; all[path].suspect != caller; path = all[path].parent)
			if (is_new_in_walk(suspects, all[path].suspect))
				for (int side = 0; side < NSIDES; side++)
					below[all[path].suspect][side] += all[end].sums[side];
	}
	pfree(has_caller);
	return below;
}
