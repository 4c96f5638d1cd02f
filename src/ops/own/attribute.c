/*
 * attribute.c
 *	  Charges each sample to its innermost own frame.
 */
#include "postgres.h"

#include "core/copier.h"
#include "core/meaning.h"
#include "ops/own/attribute.h"
#include "ops/own/attribution.h"
#include "ops/select/labels.h"

/* The stack up to the charged frame, without what is inlined into that. */
static uint32
copy_charged_stack(ProfileBuilder *builder, Copier *copier, const Profile *profile,
				   const Origins *origins, uint32 *cut_locations, Charge charge)
{
	StackNode node = profile->nodes[charge.node];

	if (charge.frame + 1 == origins->first[node.item + 1])
		return copy_stack(copier, charge.node);
	if (cut_locations[charge.frame] == NO_INDEX)
	{
		Location location = profile->locations[node.item];

		location.nlines = charge.frame + 1 - origins->first[node.item];
		cut_locations[charge.frame] =
			copy_edited_location(copier, &location, location_lines(profile, &location));
	}
	return builder_push(builder, copy_stack(copier, node.parent), cut_locations[charge.frame]);
}

static uint32
copy_set_with_owner(ProfileBuilder *builder, const Profile *profile, uint32 set, Slice owner)
{
	LabelList old = labels_of_set(profile, set);
	LabelList labels = {array_new(LabelValue, old.count + 1)};
	uint32 copy;

	foreach_index(i, old.count)
		if (!slice_equal(old.items[i].key, OWNER_LABEL))
			labels.items[labels.count++] = old.items[i];
	labels.items[labels.count++] = (LabelValue){LABEL_TEXT, OWNER_LABEL, owner};
	copy = labels_to_set(builder, labels);
	pfree(old.items);
	pfree(labels.items);
	return copy;
}

/* Each sample's label set in the builder. */
static uint32 *
copy_owned_sets(ProfileBuilder *builder, const Profile *profile, const Charge *charges,
				StringTable owners)
{
	uint32 *sets = array_new(uint32, profile->nsamples);
	uint32 *copies = array_new(uint32, profile->nsamples); /* of each pair of a set and an owner */
	StringPool pairs;

	string_pool_init(&pairs);
	foreach_index(sample, profile->nsamples)
	{
		uint32 set = profile->sample_label_sets[sample];
		uint64 key = pack_pair(set, charges[sample].owner);
		uint32 known = pairs.strings.count;
		uint32 pair = string_pool_add(&pairs, BYTES_OF(key));

		if (pair == known)
			copies[pair] =
				copy_set_with_owner(builder, profile, set, owners.items[charges[sample].owner]);
		sets[sample] = copies[pair];
	}
	return sets;
}

ProfileBuilder *
profile_attribute(Profile *profile, OwnerRules rules, bool keep_callees, Slice service)
{
	ProfileBuilder *builder = builder_create_like(profile, BUILDER_SUM_SAMPLES);
	Copier *copier = copier_create(profile, builder);
	const Origins *origins = origins_find(profile);
	Attribution *attribution = attribution_create(profile, origins, rules);
	const Charge *charges = attribution_of_samples(attribution, profile, service);
	uint32 *cut_locations = array_of_no_index(origins->first[profile->nlocations]);
	uint32 *nodes = array_new(uint32, profile->nsamples);

	copy_all_mappings(copier);
	foreach_index(sample, profile->nsamples)
		nodes[sample] = keep_callees || charges[sample].node == ROOT_NODE
							? copy_stack(copier, profile->sample_nodes[sample])
							: copy_charged_stack(builder, copier, profile, origins, cut_locations,
												 charges[sample]);
	builder_samples(builder, profile->nsamples, nodes,
					copy_owned_sets(builder, profile, charges, attribution_owners(attribution)),
					profile->values);
	return builder;
}
