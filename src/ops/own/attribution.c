/*
 * attribution.c
 *	  Whose each frame is, and to which frame each stack is charged.
 *
 * CODEOWNERS gives thousands of rules, nearly all about files.  So the rules
 * that a file or a service passes are kept as a set, and only those in both
 * sets are tried on a function's name.
 */
#include "postgres.h"

#include "core/meaning.h"
#include "core/reader.h"
#include "core/sort.h"
#include "core/text.h"
#include "nodes/bitmapset.h"
#include "ops/own/attribution.h"

/* The rules that say what is own, or those that name owners. */
typedef struct RuleSet
{
	Bitmapset *all;
	Bitmapset **of_path;
	bool *knows_path;
} RuleSet;

/* Each memo is stale unless it is of the attribution's generation. */
typedef struct OriginMemo
{
	uint32 generation;
	Ownership ownership;
	bool may_be_builtin;
} OriginMemo;

typedef struct NodeMemo
{
	uint32 generation;
	Charge charge;
	bool calls_builtins;
} NodeMemo;

struct Attribution
{
	MemoryContext context;
	const Profile *profile;
	const Origins *origins;
	OwnerRules rules;
	RuleSet judging;
	RuleSet naming;
	Bitmapset *of_service;
	StringPool owners;
	uint32 *rule_owners;

	uint32 generation;
	OriginMemo *origin_memos;
	NodeMemo *node_memos;
	uint32 *path; /* from a node up to one that is known */
	uint32 path_capacity;
};

static RuleSet
rule_set_create(const Origins *origins)
{
	return (RuleSet){NULL, array_zeroed(Bitmapset *, origins->paths.count),
					 array_zeroed(bool, origins->paths.count)};
}

Attribution *
attribution_create(Profile *profile, const Origins *origins, OwnerRules rules)
{
	Attribution *attribution = palloc(sizeof(Attribution));

	profile_load(profile, PART_STACKS);
	*attribution = (Attribution){
		.context = CurrentMemoryContext,
		.profile = profile,
		.origins = origins,
		.rules = rules,
		.judging = rule_set_create(origins),
		.naming = rule_set_create(origins),
		.rule_owners = array_zeroed(uint32, rules.count),
		.generation = 1,
		.origin_memos = array_zeroed(OriginMemo, origins->count),
		.node_memos = array_zeroed(NodeMemo, profile->nnodes),
	};
	string_pool_init(&attribution->owners);
	string_pool_add(&attribution->owners, SLICE(""));
	foreach_index(i, rules.count)
	{
		if (rules.items[i].has_own)
			attribution->judging.all = bms_add_member(attribution->judging.all, (int) i);
		if (rules.items[i].has_owner)
		{
			attribution->naming.all = bms_add_member(attribution->naming.all, (int) i);
			attribution->rule_owners[i] =
				string_pool_add(&attribution->owners, rules.items[i].owner);
		}
	}
	attribution_set_service(attribution, SLICE(""));
	return attribution;
}

static bool
passes(Pattern *pattern, Slice stored)
{
	CHECK_FOR_INTERRUPTS();
	return pattern == NULL || pattern_matches(pattern, text_shown(stored));
}

void
attribution_set_service(Attribution *attribution, Slice service)
{
	MemoryContext caller = MemoryContextSwitchTo(attribution->context);
	Bitmapset *passed = NULL;

	foreach_index(i, attribution->rules.count)
		if (passes(attribution->rules.items[i].service, service))
			passed = bms_add_member(passed, (int) i);
	attribution->generation += !bms_equal(passed, attribution->of_service);
	bms_free(attribution->of_service);
	attribution->of_service = passed;
	MemoryContextSwitchTo(caller);
}

StringTable
attribution_owners(const Attribution *attribution)
{
	return attribution->owners.strings;
}

static const Bitmapset *
rules_of_path(const Attribution *attribution, RuleSet *set, uint32 path)
{
	if (!set->knows_path[path])
	{
		MemoryContext caller = MemoryContextSwitchTo(attribution->context);

		for (int i = -1; (i = bms_next_member(set->all, i)) >= 0;)
			if (passes(attribution->rules.items[i].file, attribution->origins->paths.items[path]))
				set->of_path[path] = bms_add_member(set->of_path[path], i);
		set->knows_path[path] = true;
		MemoryContextSwitchTo(caller);
	}
	return set->of_path[path];
}

/* -1 if none of the set matches. */
static int
first_rule(const Attribution *attribution, RuleSet *set, const Origin *origin)
{
	const Bitmapset *candidates = rules_of_path(attribution, set, origin->path);

	for (int i = -1; (i = bms_next_member(candidates, i)) >= 0;)
		if (bms_is_member(i, attribution->of_service) &&
			passes(attribution->rules.items[i].function,
				   attribution->profile->names.items[origin->name]))
			return i;
	return -1;
}

static const OriginMemo *
judge_origin(Attribution *attribution, uint32 index)
{
	OriginMemo *memo = &attribution->origin_memos[index];
	const Origin *origin = &attribution->origins->items[index];
	Ownership ownership = {0};
	int judging;
	int naming;

	if (likely(memo->generation == attribution->generation))
		return memo;
	judging = first_rule(attribution, &attribution->judging, origin);
	ownership.is_own = judging >= 0 ? attribution->rules.items[judging].own : origin->is_own;
	if (ownership.is_own && (naming = first_rule(attribution, &attribution->naming, origin)) >= 0)
		ownership.owner = attribution->rule_owners[naming];
	*memo = (OriginMemo){attribution->generation, ownership, origin->is_bare && judging < 0};
	return memo;
}

Ownership
attribution_of_frame(Attribution *attribution, uint32 frame)
{
	return judge_origin(attribution, attribution->origins->of_frame[frame])->ownership;
}

/* From the memo of a node's parent to its own. */
static NodeMemo
descend(Attribution *attribution, NodeMemo memo, uint32 node)
{
	const Origins *origins = attribution->origins;
	uint32 location = attribution->profile->nodes[node].item;

	for (uint32 frame = origins->first[location]; frame < origins->first[location + 1]; frame++)
	{
		const Origin *origin = &origins->items[origins->of_frame[frame]];
		const OriginMemo *judged = judge_origin(attribution, origins->of_frame[frame]);

		if (judged->ownership.is_own && !(judged->may_be_builtin && memo.calls_builtins))
			memo.charge = (Charge){node, frame, judged->ownership.owner};
		memo.calls_builtins = origin->calls_builtins || (memo.calls_builtins && origin->is_bare);
	}
	return memo;
}

Charge
attribution_of_node(Attribution *attribution, uint32 node)
{
	NodeMemo *memos = attribution->node_memos;
	uint32 depth = 0;
	NodeMemo memo;

	memos[ROOT_NODE].generation = attribution->generation;
	for (; memos[node].generation != attribution->generation;
		 node = attribution->profile->nodes[node].parent)
	{
		array_reserve(attribution->context, attribution->path, attribution->path_capacity,
					  depth + 1);
		attribution->path[depth++] = node;
	}
	memo = memos[node];
	foreach_index_reverse(i, depth)
	{
		memo = descend(attribution, memo, attribution->path[i]);
		memos[attribution->path[i]] = memo;
	}
	return memo.charge;
}

uint32
service_of_set(const Profile *profile, uint32 set)
{
	const Label *labels = label_set_labels(profile, set);

	foreach_index(i, profile->label_sets[set].nlabels)
		if (slice_equal(profile->label_strings.items[labels[i].key], SERVICE_LABEL))
			return labels[i].text;
	return 0;
}

/* If the service matters, each one's samples are taken together. */
Charge *
attribution_of_samples(Attribution *attribution, const Profile *profile, Slice service)
{
	Charge *charges = array_new(Charge, profile->nsamples);
	uint32 *services;
	SortItem *order;

	if (!attribution->rules.ask_services)
	{
		foreach_index(sample, profile->nsamples)
			charges[sample] = attribution_of_node(attribution, profile->sample_nodes[sample]);
		return charges;
	}

	services = array_new(uint32, profile->nlabel_sets);
	order = array_new(SortItem, profile->nsamples);
	foreach_index(set, profile->nlabel_sets)
		services[set] = service_of_set(profile, set);
	foreach_index(sample, profile->nsamples)
		order[sample] = (SortItem){services[profile->sample_label_sets[sample]], sample};
	sort_items(order, profile->nsamples, NULL, NULL);
	foreach_index(i, profile->nsamples)
	{
		uint32 sample = order[i].index;

		if (i == 0 || order[i].key != order[i - 1].key)
			attribution_set_service(attribution, order[i].key != 0
													 ? profile->label_strings.items[order[i].key]
													 : service);
		charges[sample] = attribution_of_node(attribution, profile->sample_nodes[sample]);
	}
	return charges;
}
