/*
 * frames.c
 *	  The locations of a profile as lists of names.
 */
#include "postgres.h"

#include "core/frames.h"
#include "core/reader.h"
#include "core/text.h"

/* What a frame without any name is called: "0x4a21f0". */
static Slice
frame_address_name(uint64 address)
{
	char name[sizeof("0xffffffffffffffff")];

	snprintf(name, sizeof(name), "0x%llx", (unsigned long long) address);
	return slice_copy(slice_from_cstring(name));
}

/* Fills in the frames with indexes of profile->names: 0 where there is no name. */
static void
list_frames(const Profile *profile, Frames *frames)
{
	uint32 *first = array_new(uint32, profile->nlocations + 1);
	uint32 *line_names = array_new(uint32, profile->nlines);
	uint32 count = 0;

	foreach_index(i, profile->nlines)
		line_names[i] = function_frame_name(&profile->functions[profile->lines[i].function]);
	foreach_index(i, profile->nlocations)
	{
		first[i] = count;
		count += Max(profile->locations[i].nlines, 1);
	}
	first[profile->nlocations] = count;
	*frames = (Frames){.first = first, .items = line_names};

	/* Unless a location has no line, the frames are the lines. */
	if (count == profile->nlines)
		return;
	frames->items = array_zeroed(uint32, count);
	foreach_index(i, profile->nlocations)
		memcpy(frames->items + first[i], line_names + profile->locations[i].first_line,
			   sizeof(uint32) * profile->locations[i].nlines);
	pfree(line_names);
}

/* Appends the addresses of the nameless frames to the names, and points the frames there. */
static StringTable
name_by_address(Profile *profile, Frames *frames)
{
	StringTable names = profile->names;
	bool all_named = true;

	foreach_index(frame, frames->first[profile->nlocations])
		all_named &= frames->items[frame] != 0;
	if (all_named)
		return names;

	profile_load(profile, PART_SYMBOLS);
	names.items = array_new(Slice, names.count + profile->nlocations);
	copy_bytes(names.items, profile->names.items, sizeof(Slice) * names.count);
	foreach_index(location, profile->nlocations)
	{
		uint32 address_name = 0;

		for (uint32 frame = frames->first[location]; frame < frames->first[location + 1]; frame++)
		{
			if (likely(frames->items[frame] != 0))
				continue;
			if (address_name == 0)
			{
				address_name = names.count++;
				names.items[address_name] =
					frame_address_name(profile->locations[location].address);
			}
			frames->items[frame] = address_name;
		}
	}
	return names;
}

void
frames_settle_names(Frames *frames, uint32 nframes, StringTable names, bool in_order)
{
	bool *used = array_zeroed(bool, names.count);
	uint32 *ranks;
	uint32 count = 0;

	foreach_index(frame, nframes)
		used[frames->items[frame]] = true;

	if (in_order)
	{
		ranks = array_new(uint32, names.count);
		frames->names.items = array_new(Slice, names.count);
		foreach_index(name, names.count)
		{
			frames->names.items[count] = names.items[name];
			ranks[name] = count;
			count += used[name];
		}
	}
	else
	{
		StringTable sorted = string_table_sort(names, used, &ranks);
		uint32 *distinct = array_new(uint32, sorted.count);

		foreach_index(i, sorted.count)
		{
			if (i == 0 || !slice_equal(sorted.items[i], sorted.items[count - 1]))
				sorted.items[count++] = sorted.items[i];
			distinct[i] = count - 1;
		}
		foreach_index(name, names.count)
			if (used[name])
				ranks[name] = distinct[ranks[name]];
		frames->names.items = sorted.items;
	}
	frames->names.count = count;
	foreach_index(frame, nframes)
		frames->items[frame] = ranks[frames->items[frame]];
}

static Frames *
make_frames(Profile *profile, bool shown)
{
	Frames *frames = palloc(sizeof(Frames));
	StringTable names;
	bool in_order;

	profile_load(profile, PART_NAMES);
	list_frames(profile, frames);
	names = name_by_address(profile, frames);
	in_order = profile->reader != NULL && names.count == profile->names.count;
	if (shown)
	{
		StringTable stored = names;

		names = text_shown_table(stored);
		foreach_index(i, names.count)
			in_order &= names.items[i].data == stored.items[i].data;
	}
	frames_settle_names(frames, frames->first[profile->nlocations], names, in_order);
	return frames;
}

Frames *
frames_stored(Profile *profile)
{
	return make_frames(profile, false);
}

Frames *
frames_shown(Profile *profile)
{
	return make_frames(profile, true);
}

/* Whether only the same stored name can show as this one. */
static bool
is_literal_name(Slice shown)
{
	return shown.len > 0 && memchr(shown.data, '\\', shown.len) == NULL &&
		   !slice_starts_with(shown, SLICE("0x"));
}

Frames *
frames_lookup(Profile *profile, StringTable wanted, uint32 *ids)
{
	bool literal = profile->reader != NULL;
	Frames *frames;
	bool *used;

	foreach_index(i, wanted.count)
		literal &= is_literal_name(wanted.items[i]);
	if (!literal)
	{
		frames = frames_shown(profile);
		foreach_index(i, wanted.count)
			ids[i] = string_table_search(frames->names, wanted.items[i]);
		return frames;
	}

	/* The table also holds system names, which no frame need go by. */
	profile_load(profile, PART_NAMES);
	used = array_zeroed(bool, profile->names.count);
	foreach_index(i, profile->nfunctions)
		used[function_frame_name(&profile->functions[i])] = true;
	foreach_index(i, wanted.count)
	{
		ids[i] = string_table_search(profile->names, text_stored(wanted.items[i]));
		if (ids[i] != NO_INDEX && !used[ids[i]])
			ids[i] = NO_INDEX;
	}
	frames = palloc0(sizeof(Frames));
	list_frames(profile, frames);
	return frames;
}

uint64 *
frames_stack_bytes(const Profile *profile, const Frames *frames, size_t overhead)
{
	uint64 *locations = array_zeroed(uint64, profile->nlocations);
	uint64 *stacks = array_zeroed(uint64, profile->nnodes);

	foreach_index(i, profile->nlocations)
		for (uint32 frame = frames->first[i]; frame < frames->first[i + 1]; frame++)
			locations[i] += frames->names.items[frames->items[frame]].len + overhead;
	foreach_index(i, profile->nnodes - 1)
		stacks[i + 1] =
			stacks[profile->nodes[i + 1].parent] + locations[profile->nodes[i + 1].item];
	pfree(locations);
	return stacks;
}

uint32
frames_of_stack(const Profile *profile, const Frames *frames, uint32 node, uint32 *names)
{
	uint32 depth = 0;

	for (; node != ROOT_NODE; node = profile->nodes[node].parent)
	{
		uint32 location = profile->nodes[node].item;

		for (uint32 frame = frames->first[location + 1]; frame > frames->first[location];)
		{
			check_limit(depth + 1, MAX_STACK_DEPTH, "frames in one stack");
			names[depth++] = frames->items[--frame];
		}
	}
	for (uint32 i = 0; i < depth / 2; i++)
	{
		uint32 leafward = names[i];

		names[i] = names[depth - 1 - i];
		names[depth - 1 - i] = leafward;
	}
	return depth;
}
