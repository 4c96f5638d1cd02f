/*
 * callsite.c
 *	  The cost of one path from the root, and of its last function.
 */
#include "postgres.h"

#include "core/frames.h"
#include "core/reader.h"
#include "core/samples.h"
#include "core/writer.h"
#include "ops/callsite.h"

/*
 * The nodes whose stacks start with the path, which is given as frames' items.
 * Nodes are in depth-first order, so a subtree ends at the first with a parent
 * before its top, and most subtrees are decided at their tops.
 */
static bool *
mark_under_path(const Profile *profile, const Frames *frames, const uint32 *path, uint32 length)
{
	const StackNode *nodes = profile->nodes;
	uint32 nnodes = profile->nnodes;
	uint32 *matched = array_new(uint32, nnodes);
	bool *under = array_new(bool, nnodes);
	uint32 next = ROOT_NODE + 1;

	matched[ROOT_NODE] = 0;
	under[ROOT_NODE] = length == 0;
	while (next < nnodes)
	{
		uint32 top = next++;
		uint32 count = matched[nodes[top].parent]; /* NO_INDEX once the stack strays */

		for (uint32 frame = frames->first[nodes[top].item];
			 count < length && frame < frames->first[nodes[top].item + 1]; frame++)
			count = frames->items[frame] == path[count] ? count + 1 : NO_INDEX;
		matched[top] = count;
		while (count >= length && next < nnodes && nodes[next].parent >= top)
			next++;
		memset(under + top, count == length, next - top);
		CHECK_FOR_INTERRUPTS();
	}
	return under;
}

#define HOLDS_FUNCTION 0x01
#define ENDS_IN_FUNCTION 0x02

static uint8 *
mark_function(const Profile *profile, const Frames *frames, uint32 function)
{
	const StackNode *nodes = profile->nodes;
	const uint32 *first = frames->first;
	const uint32 *items = frames->items;
	uint32 nframes = first[profile->nlocations];
	uint32 nnodes = profile->nnodes;
	uint8 *locations = array_zeroed(uint8, profile->nlocations);
	uint8 *stacks = array_zeroed(uint8, nnodes);
	uint32 location = 0;

	foreach_index(frame, nframes)
	{
		if (likely(items[frame] != function))
			continue;
		while (first[location + 1] <= frame)
			location++;
		locations[location] =
			HOLDS_FUNCTION | (frame + 1 == first[location + 1] ? ENDS_IN_FUNCTION : 0);
	}

	/* A dictionary's nodes come after their parents, but are not in depth-first order. */
	for (uint32 node = ROOT_NODE + 1; node < nnodes; node++)
	{
		CHECK_FOR_INTERRUPTS();
		stacks[node] = locations[nodes[node].item] | (stacks[nodes[node].parent] & HOLDS_FUNCTION);
	}
	return stacks;
}

CallSite
profile_callsite(Profile *profile, int type, StringTable path)
{
	uint32 *names = array_new(uint32, path.count);
	const Frames *frames = frames_lookup(profile, path, names);
	CallSite site = {.valid = true};
	const int64 *values;
	const bool *under;
	const uint8 *marks;

	foreach_index(i, path.count)
		site.valid &= names[i] != NO_INDEX;
	if (!site.valid || path.count == 0)
		return site;

	profile_load(profile, PART_STACKS);
	values = profile_values(profile, type);
	under = mark_under_path(profile, frames, names, path.count);
	marks = mark_function(profile, frames, names[path.count - 1]);
	foreach_index(sample, profile->nsamples)
	{
		uint32 node = profile->sample_nodes[sample];
		int64 flat = marks[node] & ENDS_IN_FUNCTION ? values[sample] : 0;

		site.location_total += marks[node] & HOLDS_FUNCTION ? values[sample] : 0;
		site.location_flat += flat;
		site.total += under[node] ? values[sample] : 0;
		site.flat += under[node] ? flat : 0;
	}
	return site;
}

bool *
samples_holding(Profile *profile, Slice function)
{
	uint32 name;
	const Frames *frames = frames_lookup(profile, (StringTable){&function, 1}, &name);
	bool *holds = array_new(bool, profile->nsamples);
	const uint8 *marks;

	profile_load(profile, PART_STACKS);
	marks = mark_function(profile, frames, name);
	foreach_index(sample, profile->nsamples)
		holds[sample] = marks[profile->sample_nodes[sample]] & HOLDS_FUNCTION;
	return holds;
}

StoredProfile *
profile_select(Profile *profile, StringTable path)
{
	uint32 *names = array_new(uint32, path.count);
	const Frames *frames = frames_lookup(profile, path, names);
	bool *keep = array_new(bool, profile->nsamples);
	const bool *under;

	profile_load(profile, PART_ALL);
	under = mark_under_path(profile, frames, names, path.count);
	foreach_index(sample, profile->nsamples)
		keep[sample] = under[profile->sample_nodes[sample]];
	samples_keep(profile, keep);
	return profile_store_subset(profile);
}
