/*
 * samples.c
 *	  Edits to the sample columns of a profile.
 */
#include "postgres.h"

#include "common/int.h"
#include "core/sample_type.h"
#include "core/samples.h"
#include "core/sort.h"
#include "core/text.h"
#include "port/pg_bitutils.h"

void
report_value_overflow(const ValueType *type)
{
	ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
			errmsg("values of sample type \"%s\" are out of range", text_for_message(type->name)),
			errdetail("Their absolute values must add up to at most a bigint."));
}

/* Gives the profile fresh, empty columns with room for the samples it had. */
static void
replace_columns(Profile *profile)
{
	profile->sample_nodes = array_new(uint32, profile->nsamples);
	profile->sample_label_sets = array_new(uint32, profile->nsamples);
	for (int type = 0; type < profile->header.ntypes; type++)
		profile->values[type] = array_new(int64, profile->nsamples);
	profile->nsamples = 0;
}

void
samples_keep(Profile *profile, const bool *keep)
{
	Profile before = *profile;

	replace_columns(profile);
	foreach_index(sample, before.nsamples)
	{
		if (!keep[sample])
			continue;
		profile->sample_nodes[profile->nsamples] = before.sample_nodes[sample];
		profile->sample_label_sets[profile->nsamples] = before.sample_label_sets[sample];
		for (int type = 0; type < before.header.ntypes; type++)
			profile->values[type][profile->nsamples] = before.values[type][sample];
		profile->nsamples++;
	}
}

void
samples_take(Profile *profile, const Profile *from)
{
	profile->label_strings = from->label_strings;
	profile->labels = from->labels;
	profile->nlabels = from->nlabels;
	profile->label_sets = from->label_sets;
	profile->nlabel_sets = from->nlabel_sets;
	profile->nsamples = from->nsamples;
	profile->sample_nodes = from->sample_nodes;
	profile->sample_label_sets = from->sample_label_sets;
	memcpy(profile->values, from->values, sizeof(profile->values));
}

void
samples_drop_zeros(Profile *profile)
{
	bool *keep = array_new(bool, profile->nsamples);
	bool keep_all = true;

	foreach_index(sample, profile->nsamples)
	{
		keep[sample] = !sample_is_zero(profile, sample);
		keep_all &= keep[sample];
	}
	if (!keep_all)
		samples_keep(profile, keep);
	pfree(keep);
}

void
samples_check_magnitudes(const Profile *profile)
{
	for (int type = 0; type < profile->header.ntypes; type++)
	{
		uint128 magnitude = 0;

		foreach_index(sample, profile->nsamples)
			magnitude += absolute_value(profile->values[type][sample]);
		if (magnitude > PG_INT64_MAX)
			report_value_overflow(&profile->header.types[type]);
	}
}

/* For 64 nodes: a bit for each that is used, and how many used ones come before them. */
typedef struct UsedNodes
{
	uint64 bits;
	uint32 before;
} UsedNodes;

static inline void
use_node(UsedNodes *used, uint32 node)
{
	used[node / 64].bits |= UINT64CONST(1) << node % 64;
}

static inline uint32
place_among_used(const UsedNodes *used, uint32 node)
{
	return used[node / 64].before +
		   pg_popcount64(used[node / 64].bits & ((UINT64CONST(1) << node % 64) - 1));
}

/* A dictionary's tree may have fifty times the nodes that are used, so only those are visited. */
void
samples_drop_unused_nodes(Profile *profile)
{
	const StackNode *nodes = profile->nodes;
	const uint32 *sample_nodes = profile->sample_nodes;
	uint32 nwords = profile->nnodes / 64 + 1;
	UsedNodes *used = array_zeroed(UsedNodes, nwords);
	uint32 count = 0;

	use_node(used, ROOT_NODE);
	foreach_index(sample, profile->nsamples)
		use_node(used, sample_nodes[sample]);
	foreach_index_reverse(word, nwords)
		for (uint64 left = used[word].bits; left != 0;)
		{
			int bit = pg_leftmost_one_pos64(left);

			use_node(used, nodes[word * 64 + bit].parent);
			left = used[word].bits & ((UINT64CONST(1) << bit) - 1);
			count++;
		}

	profile->nodes = array_new(StackNode, count);
	profile->nnodes = 0;
	foreach_index(word, nwords)
	{
		used[word].before = profile->nnodes;
		for (uint64 left = used[word].bits; left != 0; left &= left - 1)
		{
			StackNode node = nodes[word * 64 + pg_rightmost_one_pos64(left)];

			profile->nodes[profile->nnodes++] =
				(StackNode){place_among_used(used, node.parent), node.item};
		}
	}
	profile->sample_nodes = array_new(uint32, profile->nsamples);
	foreach_index(sample, profile->nsamples)
		profile->sample_nodes[sample] = place_among_used(used, sample_nodes[sample]);
	pfree(used);
}

int64 *
samples_times(const Profile *profile, int type, int64 factor, const ValueType *as)
{
	int64 *products = array_new(int64, profile->nsamples);

	foreach_index(sample, profile->nsamples)
		if (pg_mul_s64_overflow(profile->values[type][sample], factor, &products[sample]))
			report_value_overflow(as);
	return products;
}

static int64
exact_sum(const Profile *profile, int type, const SortItem *samples, uint32 count)
{
	int128 sum = 0;

	foreach_index(i, count)
		sum += profile->values[type][samples[i].index];
	if (sum > PG_INT64_MAX || sum < -PG_INT64_MAX)
		report_value_overflow(&profile->header.types[type]);
	return (int64) sum;
}

void
samples_sum_duplicates(Profile *profile)
{
	Profile before = *profile;
	SortItem *order = array_new(SortItem, before.nsamples);
	uint32 first = 0;

	foreach_index(i, before.nsamples)
		order[i] = (SortItem){pack_pair(before.sample_nodes[i], before.sample_label_sets[i]), i};
	sort_items(order, before.nsamples, NULL, NULL);

	replace_columns(profile);
	foreach_index(i, before.nsamples)
	{
		if (i + 1 < before.nsamples && order[i + 1].key == order[first].key)
			continue;
		profile->sample_nodes[profile->nsamples] = before.sample_nodes[order[i].index];
		profile->sample_label_sets[profile->nsamples] = before.sample_label_sets[order[i].index];
		for (int type = 0; type < before.header.ntypes; type++)
			profile->values[type][profile->nsamples] =
				exact_sum(&before, type, order + first, i + 1 - first);
		profile->nsamples++;
		first = i + 1;
	}
	pfree(order);
}

static int
compare_types(const void *a, const void *b)
{
	return value_type_compare(a, b);
}

void
samples_sort_columns(Profile *profile)
{
	Profile before = *profile;

	qsort(profile->header.types, profile->header.ntypes, sizeof(ValueType), compare_types);
	for (int type = 0; type < profile->header.ntypes; type++)
		profile->values[type] =
			before.values[sample_type_match(&profile->header, type, &before.header)];
}

/* Each set's first sample leads; the rest stay sorted, which compresses best. */
uint32 *
samples_export_order(const Profile *profile)
{
	uint32 *firsts = array_of_no_index(profile->nlabel_sets);
	uint32 *order = array_new(uint32, profile->nsamples);
	uint32 count = 0;

	foreach_index_reverse(sample, profile->nsamples)
		firsts[profile->sample_label_sets[sample]] = sample;
	foreach_index(set, profile->nlabel_sets)
		if (firsts[set] != NO_INDEX)
			order[count++] = firsts[set];
	foreach_index(sample, profile->nsamples)
		if (firsts[profile->sample_label_sets[sample]] != sample)
			order[count++] = sample;
	return order;
}
