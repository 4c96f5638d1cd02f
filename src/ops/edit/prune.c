/*
 * prune.c
 *	  Applies a profile's own drop_frames and keep_frames.
 */
#include "postgres.h"

#include "core/copier.h"
#include "core/reader.h"
#include "core/text.h"
#include "core/writer.h"
#include "ops/edit/prune.h"
#include "ops/regex/pattern.h"

/* How far down a stack has come. */
typedef enum Stage
{
	STAGE_LEADING, /* every location so far has a dropped frame */
	STAGE_KEPT,
	STAGE_CUT
} Stage;

/* What the patterns see: a name without its argument list, or the dot that PowerPC puts first. */
static Slice
bare_name(Slice name)
{
	const Slice parts_of_names[] = {SLICE("(anonymous namespace)"), SLICE("operator()")};
	size_t end = 0;

	if (slice_starts_with(name, SLICE(".")))
		name = (Slice){name.data + 1, name.len - 1};
	while (end < name.len)
	{
		Slice rest = {name.data + end, name.len - end};

		if (slice_starts_with(rest, parts_of_names[0]))
			end += parts_of_names[0].len;
		else if (slice_starts_with(rest, parts_of_names[1]))
			end += parts_of_names[1].len;
		else if (rest.data[0] != '(')
			end++;
		else
			break;
	}
	return (Slice){name.data, end};
}

static bool *
mark_dropped_names(const Profile *profile)
{
	const ProfileNotes *notes = &profile->notes;
	Pattern *drop =
		pattern_compile(text_shown(notes->drop_frames), PATTERN_WHOLE, "the profile's drop_frames");
	Pattern *keep = NULL;
	bool *dropped = array_new(bool, profile->names.count);

	if (notes->keep_frames.len > 0)
		keep = pattern_compile(text_shown(notes->keep_frames), PATTERN_WHOLE,
							   "the profile's keep_frames");
	foreach_index(i, profile->names.count)
	{
		Slice name = text_shown(bare_name(profile->names.items[i]));

		dropped[i] =
			i != 0 && pattern_matches(drop, name) && (keep == NULL || !pattern_matches(keep, name));
	}
	return dropped;
}

/* For each location, the position of its first dropped line, or NO_INDEX. */
static uint32 *
find_dropped_lines(const Profile *profile)
{
	const bool *dropped = mark_dropped_names(profile);
	uint32 *positions = array_of_no_index(profile->nlocations);

	foreach_index(i, profile->nlocations)
	{
		const Line *lines = location_lines(profile, &profile->locations[i]);

		foreach_index_reverse(line, profile->locations[i].nlines)
		{
			if (dropped[function_frame_name(&profile->functions[lines[line].function])])
				positions[i] = line;
		}
	}
	return positions;
}

/* A location keeps the frames that a dropped one was inlined into. */
static uint32 *
copy_trimmed_locations(Copier *copier, const Profile *profile, const uint32 *dropped_lines)
{
	uint32 *locations = array_new(uint32, profile->nlocations);

	foreach_index(i, profile->nlocations)
	{
		Location location = profile->locations[i];

		if (dropped_lines[i] != NO_INDEX && dropped_lines[i] > 0)
			location.nlines = dropped_lines[i];
		locations[i] = copy_edited_location(copier, &location, location_lines(profile, &location));
	}
	return locations;
}

static uint32 *
copy_pruned_stacks(ProfileBuilder *builder, Copier *copier, const Profile *profile)
{
	const uint32 *dropped_lines = find_dropped_lines(profile);
	const uint32 *locations = copy_trimmed_locations(copier, profile, dropped_lines);
	uint32 *nodes = array_zeroed(uint32, profile->nnodes);
	uint8 *stages = array_filled(profile->nnodes, STAGE_LEADING);

	foreach_index(node, profile->nnodes)
	{
		uint32 parent = profile->nodes[node].parent;
		uint32 location = profile->nodes[node].item;

		if (node == ROOT_NODE)
			continue;
		stages[node] = stages[parent];
		nodes[node] = nodes[parent];
		if (stages[parent] == STAGE_CUT)
			continue;
		if (dropped_lines[location] == NO_INDEX)
			stages[node] = STAGE_KEPT;
		else if (stages[parent] == STAGE_KEPT)
			stages[node] = STAGE_CUT;
		if (stages[node] != STAGE_CUT || dropped_lines[location] > 0)
			nodes[node] = builder_push(builder, nodes[parent], locations[location]);
	}
	return nodes;
}

StoredProfile *
profile_prune(Profile *profile)
{
	ProfileBuilder *builder;
	Copier *copier;

	profile_load(profile, PART_ALL);
	if (profile->notes.drop_frames.len == 0)
		return profile_store(profile);

	builder = builder_create_like(profile, BUILDER_SUM_SAMPLES);
	copier = copier_create(profile, builder);
	copy_all_mappings(copier);
	copy_all_samples(builder, profile, copy_pruned_stacks(builder, copier, profile),
					 copy_all_label_sets(copier));
	return builder_finish(builder);
}
