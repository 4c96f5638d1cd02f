/*
 * slowdown_candidates.c
 *	  What a few functions cost in each block of two ranges, and under each other.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "core/reader.h"
#include "ops/stats/slowdown_candidates.h"

SlowdownCandidates *
slowdown_candidates_create(StringTable names)
{
	SlowdownCandidates *candidates = palloc0(sizeof(SlowdownCandidates));

	candidates->context = CurrentMemoryContext;
	string_pool_init(&candidates->names);
	foreach_index(i, names.count)
		string_pool_add(&candidates->names, names.items[i]);
	candidates->cums = array_zeroed(BlockSums, candidates->names.strings.count);
	candidates->last_walks = array_zeroed(uint64, candidates->names.strings.count);
	hash_index_init(&candidates->path_index);
	array_reserve(candidates->context, candidates->paths, candidates->path_capacity, 1);
	candidates->paths[candidates->npaths++] = (Path){NO_INDEX, NO_INDEX};
	return candidates;
}

static uint32
extend_path(SlowdownCandidates *candidates, uint32 parent, uint32 candidate)
{
	HashIndex *index = &candidates->path_index;
	HashProbe probe;

	if (candidate == NO_INDEX || candidate == candidates->paths[parent].candidate)
		return parent;
	probe = hash_index_probe(index, hash_mix(index->seed, pack_pair(parent, candidate)));
	while (hash_probe_next(index, &probe))
		if (candidates->paths[probe.entry].parent == parent &&
			candidates->paths[probe.entry].candidate == candidate)
			return probe.entry;
	check_limit(candidates->npaths + 1, MAX_SAMPLES, "paths through functions that grew");
	array_reserve(candidates->context, candidates->paths, candidates->path_capacity,
				  candidates->npaths + 1);
	candidates->paths[candidates->npaths] = (Path){parent, candidate};
	hash_index_insert(index, &probe, candidates->npaths);
	return candidates->npaths++;
}

uint32 *
slowdown_candidates_paths(SlowdownCandidates *candidates, Profile *profile)
{
	const Frames *frames = frames_shown(profile);
	uint32 *of_names = array_new(uint32, frames->names.count);
	uint32 *of_nodes;
	uint32 *of_samples;

	profile_load(profile, PART_STACKS);
	of_nodes = array_new(uint32, profile->nnodes);
	of_samples = array_new(uint32, profile->nsamples);
	foreach_index(name, frames->names.count)
		of_names[name] = string_pool_find(&candidates->names, frames->names.items[name]);
	foreach_index(node, profile->nnodes)
	{
		StackNode own = profile->nodes[node];

		of_nodes[node] = node != ROOT_NODE ? of_nodes[own.parent] : EMPTY_PATH;
		if (node == ROOT_NODE)
			continue;
		for (uint32 frame = frames->first[own.item]; frame < frames->first[own.item + 1]; frame++)
			of_nodes[node] =
				extend_path(candidates, of_nodes[node], of_names[frames->items[frame]]);
	}
	foreach_index(sample, profile->nsamples)
		of_samples[sample] = of_nodes[profile->sample_nodes[sample]];
	pfree(of_nodes);
	return of_samples;
}

/* So that recursion counts once.  A walk begins by counting "walks" up. */
static bool
is_new_in_walk(SlowdownCandidates *candidates, uint32 candidate)
{
	bool is_new = candidates->last_walks[candidate] != candidates->walks;

	candidates->last_walks[candidate] = candidates->walks;
	return is_new;
}

void
slowdown_candidates_add(SlowdownCandidates *candidates, Side side, uint32 block,
						const uint32 *paths, const int64 *values, uint32 count, double factor)
{
	Path *all = candidates->paths;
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
		candidates->totals[side][block] += value;
		candidates->walks++;
		for (uint32 path = touched[i]; path != EMPTY_PATH; path = all[path].parent)
			if (is_new_in_walk(candidates, all[path].candidate))
				candidates->cums[all[path].candidate][side][block] += value;
	}
	pfree(touched);
}

SideSums *
slowdown_candidates_below(SlowdownCandidates *candidates, uint32 caller)
{
	const Path *all = candidates->paths;
	SideSums *below = array_zeroed(SideSums, candidates->names.strings.count);
	bool *has_caller = array_new(bool, candidates->npaths);

	foreach_index(end, candidates->npaths)
	{
		has_caller[end] =
			end != EMPTY_PATH && (all[end].candidate == caller || has_caller[all[end].parent]);
		if (!has_caller[end] || (all[end].sums[SIDE_BASE] == 0 && all[end].sums[SIDE_OTHER] == 0))
			continue;
		candidates->walks++;
		for (uint32 path = end; all[path].candidate != caller; path = all[path].parent)
			if (is_new_in_walk(candidates, all[path].candidate))
				for (int side = 0; side < NSIDES; side++)
					below[all[path].candidate][side] += all[end].sums[side];
	}
	pfree(has_caller);
	return below;
}
