/*
 * row_frames.c
 *	  Judging the stacks of rows, once for each dictionary.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/reader.h"
#include "core/text.h"
#include "pg/label_json.h"
#include "pg/owner_json.h"
#include "store/access/language.h"
#include "store/scan/row_frames.h"
#include "store/scan/row_labels.h"

static void
take_rules(void *argument, const Datum *values, const bool *nulls)
{
	FrameSelector *frames = argument;
	MemoryContext caller = MemoryContextSwitchTo(frames->context);

	frames->rules = owner_rules_from_jsonb(DatumGetJsonbPCopy(values[0]));
	MemoryContextSwitchTo(caller);
}

OwnerRules
row_owner_rules(const StoreRow *row)
{
	if (!row->frames->has_rules)
		store_read("owner_rules", (NullableDatum[]){{NameGetDatum(row->frames->store)}}, take_rules,
				   row->frames);
	row->frames->has_rules = true;
	return row->frames->rules;
}

static bool
has_matcher(Selector selector, Slice name)
{
	foreach_index(i, selector.count)
		if (slice_equal(selector.matchers[i].name, name))
			return true;
	return false;
}

/* The stacks are its samples. */
static StackIndex *
index_of_dictionary(CachedDictionary *cached, bool has_files)
{
	if (cached->indexes[has_files] == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(cached->context);
		StackIndex *index = palloc(sizeof(StackIndex));

		*index =
			(StackIndex){cached->context,
						 tree_as_profile(has_files ? dictionary_by_locations(cached->dictionary)
												   : cached_by_names(cached)),
						 true};
		if (has_files && cached_has_symbols(cached))
			symbolize(cached->symbolizer, &index->tree);
		cached->indexes[has_files] = index;
		MemoryContextSwitchTo(caller);
	}
	return cached->indexes[has_files];
}

RowStacks
row_stacks_in_index(StoreRow *row, bool needs_files)
{
	Selector selector = row->frames->selector;
	Profile *alone = row_named_alone(row);
	StackIndex *index;
	const uint32 *stacks;
	uint32 *nodes;

	if (alone != NULL)
	{
		profile_load(alone, PART_SYMBOLS | PART_STACKS);
		index = palloc(sizeof(StackIndex));
		*index = (StackIndex){CurrentMemoryContext, *alone};
		return (RowStacks){index, alone->sample_nodes};
	}
	index = index_of_dictionary(row->cached, needs_files || has_matcher(selector, PACKAGE_LABEL) ||
												 has_matcher(selector, OWNER_LABEL));
	stacks = row_stacks(row->packed);
	nodes = array_new(uint32, row->contents->nsamples);
	for (uint32 i = 0; i < row->contents->nsamples; i++)
		nodes[i] = index->tree.sample_nodes[stacks[i]];
	return (RowStacks){index, nodes};
}

Slice
row_service(const StoreRow *row)
{
	const JsonbValue *service = jsonb_member(&row->labels->root, SERVICE_LABEL, jbvString);

	return service != NULL ? text_stored(jsonb_string(service)) : SLICE("");
}

const Charge *
row_charges(StoreRow *row, RowStacks stacks)
{
	StackIndex *index = stacks.index;
	OwnerRules rules = row_owner_rules(row);
	Profile samples = {0};

	if (index->attribution == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(index->context);

		index->attribution = attribution_create(&index->tree, origins_find(&index->tree), rules);
		MemoryContextSwitchTo(caller);
	}
	if (rules.ask_services)
	{
		samples = *row_own_labels(row);
		samples.sample_label_sets = unconstify(uint32 *, row_sets_of_samples(row));
	}
	samples.nsamples = row->contents->nsamples;
	samples.sample_nodes = unconstify(uint32 *, stacks.nodes);
	return attribution_of_samples(index->attribution, &samples, row_service(row));
}

/* Keeps the nodes whose stacks have a frame that the matcher names; or, if it is negated, none. */
static void
match_nodes(const Profile *tree, const Frames *frames, const Matcher *matcher, bool *matches)
{
	bool *is_named = array_new(bool, frames->names.count);
	bool *has_name = array_zeroed(bool, tree->nlocations);
	bool *holds = array_zeroed(bool, tree->nnodes);

	foreach_index(name, frames->names.count)
		is_named[name] = matcher_names(matcher, frames->names.items[name]);
	foreach_index(location, tree->nlocations)
		for (uint32 frame = frames->first[location]; frame < frames->first[location + 1]; frame++)
			has_name[location] |= is_named[frames->items[frame]];
	matches[ROOT_NODE] &= matcher_accepts(matcher, SLICE(""));
	foreach_index(i, tree->nnodes - 1)
	{
		StackNode node = tree->nodes[i + 1];

		holds[i + 1] = holds[node.parent] | has_name[node.item];
		matches[i + 1] &= holds[i + 1] != matcher->negated;
	}
	pfree(is_named);
	pfree(has_name);
	pfree(holds);
}

static const bool *
nodes_matching(Profile *tree, Selector selector)
{
	bool *matches = memset(array_new(bool, tree->nnodes), true, tree->nnodes);
	const Frames *functions = has_matcher(selector, FUNCTION_LABEL) ? frames_shown(tree) : NULL;
	const Frames *packages = has_matcher(selector, PACKAGE_LABEL) ? packages_shown(tree) : NULL;

	foreach_index(i, selector.count)
	{
		const Matcher *matcher = &selector.matchers[i];
		const Frames *frames = slice_equal(matcher->name, FUNCTION_LABEL)  ? functions
							   : slice_equal(matcher->name, PACKAGE_LABEL) ? packages
																		   : NULL;

		if (frames != NULL)
			match_nodes(tree, frames, matcher, matches);
	}
	return matches;
}

static const bool *
owners_matching(StringTable owners, Selector selector)
{
	bool *matches = memset(array_new(bool, owners.count), true, owners.count);

	foreach_index(i, selector.count)
		if (slice_equal(selector.matchers[i].name, OWNER_LABEL))
			foreach_index(owner, owners.count)
				matches[owner] &=
					matcher_accepts(&selector.matchers[i], text_shown(owners.items[owner]));
	return matches;
}

bool *
row_frames_matching(StoreRow *row)
{
	Selector selector = row->frames->selector;
	RowStacks stacks = row_stacks_in_index(row, false);
	StackIndex *index = stacks.index;
	const Charge *charges = has_matcher(selector, OWNER_LABEL) ? row_charges(row, stacks) : NULL;
	bool *matches = array_new(bool, row->contents->nsamples);

	if (index->node_matches == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(index->context);

		index->node_matches = nodes_matching(&index->tree, selector);
		if (charges != NULL)
			index->owner_matches =
				owners_matching(attribution_owners(index->attribution), selector);
		MemoryContextSwitchTo(caller);
	}
	for (uint32 i = 0; i < row->contents->nsamples; i++)
		matches[i] = index->node_matches[stacks.nodes[i]];
	for (uint32 i = 0; charges != NULL && i < row->contents->nsamples; i++)
		matches[i] &= index->owner_matches[charges[i].owner];
	return matches;
}
