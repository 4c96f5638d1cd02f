/*
 * invert.c
 *	  Turns the stacks of a profile upside down.
 */
#include "postgres.h"

#include "core/copier.h"
#include "ops/edit/invert.h"

static uint32 *
copy_inverted_locations(Copier *copier, const Profile *profile)
{
	uint32 *locations = array_new(uint32, profile->nlocations);
	Line *lines = array_new(Line, profile->nlines);

	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];

		for (uint32 line = 0; line < location->nlines; line++)
			lines[location->nlines - 1 - line] = location_lines(profile, location)[line];
		locations[i] = copy_edited_location(copier, location, lines);
	}
	return locations;
}

/* Maps the nodes that samples end in. */
static uint32 *
copy_inverted_stacks(ProfileBuilder *builder, const Profile *profile, const uint32 *locations)
{
	uint32 *nodes = array_of_no_index(profile->nnodes);

	foreach_index(sample, profile->nsamples)
	{
		uint32 leaf = profile->sample_nodes[sample];

		if (nodes[leaf] != NO_INDEX)
			continue;
		nodes[leaf] = ROOT_NODE;
		for (uint32 node = leaf; node != ROOT_NODE; node = profile->nodes[node].parent)
			nodes[leaf] = builder_push(builder, nodes[leaf], locations[profile->nodes[node].item]);
	}
	return nodes;
}

StoredProfile *
profile_invert(Profile *profile)
{
	ProfileBuilder *builder = builder_create_like(profile, BUILDER_KEEP_SAMPLES);
	Copier *copier = copier_create(profile, builder);
	uint32 *nodes;

	copy_all_mappings(copier);
	nodes = copy_inverted_stacks(builder, profile, copy_inverted_locations(copier, profile));
	copy_all_samples(builder, profile, nodes, copy_all_label_sets(copier));
	return builder_finish(builder);
}
