/*
 * slowdown_candidates.c
 *	  What a few functions cost in each block of two ranges, and under each other.
 */
#include "postgres.h"

#include "core/profile_limits.h"
#include "ops/stats/reals.h"
#include "ops/stats/slowdown_candidates.h"

SlowdownCandidates *
slowdown_candidates_create(StringTable names)
{
	SlowdownCandidates *candidates = palloc0(sizeof(SlowdownCandidates));

	candidates->context = CurrentMemoryContext;
	string_pool_init(&candidates->names);
	foreach_index(i, names.count)
		string_pool_add(&candidates->names, names.items[i]);
	candidates->count = candidates->names.strings.count;
	candidates->cums = array_zeroed(BlockSums, candidates->count);
	candidates->last_walks = array_zeroed(uint64, candidates->count);
	hash_index_init(&candidates->path_index);
	array_reserve(candidates->context, candidates->paths, candidates->path_capacity, 1);
	candidates->paths[candidates->npaths++] = (Path){NO_INDEX, NO_INDEX};
	return candidates;
}

uint32
slowdown_candidates_extend(SlowdownCandidates *candidates, uint32 parent, Slice name, bool is_own)
{
	HashIndex *index = &candidates->path_index;
	uint32 function = is_own ? string_pool_add(&candidates->names, name)
							 : string_pool_find(&candidates->names, name);
	Path before = candidates->paths[parent];
	uint32 path = candidates->npaths;
	HashProbe probe;

	if ((!is_own && function >= candidates->count) ||
		(function == before.function && is_own == before.is_own))
		return parent;
	probe = hash_index_probe(index, hash_mix(index->seed, pack_pair(parent, function)));
	while (hash_probe_next(index, &probe))
	{
		const Path *known = &candidates->paths[probe.entry];

		if (known->parent == parent && known->function == function && known->is_own == is_own)
			return probe.entry;
	}
	check_limit(path + 1, MAX_SAMPLES, "paths through functions that changed");
	array_reserve(candidates->context, candidates->paths, candidates->path_capacity, path + 1);
	candidates->paths[path] = (Path){parent, function, is_own,
									 function < candidates->count ? path : before.last_candidate,
									 is_own ? path : before.last_own};
	hash_index_insert(index, &probe, path);
	return candidates->npaths++;
}

/* So that recursion counts once.  A walk begins by counting "walks" up. */
static bool
is_new_in_walk(SlowdownCandidates *candidates, uint32 candidate)
{
	bool is_new = candidates->last_walks[candidate] != candidates->walks;

	candidates->last_walks[candidate] = candidates->walks;
	return is_new;
}

static uint128
common_divisor(uint128 a, uint128 b)
{
	while (b != 0 && a != b)
	{
		uint128 rest = a % b;

		a = b;
		b = rest;
	}
	return a;
}

void
slowdown_candidates_add(SlowdownCandidates *candidates, Side side, uint32 block,
						const uint32 *paths, const int64 *values, uint32 count, int64 factor)
{
	Path *all = candidates->paths;
	uint32 *touched = array_new(uint32, count);
	uint32 ntouched = 0;

	for (uint32 i = 0; i < count; i++)
	{
		uint32 path = all[paths[i]].last_candidate;
		int128 value = (int128) values[i] * factor;

		if (candidates->quantum != 1)
			candidates->quantum = common_divisor(value < 0 ? -value : value, candidates->quantum);
		all[paths[i]].sums[side] += (double) values[i] * (double) factor;
		touched[ntouched] = path;
		ntouched += all[path].pending == 0;
		all[path].pending += (double) values[i];
	}
	foreach_index(i, ntouched)
	{
		double value = all[touched[i]].pending * (double) factor;

		all[touched[i]].pending = 0;
		candidates->totals[side][block] += value;
		candidates->walks++;
		for (uint32 path = touched[i]; path != EMPTY_PATH;
			 path = all[all[path].parent].last_candidate)
			if (is_new_in_walk(candidates, all[path].function))
				candidates->cums[all[path].function][side][block] += value;
	}
	pfree(touched);
}

void
slowdown_candidates_write(const SlowdownCandidates *candidates, Side side, uint32 nblocks,
						  StringInfo bytes)
{
	StringTable names = candidates->names.strings;

	put_varint(bytes, (uint64) (candidates->quantum >> 64));
	put_varint(bytes, (uint64) candidates->quantum);
	for (uint32 block = 0; block < nblocks; block++)
	{
		put_real(bytes, candidates->totals[side][block]);
		foreach_index(i, candidates->count)
			put_real(bytes, candidates->cums[i][side][block]);
	}
	put_varint(bytes, names.count - candidates->count);
	foreach_index(i, names.count - candidates->count)
		put_string(bytes, names.items[candidates->count + i]);
	put_varint(bytes, candidates->npaths);
	foreach_index(i, candidates->npaths)
	{
		const Path *path = &candidates->paths[i];

		if (i != EMPTY_PATH)
		{
			put_varint(bytes, i - 1 - path->parent);
			put_varint(bytes, path->function * 2 + path->is_own);
		}
		put_real(bytes, path->sums[side]);
	}
}

static void
add_written_paths(SlowdownCandidates *candidates, Side side, Cursor *bytes)
{
	uint32 nnames = candidates->count + get_count(bytes, cursor_remaining(bytes));
	Slice *names = array_new(Slice, nnames);
	uint32 npaths;
	uint32 *paths;

	foreach_index(i, nnames)
		names[i] = i < candidates->count ? candidates->names.strings.items[i] : get_string(bytes);
	npaths = get_count(bytes, cursor_remaining(bytes));
	paths = array_zeroed(uint32, npaths);
	foreach_index(i, npaths)
	{
		if (i != EMPTY_PATH)
		{
			uint32 parent = paths[i - 1 - get_index(bytes, i)];
			uint32 frame = get_index(bytes, (uint64) nnames * 2);

			paths[i] = slowdown_candidates_extend(candidates, parent, names[frame / 2], frame % 2);
		}
		candidates->paths[paths[i]].sums[side] += get_real(bytes);
	}
	pfree(paths);
	pfree(names);
}

void
slowdown_candidates_add_written(SlowdownCandidates *candidates, Side side, uint32 nblocks,
								Cursor *bytes)
{
	uint128 quantum = (uint128) get_varint(bytes) << 64;

	candidates->quantum = common_divisor(quantum | get_varint(bytes), candidates->quantum);
	for (uint32 block = 0; block < nblocks; block++)
	{
		candidates->totals[side][block] += get_real(bytes);
		foreach_index(i, candidates->count)
			candidates->cums[i][side][block] += get_real(bytes);
	}
	add_written_paths(candidates, side, bytes);
}

/* For each path, the longest start of it that ends with a function, or EMPTY_PATH. */
static uint32 *
last_frames_of(const SlowdownCandidates *candidates, uint32 function)
{
	const Path *all = candidates->paths;
	uint32 *last = array_zeroed(uint32, candidates->npaths);

	foreach_index(path, candidates->npaths)
		if (path != EMPTY_PATH)
			last[path] = all[path].function == function ? path : last[all[path].parent];
	return last;
}

static bool
has_samples(const Path *path)
{
	return path->sums[SIDE_BASE] != 0 || path->sums[SIDE_OTHER] != 0;
}

/* A path's starts come before it, so of two the longer has the greater index. */
SideSums *
slowdown_candidates_below(SlowdownCandidates *candidates, uint32 caller)
{
	const Path *all = candidates->paths;
	SideSums *below = array_zeroed(SideSums, candidates->count);
	uint32 *last = last_frames_of(candidates, caller);

	foreach_index(end, candidates->npaths)
	{
		if (last[end] == EMPTY_PATH || !has_samples(&all[end]))
			continue;
		candidates->walks++;
		for (uint32 path = all[end].last_candidate;
			 path > last[end] && all[path].last_own != last[end];
			 path = all[all[path].parent].last_candidate)
			if (is_new_in_walk(candidates, all[path].function))
				for (int side = 0; side < NSIDES; side++)
					below[all[path].function][side] += all[end].sums[side];
	}
	pfree(last);
	return below;
}

SideSums *
slowdown_candidates_charges(const SlowdownCandidates *candidates)
{
	const Path *all = candidates->paths;
	SideSums *charges = array_zeroed(SideSums, candidates->count);

	foreach_index(end, candidates->npaths)
	{
		uint32 function = all[all[end].last_own].function;

		for (int side = 0; side < NSIDES && function < candidates->count; side++)
			charges[function][side] += all[end].sums[side];
	}
	return charges;
}

/* The part of a callee's change that came through an own function. */
typedef struct Passage
{
	double change;
	double direct;
	double distance; /* in own frames, times the change */
	uint32 last_end; /* so that recursion counts once */
} Passage;

OwnCaller
slowdown_candidates_caller(const SlowdownCandidates *candidates, uint32 callee,
						   const SideSums weights)
{
	const Path *all = candidates->paths;
	Passage *passages = array_zeroed(Passage, candidates->names.strings.count);
	uint32 *last = last_frames_of(candidates, callee);
	OwnCaller found = {NO_INDEX};
	double nearest = 0;
	double half = 0;

	foreach_index(end, candidates->npaths)
	{
		double change = all[end].sums[SIDE_BASE] * weights[SIDE_BASE] +
						all[end].sums[SIDE_OTHER] * weights[SIDE_OTHER];
		uint32 distance = 0;

		if (last[end] == EMPTY_PATH || change == 0)
			continue;
		half += change * (0.5 + 1e-9);
		for (uint32 path = all[last[end]].last_own; path != EMPTY_PATH;
			 path = all[all[path].parent].last_own, distance++)
		{
			Passage *passage = &passages[all[path].function];

			if (passage->last_end != end)
				*passage =
					(Passage){passage->change + change, passage->direct + change * (distance == 0),
							  passage->distance + change * distance, end};
		}
	}
	foreach_index(i, candidates->names.strings.count)
		if (passages[i].change > Max(half, 0) &&
			(found.function == NO_INDEX || passages[i].distance / passages[i].change < nearest))
		{
			found = (OwnCaller){i, passages[i].direct > half};
			nearest = passages[i].distance / passages[i].change;
		}
	pfree(passages);
	pfree(last);
	return found;
}
