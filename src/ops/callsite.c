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

/* Marks the nodes whose stacks start with the path, which is given as frames' items. */
static bool *
mark_under_path(const Profile *profile, const Frames *frames, const uint32 *path, uint32 length)
{
	uint32 *matched = array_new(uint32, profile->nnodes); /* NO_INDEX once a stack strays */
	bool *under = array_new(bool, profile->nnodes);

	matched[ROOT_NODE] = 0;
	under[ROOT_NODE] = length == 0;
	foreach_index(i, profile->nnodes - 1)
	{
		const StackNode *node = &profile->nodes[i + 1];
		uint32 count = matched[node->parent];

		for (uint32 frame = frames->first[node->item];
			 count < length && frame < frames->first[node->item + 1]; frame++)
			count = frames->items[frame] == path[count] ? count + 1 : NO_INDEX;
		matched[i + 1] = count;
		under[i + 1] = count == length;
	}
	return under;
}

#define HOLDS_FUNCTION 0x01
#define ENDS_IN_FUNCTION 0x02

static uint8 *
mark_function(const Profile *profile, const Frames *frames, uint32 function)
{
	uint8 *locations = array_zeroed(uint8, profile->nlocations);
	uint8 *stacks = array_zeroed(uint8, profile->nnodes);

	foreach_index(i, profile->nlocations)
		for (uint32 frame = frames->first[i]; frame < frames->first[i + 1]; frame++)
			locations[i] = frames->items[frame] == function ? HOLDS_FUNCTION | ENDS_IN_FUNCTION
															: locations[i] & HOLDS_FUNCTION;
	foreach_index(i, profile->nnodes - 1)
		stacks[i + 1] = (stacks[profile->nodes[i + 1].parent] & HOLDS_FUNCTION) |
						locations[profile->nodes[i + 1].item];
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
	return profile_store(profile);
}
