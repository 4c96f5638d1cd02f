/*
 * compact.c
 *	  Makes a profile smaller and keeps its totals.
 *
 * Each granularity gives a Frames whose items are the builder's locations.
 */
#include "postgres.h"

#include "core/call_tree.h"
#include "core/copier.h"
#include "core/reader.h"
#include "ops/edit/compact.h"
#include "ops/own/origins.h"
#include "ops/report/tree_cut.h"
#include "ops/select/labels.h"

/* Each frame's line with its function's name, file and start line; or its file as its name. */
static Line *
coarse_lines(ProfileBuilder *builder, const Profile *profile, const Frames *frames, bool by_line)
{
	Line *lines = array_zeroed(Line, frames->first[profile->nlocations]);
	uint32 *names = array_new(uint32, frames->names.count);
	uint32 *files = array_new(uint32, profile->files.count);
	uint32 *file_names = array_zeroed(uint32, profile->files.count);

	foreach_index(name, frames->names.count)
		names[name] = builder_name(builder, frames->names.items[name]);
	foreach_index(file, profile->files.count)
	{
		files[file] = builder_file(builder, profile->files.items[file]);
		if (!by_line)
			file_names[file] = builder_name(builder, profile->files.items[file]);
	}

	foreach_index(i, profile->nlocations)
	{
		const Location *location = &profile->locations[i];

		foreach_index(j, Max(location->nlines, 1))
		{
			uint32 frame = frames->first[i] + j;
			Function function = {.name = names[frames->items[frame]]};

			if (location->nlines > 0)
			{
				const Line *line = &location_lines(profile, location)[j];
				const Function *source = &profile->functions[line->function];

				function.file = files[source->file];
				if (by_line)
				{
					function.start_line = source->start_line;
					lines[frame].line = line->line;
				}
				else if (source->file != 0)
					function.name = file_names[source->file];
			}
			lines[frame].function = builder_function(builder, &function);
		}
	}
	return lines;
}

static uint32
bare_location(ProfileBuilder *builder, const Line *lines, uint32 nlines)
{
	return builder_location(builder, &(Location){.mapping = NO_INDEX, .nlines = nlines}, lines);
}

static void
coarsen_to_files(ProfileBuilder *builder, const Profile *profile, Frames *frames)
{
	const Line *lines = coarse_lines(builder, profile, frames, false);

	foreach_index(frame, frames->first[profile->nlocations])
		frames->items[frame] = bare_location(builder, &lines[frame], 1);
}

/* Inlined frames stay in one location: Go's -pgo weighs the last two locations of a stack. */
static void
coarsen_to_lines(ProfileBuilder *builder, const Profile *profile, Frames *frames)
{
	const Line *lines = coarse_lines(builder, profile, frames, true);

	foreach_index(i, profile->nlocations)
	{
		uint32 first = frames->first[i];

		frames->items[i] = bare_location(builder, &lines[first], frames->first[i + 1] - first);
		frames->first[i] = i;
	}
	frames->first[profile->nlocations] = profile->nlocations;
}

/* Maps each label set to the builder's set of the labels that stay. */
static uint32 *
thin_label_sets(ProfileBuilder *builder, Profile *profile, StringTable keep_labels)
{
	LabelChoice choice = {.keys = string_table_sort(keep_labels, NULL, NULL)};
	uint32 *sets;

	profile_load(profile, PART_LABELS);
	sets = array_new(uint32, profile->nlabel_sets);
	foreach_index(set, profile->nlabel_sets)
		sets[set] = labels_subset(builder, profile, set, &choice);
	return sets;
}

/* Every sample type has a say in what is kept, and so has a negative value. */
static double *
weigh_nodes(const Profile *profile, const StackTree *tree, const uint32 *nodes)
{
	double *weights = array_zeroed(double, tree->count);

	for (int type = 0; type < profile->header.ntypes; type++)
	{
		int64 *self = array_zeroed(int64, tree->count);

		foreach_index(sample, profile->nsamples)
			self[nodes[profile->sample_nodes[sample]]] += llabs(profile->values[type][sample]);
		tree_add_shares(tree, self, weights);
		pfree(self);
	}
	return weights;
}

/* Makes one node of each run of equal items, and updates the "count" places in "nodes". */
static void
join_repeats(StackTree *tree, uint32 *nodes, uint32 count)
{
	StackTree whole = *tree;
	uint32 *places = array_zeroed(uint32, whole.count);

	stack_tree_init(tree);
	foreach_index(i, whole.count - 1)
	{
		StackNode node = whole.nodes[i + 1];

		places[i + 1] = node.item == whole.nodes[node.parent].item
							? places[node.parent]
							: stack_tree_push(tree, places[node.parent], node.item);
	}
	foreach_index(node, count)
		nodes[node] = places[nodes[node]];
}

/* Copies the stacks, cut to size, and maps the profile's nodes to the builder's. */
static uint32 *
copy_cut_stacks(ProfileBuilder *builder, Profile *profile, const Frames *frames, bool joins_repeats,
				uint32 max_nodes)
{
	StackTree tree;
	uint32 *nodes;
	uint32 *copies;

	stack_tree_init(&tree);
	nodes = call_tree_push_all(&tree, profile, frames);
	if (joins_repeats)
		join_repeats(&tree, nodes, profile->nnodes);
	if (tree.count > max_nodes)
	{
		StackTree whole = tree;
		uint32 *places = tree_cut(&whole, weigh_nodes(profile, &whole, nodes), max_nodes,
								  builder_named_location(builder, OTHER_NAME), &tree);

		foreach_index(node, profile->nnodes)
			nodes[node] = places[nodes[node]];
	}

	copies = array_zeroed(uint32, tree.count);
	foreach_index(node, tree.count)
	{
		if (node != ROOT_NODE)
			copies[node] =
				builder_push(builder, copies[tree.nodes[node].parent], tree.nodes[node].item);
	}
	foreach_index(node, profile->nnodes)
		nodes[node] = copies[nodes[node]];
	return nodes;
}

StoredProfile *
profile_compact(Profile *profile, Granularity granularity, StringTable keep_labels,
				uint32 max_nodes)
{
	bool by_package = granularity == GRANULARITY_PACKAGES;
	ProfileBuilder *builder = builder_create_like(profile, BUILDER_MERGE_SAMPLES);
	Frames *frames = by_package ? packages_stored(profile) : frames_stored(profile);
	uint32 *label_sets = NULL;

	profile_load(profile, PART_STACKS | PART_VALUES);
	if (granularity == GRANULARITY_FUNCTIONS || by_package)
		copy_frames_by_name(builder, profile, frames);
	else
	{
		profile_load(profile, PART_SYMBOLS);
		if (granularity == GRANULARITY_LINES)
			coarsen_to_lines(builder, profile, frames);
		else
			coarsen_to_files(builder, profile, frames);
	}
	if (keep_labels.count > 0)
		label_sets = thin_label_sets(builder, profile, keep_labels);
	copy_all_samples(builder, profile,
					 copy_cut_stacks(builder, profile, frames, by_package, max_nodes), label_sets);
	return builder_finish(builder);
}
