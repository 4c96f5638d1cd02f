/*
 * copier.c
 *	  Copying entries of a profile into a builder.
 */
#include "postgres.h"

#include "core/copier.h"
#include "core/reader.h"
#include "core/sample_type.h"

/* A smaller tree stays in the cache, and gains nothing from stack_tree_find_all. */
#define MIN_UNCACHED_NODES 32768

/* Where an entry went; stale unless it is of the copier's generation. */
typedef struct Memo
{
	uint32 generation;
	uint32 index;
} Memo;

struct Copier
{
	const Profile *source;
	ProfileBuilder *target;
	uint32 generation;
	Memo *names;
	Memo *files;
	Memo *label_strings;
	Memo *mappings;
	Memo *functions;
	Memo *locations;
	Memo *nodes; /* made on first use, as few callers need it */

	MemoryContext context;
	Line *lines;
	Label *labels;
	uint32 *path;
	uint32 line_capacity;
	uint32 label_capacity;
	uint32 path_capacity;
};

static inline bool
is_known(const Copier *copier, const Memo *memo)
{
	return memo->generation == copier->generation;
}

static inline uint32
remember(const Copier *copier, Memo *memo, uint32 index)
{
	*memo = (Memo){copier->generation, index};
	return index;
}

static uint32
copy_mapping(Copier *copier, uint32 mapping)
{
	Memo *memo;

	if (mapping == NO_INDEX)
		return NO_INDEX;
	memo = &copier->mappings[mapping];
	if (is_known(copier, memo))
		return memo->index;
	return remember(copier, memo,
					builder_add_mapping(copier->target, &copier->source->mappings[mapping]));
}

Copier *
copier_create_unmapped(Profile *source, ProfileBuilder *target)
{
	Copier *copier = palloc0(sizeof(Copier));

	profile_load(source, PART_ALL);
	copier->source = source;
	copier->target = target;
	copier->generation = 1;
	copier->context = CurrentMemoryContext;
	copier->names = array_zeroed(Memo, source->names.count);
	copier->files = array_zeroed(Memo, source->files.count);
	copier->label_strings = array_zeroed(Memo, source->label_strings.count);
	copier->mappings = array_zeroed(Memo, source->nmappings);
	copier->functions = array_zeroed(Memo, source->nfunctions);
	copier->locations = array_zeroed(Memo, source->nlocations);
	return copier;
}

Copier *
copier_create(Profile *source, ProfileBuilder *target)
{
	Copier *copier = copier_create_unmapped(source, target);

	if (source->nmappings > 0)
		copy_mapping(copier, 0);
	return copier;
}

void
copier_retarget_unmapped(Copier *copier, ProfileBuilder *target)
{
	copier->target = target;
	copier->generation++;
}

void
copier_set_mapping(Copier *copier, uint32 mapping, uint32 target_mapping)
{
	remember(copier, &copier->mappings[mapping], target_mapping);
}

void
copy_all_mappings(Copier *copier)
{
	foreach_index(mapping, copier->source->nmappings)
		copy_mapping(copier, mapping);
}

static inline uint32
copy_string(const Copier *copier, Memo *memos, const StringTable *strings, StringPool *pool,
			uint32 string)
{
	if (is_known(copier, &memos[string]))
		return memos[string].index;
	return remember(copier, &memos[string], string_pool_add(pool, strings->items[string]));
}

static uint32
copy_function(Copier *copier, uint32 function)
{
	const Profile *source = copier->source;
	ProfileBuilder *target = copier->target;
	Memo *memo = &copier->functions[function];
	Function copy;

	if (is_known(copier, memo))
		return memo->index;
	copy = source->functions[function];
	copy.name = copy_string(copier, copier->names, &source->names, &target->names, copy.name);
	copy.system_name =
		copy_string(copier, copier->names, &source->names, &target->names, copy.system_name);
	copy.file = copy_string(copier, copier->files, &source->files, &target->files, copy.file);
	return remember(copier, memo, builder_function(target, &copy));
}

uint32
copy_edited_location(Copier *copier, const Location *location, const Line *lines)
{
	Location copy = *location;

	array_reserve(copier->context, copier->lines, copier->line_capacity, location->nlines);
	for (uint32 i = 0; i < location->nlines; i++)
		copier->lines[i] =
			(Line){copy_function(copier, lines[i].function), lines[i].line, lines[i].column};
	copy.mapping = copy_mapping(copier, location->mapping);
	return builder_location(copier->target, &copy, copier->lines);
}

uint32
copy_location(Copier *copier, uint32 location)
{
	const Location *original = &copier->source->locations[location];
	Memo *memo = &copier->locations[location];

	if (is_known(copier, memo))
		return memo->index;
	return remember(
		copier, memo,
		copy_edited_location(copier, original, location_lines(copier->source, original)));
}

uint32 *
copy_all_locations(Copier *copier)
{
	const Profile *source = copier->source;
	uint32 *functions = array_new(uint32, source->nfunctions);

	foreach_index(i, source->nfunctions)
		functions[i] = copy_function(copier, i);
	foreach_index(i, source->nlines)
		source->lines[i].function = functions[source->lines[i].function];
	foreach_index(i, source->nlocations)
		source->locations[i].mapping = copy_mapping(copier, source->locations[i].mapping);
	return builder_locations(copier->target, source->locations, source->nlocations, source->lines);
}

void
copy_frames_by_name(ProfileBuilder *target, const Profile *source, Frames *frames)
{
	uint32 *locations = array_new(uint32, frames->names.count);

	foreach_index(name, frames->names.count)
		locations[name] = builder_named_location(target, frames->names.items[name]);
	foreach_index(frame, frames->first[source->nlocations])
		frames->items[frame] = locations[frames->items[frame]];
}

uint32
copy_stack(Copier *copier, uint32 node)
{
	const StackNode *nodes = copier->source->nodes;
	uint32 depth = 0;
	uint32 copy;

	if (copier->nodes == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(copier->context);

		copier->nodes = array_zeroed(Memo, copier->source->nnodes);
		MemoryContextSwitchTo(caller);
	}

	/* Climb to a stack that is already there, and copy the way back down. */
	remember(copier, &copier->nodes[ROOT_NODE], ROOT_NODE);
	for (; !is_known(copier, &copier->nodes[node]); node = nodes[node].parent)
	{
		array_reserve(copier->context, copier->path, copier->path_capacity, depth + 1);
		copier->path[depth++] = node;
	}
	copy = copier->nodes[node].index;
	foreach_index_reverse(i, depth)
	{
		node = copier->path[i];
		copy = builder_push(copier->target, copy, copy_location(copier, nodes[node].item));
		remember(copier, &copier->nodes[node], copy);
	}
	return copy;
}

static Label
copy_label(Copier *copier, const Label *label)
{
	const StringTable *strings = &copier->source->label_strings;
	StringPool *pool = &copier->target->label_strings;
	Label copy = *label;

	copy.key = copy_string(copier, copier->label_strings, strings, pool, label->key);
	copy.text = copy_string(copier, copier->label_strings, strings, pool, label->text);
	copy.unit = copy_string(copier, copier->label_strings, strings, pool, label->unit);
	return copy;
}

static uint32
copy_label_set(Copier *copier, uint32 set)
{
	const Label *labels = label_set_labels(copier->source, set);
	uint32 nlabels = copier->source->label_sets[set].nlabels;

	array_reserve(copier->context, copier->labels, copier->label_capacity, nlabels);
	for (uint32 i = 0; i < nlabels; i++)
		copier->labels[i] = copy_label(copier, &labels[i]);
	return builder_label_set(copier->target, copier->labels, nlabels);
}

uint32 *
copy_all_label_sets(Copier *copier)
{
	uint32 *sets = array_new(uint32, copier->source->nlabel_sets);

	foreach_index(set, copier->source->nlabel_sets)
		sets[set] = copy_label_set(copier, set);
	return sets;
}

uint32 *
copy_all_stacks(ProfileBuilder *target, const Profile *source, const uint32 *locations)
{
	uint32 *nodes = array_of_no_index(source->nnodes);

	nodes[ROOT_NODE] = ROOT_NODE;
	if (target->stacks.count >= MIN_UNCACHED_NODES)
		stack_tree_find_all(&target->stacks, source->nodes, source->nnodes, locations, nodes);
	foreach_index(i, source->nnodes - 1)
	{
		uint32 parent = nodes[source->nodes[i + 1].parent];
		uint32 location = locations[source->nodes[i + 1].item];
		const StackNode *ahead = &source->nodes[Min(i + 2 * PREFETCH_STEPS, source->nnodes - 1)];

		if (nodes[i + 1] != NO_INDEX)
			continue;
		stack_tree_prefetch(&target->stacks, nodes[Min(ahead->parent, i)], locations[ahead->item]);
		nodes[i + 1] = location == NO_INDEX ? parent : builder_push(target, parent, location);
	}
	return nodes;
}

/* Puts the source's columns in the target's order, and gives the target those that it lacks. */
static void
align_columns(ProfileBuilder *target, const Profile *source, int64 **columns)
{
	for (int type = 0; type < source->header.ntypes; type++)
	{
		int column = sample_type_match(&source->header, type, &target->profile.header);

		if (column < 0)
			column = builder_add_sample_type(target, source->header.types[type]);
		columns[column] = source->values[type];
	}
}

void
copy_all_samples(ProfileBuilder *target, const Profile *source, const uint32 *nodes,
				 const uint32 *label_sets)
{
	uint32 no_labels = label_sets == NULL ? builder_label_set(target, NULL, 0) : NO_INDEX;
	uint32 *sample_nodes = array_new(uint32, source->nsamples);
	uint32 *sample_sets = array_new(uint32, source->nsamples);
	int64 *columns[MAX_SAMPLE_TYPES] = {0};

	align_columns(target, source, columns);
	foreach_index(sample, source->nsamples)
	{
		sample_nodes[sample] = nodes[source->sample_nodes[sample]];
		sample_sets[sample] =
			label_sets == NULL ? no_labels : label_sets[source->sample_label_sets[sample]];
	}
	builder_samples(target, source->nsamples, sample_nodes, sample_sets, columns);
	pfree(sample_nodes);
	pfree(sample_sets);
}
