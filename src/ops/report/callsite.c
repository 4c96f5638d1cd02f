/*
 * callsite.c
 *	  The cost of one path from the root, and of its last function.
 */
#include "postgres.h"

#include "core/frames.h"
#include "core/reader.h"
#include "core/samples.h"
#include "core/stack_steps.h"
#include "core/writer.h"
#include "ops/report/callsite.h"

#define HOLDS_FUNCTION 0x01
#define ENDS_IN_FUNCTION 0x02

/* Follows the steps of the stacks, and knows whether the last starts with a path. */
typedef struct PathMatch
{
	const Frames *frames;
	const uint32 *path; /* as frames' items */
	uint32 length;
	uint32 *matched; /* by depth, how much of the path is matched; NO_INDEX once it strays */
	uint32 depth;	 /* as far as that is known, which ends where it is decided */
} PathMatch;

static PathMatch
path_match_begin(const Frames *frames, const uint32 *path, uint32 length)
{
	return (PathMatch){frames, path, length, array_zeroed(uint32, length + 1), 0};
}

/* Most samples keep the locations that decided it for the one before. */
static inline bool
path_match_next(PathMatch *match, const StackSteps *steps)
{
	const Frames *frames = match->frames;
	uint32 depth = Min(match->depth, steps->kept);
	uint32 count = match->matched[depth];

	while (count < match->length && depth < steps->depth)
	{
		uint32 location = steps_location(steps, steps->width, steps->first + depth - steps->kept);

		for (uint32 frame = frames->first[location];
			 count < match->length && frame < frames->first[location + 1]; frame++)
			count = frames->items[frame] == match->path[count] ? count + 1 : NO_INDEX;
		match->matched[++depth] = count;
		CHECK_FOR_INTERRUPTS();
	}
	match->depth = depth;
	return count == match->length;
}

static uint8 *
mark_locations(const Profile *profile, const Frames *frames, uint32 function)
{
	const uint32 *first = frames->first;
	const uint32 *items = frames->items;
	uint32 nframes = first[profile->nlocations];
	uint8 *marks = array_zeroed(uint8, profile->nlocations);
	uint32 location = 0;

	foreach_index(frame, nframes)
	{
		if (likely(items[frame] != function))
			continue;
		while (first[location + 1] <= frame)
			location++;
		marks[location] =
			HOLDS_FUNCTION | (frame + 1 == first[location + 1] ? ENDS_IN_FUNCTION : 0);
	}
	return marks;
}

/* Gives each node its own location's marks. */
static pg_attribute_always_inline uint8 *
mark_nodes(const StackSteps *steps, int width, const uint8 *locations)
{
	uint8 *marks = array_new(uint8, steps->nnodes);

	marks[ROOT_NODE] = 0;
	foreach_block(start, end, ROOT_NODE + 1, steps->nnodes)
		for (uint32 node = start; node < end; node++)
			marks[node] = locations[steps_location(steps, width, node)];
	return marks;
}

/* The first marked node from this one on, or the count of nodes. */
static inline uint32
next_marked(const uint8 *marks, uint32 node, uint32 nnodes)
{
	uint64 eight;

	for (; node + sizeof(eight) <= nnodes; node += sizeof(eight))
	{
		memcpy(&eight, marks + node, sizeof(eight));
		if (eight != 0)
			break;
	}
	while (node < nnodes && marks[node] == 0)
		node++;
	return node;
}

static CallSite
sum_call_site(Profile *profile, const int64 *values, PathMatch path, const uint8 *locations)
{
	StackSteps steps = profile_stack_steps(profile);
	const uint8 *marks = steps.width == 2 ? mark_nodes(&steps, 2, locations)
										  : mark_nodes(&steps, steps.width, locations);
	uint32 marked = next_marked(marks, ROOT_NODE, steps.nnodes);
	uint32 outermost = NO_INDEX; /* the depth at which the stack first holds the function */
	CallSite site = {.valid = true};

	foreach_index(sample, profile->nsamples)
	{
		int64 flat;

		steps_next(&steps);
		if (outermost > steps.kept)
			outermost = marked <= steps.node ? steps.depth - (steps.node - marked) : NO_INDEX;
		if (marked <= steps.node)
			marked = next_marked(marks, steps.node + 1, steps.nnodes);

		flat = marks[steps.node] & ENDS_IN_FUNCTION ? values[sample] : 0;
		site.location_total += outermost != NO_INDEX ? values[sample] : 0;
		site.location_flat += flat;
		if (path_match_next(&path, &steps))
		{
			site.total += values[sample];
			site.flat += flat;
		}
	}
	steps_finish(&steps);
	return site;
}

CallSite
profile_callsite(Profile *profile, int type, StringTable path)
{
	uint32 *names = array_new(uint32, path.count);
	const Frames *frames = frames_lookup(profile, path, names);
	bool is_valid = true;

	foreach_index(i, path.count)
		is_valid &= names[i] != NO_INDEX;
	if (!is_valid || path.count == 0)
		return (CallSite){.valid = is_valid};
	return sum_call_site(profile, profile_values(profile, type),
						 path_match_begin(frames, names, path.count),
						 mark_locations(profile, frames, names[path.count - 1]));
}

/* This also serves dictionaries, which have no steps. */
bool *
samples_holding(Profile *profile, Slice function)
{
	uint32 name;
	const Frames *frames = frames_lookup(profile, (StringTable){&function, 1}, &name);
	const uint8 *locations = mark_locations(profile, frames, name);
	uint32 nnodes = profile->nnodes;
	bool *stacks = array_new(bool, nnodes);
	bool *holds = array_new(bool, profile->nsamples);
	const StackNode *nodes;

	profile_load(profile, PART_STACKS);
	nodes = profile->nodes;
	stacks[ROOT_NODE] = false;
	foreach_block(start, end, ROOT_NODE + 1, nnodes)
		for (uint32 node = start; node < end; node++)
			stacks[node] =
				(locations[nodes[node].item] & HOLDS_FUNCTION) | stacks[nodes[node].parent];
	foreach_index(sample, profile->nsamples)
		holds[sample] = stacks[profile->sample_nodes[sample]];
	return holds;
}

StoredProfile *
profile_select(Profile *profile, StringTable path)
{
	uint32 *names = array_new(uint32, path.count);
	const Frames *frames = frames_lookup(profile, path, names);
	bool *keep = array_new(bool, profile->nsamples);
	PathMatch match = path_match_begin(frames, names, path.count);
	StackSteps steps = profile_stack_steps(profile);

	foreach_index(sample, profile->nsamples)
	{
		steps_next(&steps);
		keep[sample] = path_match_next(&match, &steps);
	}
	profile_load(profile, PART_ALL);
	samples_keep(profile, keep);
	return profile_store_subset(profile);
}
