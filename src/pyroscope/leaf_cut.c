/*
 * leaf_cut.c
 *	  Keeps the leaf ends of stacks.
 */
#include "postgres.h"

#include "core/copier.h"
#include "pyroscope/leaf_cut.h"

static uint32
copy_without_line(Copier *copier, const Profile *profile, uint32 index)
{
	Location location = profile->locations[index];
	Line *lines;

	if (location_lacks_name(profile, &location))
		return copy_location(copier, index);
	lines = array_copy(Line, location_lines(profile, &location), location.nlines);
	lines[location.nlines - 1].line = lines[location.nlines - 1].column = 0;
	location.address = 0;
	index = copy_edited_location(copier, &location, lines);
	pfree(lines);
	return index;
}

StoredProfile *
profile_leaf_ends(Profile *profile, uint32 keep_locations, bool without_line)
{
	ProfileBuilder *builder = builder_create_like(profile, BUILDER_MERGE_SAMPLES);
	Copier *copier = copier_create(profile, builder);
	uint32 *nodes = array_zeroed(uint32, profile->nnodes);
	uint32 *path = array_new(uint32, profile->nnodes);

	foreach_index(sample, profile->nsamples)
	{
		uint32 leaf = profile->sample_nodes[sample];
		uint32 depth = 0;

		if (nodes[leaf] != ROOT_NODE)
			continue;
		for (uint32 node = leaf;
			 node != ROOT_NODE && (keep_locations == 0 || depth < keep_locations);
			 node = profile->nodes[node].parent)
			path[depth++] = profile->nodes[node].item;
		foreach_index_reverse(i, depth)
			nodes[leaf] =
				builder_push(builder, nodes[leaf],
							 i == 0 && without_line ? copy_without_line(copier, profile, path[i])
													: copy_location(copier, path[i]));
	}
	copy_all_samples(builder, profile, nodes, NULL);
	return builder_finish(builder);
}
