/*
 * slowdown_paths.c
 *	  Turning the stacks of rows into the paths of slowdown_candidates.h.
 *
 * A node remembers its path for the last candidates that asked.  So no group pays
 * for the stacks of others that share its dictionary.
 */
#include "postgres.h"

#include "store/query/slowdown_paths.h"
#include "store/scan/row_labels.h"

typedef struct NodePath
{
	const SlowdownCandidates *candidates;
	uint32 service;
	uint32 path;
} NodePath;

typedef struct IndexPaths
{
	const Frames *frames;
	Attribution *attribution;
	StringPool services;
	uint32 *sample_services; /* the row's; NULL unless a rule asks about them */
	uint32 service;			 /* the attribution's */
	NodePath *nodes;
	uint32 *unknown; /* from a node up to one that is known */
	uint32 capacity;
} IndexPaths;

/* A sample's own comes before its series'. */
static uint32 *
services_of_samples(StoreRow *row, StringPool *services)
{
	const Profile *labels = row_own_labels(row);
	const uint32 *sets = row_sets_of_samples(row);
	Slice otherwise = row_service(row);
	uint32 *of_sets = array_new(uint32, labels->nlabel_sets);
	uint32 *of_samples = array_new(uint32, row->contents->nsamples);

	foreach_index(set, labels->nlabel_sets)
	{
		uint32 name = service_of_set(labels, set);

		of_sets[set] =
			string_pool_add(services, name != 0 ? labels->label_strings.items[name] : otherwise);
	}
	foreach_index(sample, row->contents->nsamples)
		of_samples[sample] = of_sets[sets[sample]];
	return of_samples;
}

RowStacks
row_stacks_for_paths(StoreRow *row)
{
	RowStacks stacks = row_stacks_in_index(row, true);
	StackIndex *index = stacks.index;
	OwnerRules rules = row_owner_rules(row);
	IndexPaths *own = index->state;

	if (own == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(index->context);

		own = index->state = palloc0(sizeof(IndexPaths));
		own->frames = frames_shown(&index->tree);
		own->attribution = attribution_create(&index->tree, origins_find(&index->tree), rules);
		own->nodes = array_zeroed(NodePath, index->tree.nnodes);
		string_pool_init(&own->services);
		string_pool_add(&own->services, SLICE(""));
		MemoryContextSwitchTo(caller);
	}
	if (rules.ask_services)
		own->sample_services = services_of_samples(row, &own->services);
	return stacks;
}

/* The node's charge tells a built-in function from the user's, which a frame alone cannot. */
static uint32
extend_by_node(const StackIndex *index, SlowdownCandidates *candidates, uint32 path, uint32 node)
{
	const IndexPaths *own = index->state;
	const Frames *frames = own->frames;
	uint32 location = index->tree.nodes[node].item;
	Charge charge = attribution_of_node(own->attribution, node);

	for (uint32 frame = frames->first[location]; frame < frames->first[location + 1]; frame++)
		path =
			slowdown_candidates_extend(candidates, path, frames->names.items[frames->items[frame]],
									   charge.node == node && frame <= charge.frame &&
										   attribution_of_frame(own->attribution, frame).is_own);
	return path;
}

uint32
stack_path(RowStacks stacks, uint32 sample, SlowdownCandidates *candidates)
{
	const StackIndex *index = stacks.index;
	IndexPaths *own = index->state;
	uint32 node = stacks.nodes[sample];
	uint32 depth = 0;
	uint32 path;

	if (own->sample_services != NULL && own->sample_services[sample] != own->service)
	{
		own->service = own->sample_services[sample];
		attribution_set_service(own->attribution, own->services.strings.items[own->service]);
	}
	own->nodes[ROOT_NODE] = (NodePath){candidates, own->service, EMPTY_PATH};
	for (; own->nodes[node].candidates != candidates || own->nodes[node].service != own->service;
		 node = index->tree.nodes[node].parent)
	{
		array_reserve(index->context, own->unknown, own->capacity, depth + 1);
		own->unknown[depth++] = node;
	}
	path = own->nodes[node].path;
	foreach_index_reverse(i, depth)
	{
		path = extend_by_node(index, candidates, path, own->unknown[i]);
		own->nodes[own->unknown[i]] = (NodePath){candidates, own->service, path};
	}
	return path;
}
